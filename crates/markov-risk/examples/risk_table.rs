//! Prints exact risks on the paper's hard chain (34) as CSV. A field is empty where the method
//! cannot vouch for six digits.
//!
//! ```text
//! cargo run -p markov-risk --example risk_table > risks.csv
//! ```

use markov_risk::chain::{Chain, MatrixError};
use markov_risk::estimator::Estimator;
use markov_risk::risk::exact;

/// The probability of a step between the second and the third state.
const COIN: f64 = 0.3;

fn main() -> Result<(), MatrixError> {
    println!("n,add_one_nats,add_half_nats");
    for n in (1..=12).map(|power| 10u64.pow(power)) {
        let rare = 1.0 / n as f64;
        let chain = Chain::from_rows(&[
            [1.0 - 2.0 * rare, rare, rare],
            [rare, 1.0 - COIN - rare, COIN],
            [rare, COIN, 1.0 - COIN - rare],
        ])?;
        let [add_one, add_half] = [Estimator::ADD_ONE, Estimator::ADD_HALF].map(|estimator| {
            let risk = exact::risk(&chain, n, estimator);
            risk.map_or(String::new(), |risk| format!("{:.5e}", risk.nats()))
        });
        println!("{n},{add_one},{add_half}");
    }
    Ok(())
}
