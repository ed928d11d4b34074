//! The two-state minimax rule differs from add-½ only on the paths where it is a Bayes rule.

use crate::chain::Chain;
use crate::chain::structure::start_distribution;
use crate::estimator::minimax::cell::{Cell, Ending, logs};
use crate::estimator::minimax::quadrature::{Quadrature, Resolution};
use crate::estimator::minimax::rule;

/// A chain's gap may be this share of the assumed one, so that rounding does not break the assumption.
const LEAST_GAP_SHARE: f64 = 0.9;

/// The rule's risk less add-½'s, on the paths that end in each state.
///
/// It is `None` if the chain breaks the assumption. On that chain's paths the posterior can jump
/// from one side of the class to the other, which no quadrature follows to six digits.
pub fn corrections(chain: &Chain, n: u64, assumed_gap: Option<f64>) -> Option<[f64; 2]> {
    let start = start_distribution(chain);
    let row = |state: usize| [chain.row(state)[1 - state], chain.row(state)[state]];
    let gap = (row(0)[0] + row(1)[0]).min(row(0)[1] + row(1)[1]);
    if gap < LEAST_GAP_SHARE * assumed_gap.unwrap_or(0.0) {
        return None;
    }
    let endings =
        [0, 1].map(|last| Ending::new(row(last), row(1 - last), [start[last], start[1 - last]]));

    let mut exits = Resolution::EXACT.likely_exits(n as f64 * endings[0].exit_rate);
    let bayes_exits = rule::bayes_exits(n);
    if let Some(most) = bayes_exits {
        exits.end = exits.end.min(most as f64 + 1.0);
    }
    if exits.is_empty() {
        return Some([0.0; 2]);
    }

    let quadrature = Quadrature::new(n, exits, bayes_exits, Resolution::EXACT);
    let rule = rule(n, assumed_gap);
    Some(endings.map(|ending| {
        quadrature.expectation(&ending, |cell: &Cell| {
            let (add_half, guess) = (logs(cell.add_half()), logs(rule.guess(cell)));
            (0..2)
                .map(|next| ending.row[next] * (add_half[next] - guess[next]))
                .sum()
        })
    }))
}
