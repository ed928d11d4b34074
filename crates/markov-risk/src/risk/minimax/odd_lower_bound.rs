//! The lower bound for k = 2k₀ + 1 states: the prior (50) in the chain (44), with u widened to [0,
//! 1/k₀].
//!
//! The inner states form k₀ pairs. Each step draws the next pair evenly, and a uniform coin that
//! belongs to the two pairs {i, j} picks the member. The Bayes rule is add-one on that coin's
//! tosses. Merge the pairs i and j into one block: the coin is then tossed by every step within the
//! block if i = j, and by half of them if not. So a chain of three blocks gives the lower bound
//! exactly, at any k and n.

use super::coin_prior::PairRates;
use super::three_state_lower_bound::hidden_coin_risk;
use crate::chain::Chain;
use crate::risk::Risk;

/// The prior's Bayes risk, as `AtLeast`. It is `None` unless k is odd and at least 3, n is in range
/// and the rates are probabilities.
pub fn odd_lower_bound(
    states: usize,
    n: u64,
    PairRates { enter, leave }: PairRates,
) -> Option<Risk> {
    if states < 3 || states.is_multiple_of(2) {
        return None;
    }
    let pairs = (states / 2) as f64;
    let risk_within = |merged_pairs: f64| {
        let row = |sticky: f64, inner: f64| {
            let share = merged_pairs / pairs;
            [sticky, inner * share, inner * (1.0 - share)]
        };
        let inner_row = row(leave, 1.0 - leave);
        let blocks = Chain::from_rows(&[row(1.0 - enter, enter), inner_row, inner_row]).ok()?;
        hidden_coin_risk(&blocks, n, merged_pairs.recip()).map(Risk::nats)
    };
    let mut nats = pairs * risk_within(1.0)?;
    if pairs > 1.0 {
        nats += pairs * (pairs - 1.0) / 2.0 * risk_within(2.0)?;
    }
    Some(Risk::AtLeast(nats))
}
