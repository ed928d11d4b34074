//! The floor for three states: a sticky state beside a pair that hides a coin.
//!
//! State 1 enters the pair {2, 3} evenly at rate a, and the pair leaves at rate b. Inside, the chain
//! switches with chance (1 − b)q, with q uniform on [0, 1]. The Bayes rule is add-one on the pair's
//! switches and stays. Under the generating function in N, the steps inside the pair are a geometric
//! count, of which a share q are switches; so each q gives add-one's loss on the row (q, 1 − q).

use std::sync::LazyLock;

use gauss_quad::GaussLegendre;
use serde::{Deserialize, Serialize};

use crate::chain::Chain;
use crate::math::coefficient::{Extraction, Lattice, Value};
use crate::math::gauss_rule;
use crate::risk::Risk;
use crate::risk::exact::peaks::peaks;
use crate::risk::exact::resolvent::Resolvents;
use crate::risk::exact::row_loss::{Smoothing, row_losses};
use crate::risk::exact::series::{transitions, trusted};

/// In t, where q = t³/2. The cube smooths the logarithm at q = 0.
static COIN_RULE: LazyLock<GaussLegendre> = LazyLock::new(|| gauss_rule(14));

/// The rates a and b. Chain (34) has 2/n and 1/n, and chain (44) has 1/n for both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairRates {
    pub enter: f64,
    pub leave: f64,
}

impl PairRates {
    /// a = 1/n and b = max(4/n, γ₀), which make the floor climb steeply. For γ₀ near 1, a is cut so
    /// that the promise holds.
    pub fn steep(n: u64, promised_gap: Option<f64>) -> Self {
        let leave = (4.0 / n as f64).max(promised_gap.unwrap_or(0.0)).min(1.0);
        Self {
            enter: (1.0 / n as f64).min(1.0 - leave),
            leave,
        }
    }

    /// The least absolute gap of the prior's chains, whose eigenvalues are 1, 1 − a − b and
    /// (1 − b)(1 − 2q). The floor holds under any promised gap up to this.
    pub fn least_gap(self) -> f64 {
        self.leave.min(2.0 - self.enter - self.leave)
    }
}

/// The prior's Bayes risk, as `AtLeast`. It is `None` if n is out of range or a rate is no chance.
pub fn three_state_floor(n: u64, rates: PairRates) -> Option<Risk> {
    let PairRates { enter, leave } = rates;
    let blocks = Chain::from_rows(&[[1.0 - enter, enter], [leave, 1.0 - leave]]).ok()?;
    let transitions = transitions(&blocks, n)?;
    if leave == 1.0 || (enter == 0.0 && leave > 0.0) {
        return Some(Risk::AtLeast(0.0));
    }
    let resolvents = Resolvents::new(&blocks, transitions);
    let add_one = [Smoothing::new(1.0, 2)];
    let mut extraction = Extraction::new(
        transitions,
        1,
        Lattice::Coarse,
        &peaks(&blocks, transitions)?,
    );
    while !extraction.is_done() {
        extraction.advance(|point, floor| {
            let resolvent = resolvents.at(point);
            let inside = resolvent.mean_counts(1).last().expect("a row has entries");
            let weight = resolvent.last_context[1] * (1.0 - leave);
            // By symmetry, q ≤ ½ is enough.
            for &(node, node_weight) in COIN_RULE.as_node_weight_pairs() {
                let t = (node + 1.0) / 2.0;
                let coin = [t.powi(3) / 2.0, 1.0 - t.powi(3) / 2.0];
                let mut loss = [Value::default()];
                row_losses(
                    &coin,
                    &coin.map(|chance| chance * inside),
                    &add_one,
                    &mut loss,
                );
                floor[0] += loss[0] * (weight * (1.5 * t * t * node_weight));
            }
        });
    }
    trusted(extraction.coefficients()[0]).map(Risk::AtLeast)
}
