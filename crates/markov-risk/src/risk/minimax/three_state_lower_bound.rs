//! The lower bound for three states: a sticky state beside a pair that hides a coin.
//!
//! State 1 enters the pair {2, 3} evenly at rate a, and the pair leaves at rate b. Inside, the
//! chain switches with probability (1 − b)q, with q uniform on [0, 1]. The Bayes rule is add-one on
//! the pair's switches and stays. Under the generating function in N, the steps inside the pair are
//! a geometric count, of which a share q are switches; so each q gives add-one's loss on the row
//! (q, 1 − q).

use super::coin_prior::{PairRates, mean_over_coins};
use crate::chain::Chain;
use crate::math::coefficient::Value;
use crate::risk::Risk;
use crate::risk::exact::peaks::peaks;
use crate::risk::exact::resolvent::Resolvents;
use crate::risk::exact::row_loss::{Smoothing, row_losses};
use crate::risk::exact::series::transitions;

/// The prior's Bayes risk, as `AtLeast`. It is `None` if n is out of range or a rate is no
/// probability.
pub fn three_state_lower_bound(n: u64, rates: PairRates) -> Option<Risk> {
    let PairRates { enter, leave } = rates;
    let blocks = Chain::from_rows(&[[1.0 - enter, enter], [leave, 1.0 - leave]]).ok()?;
    hidden_coin_risk(&blocks, n, 1.0)
}

/// The part of a Bayes risk that is owed to one uniform coin. Block 0 is the sticky state, and the
/// coin is tossed by a share of the steps that stay in block 1.
pub(super) fn hidden_coin_risk(blocks: &Chain, n: u64, share: f64) -> Option<Risk> {
    let transitions = transitions(blocks, n)?;
    let (enter, leave, toss) = (blocks.row(0)[1], blocks.row(1)[0], share * blocks.row(1)[1]);
    if toss == 0.0 || (enter == 0.0 && leave > 0.0) {
        return Some(Risk::AtLeast(0.0));
    }
    let resolvents = Resolvents::new(blocks, transitions);
    let add_one = [Smoothing::new(1.0, 2)];
    mean_over_coins(transitions, &peaks(blocks, transitions)?, |point| {
        let resolvent = resolvents.at(point);
        let inside = resolvent.mean_counts(1)[1] * share;
        let weight = resolvent.last_context[1] * toss;
        let add_one = &add_one;
        move |coin: [f64; 2]| {
            let mut loss = [Value::default()];
            row_losses(
                &coin,
                &coin.map(|probability| probability * inside),
                add_one,
                &mut loss,
            );
            loss[0] * weight
        }
    })
}
