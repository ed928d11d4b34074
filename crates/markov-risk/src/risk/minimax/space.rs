//! The chains that a search ranges over. A point is a table of log-weights, row by row.

use crate::chain::spectrum::Spectrum;
use crate::chain::structure::stationary_distribution;
use crate::chain::{Chain, Start};

/// Weights stay within e to the ± this of 1: far enough apart to act as zeros at any n.
const MAX_LOG_WEIGHT: f64 = 60.0;
/// A gap is raised this share above the assumption, which covers the error in its measure.
const GAP_MARGIN: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    pub states: usize,
    /// The paper's class (9) holds reversible chains only, and these have order 1.
    pub assumed_gap: Option<f64>,
    pub start: Start,
}

impl Space {
    pub fn chain(self, point: &[f64]) -> Chain {
        let weight = |log_weight: &f64| log_weight.clamp(-MAX_LOG_WEIGHT, MAX_LOG_WEIGHT).exp();
        let rows = point.chunks(self.states);
        let mut chain = normalised(rows.map(|row| row.iter().map(weight).collect()).collect());
        if let Some(gap) = self.assumed_gap {
            chain = reversible_with_gap(&chain, gap);
        }
        chain.with_start(self.start).expect("the start is a state")
    }
}

/// Averages a chain with its time reversal, and then has it redraw its state from π just often
/// enough. A redraw with probability t keeps π and reversibility, and multiplies every other
/// eigenvalue by 1 − t.
fn reversible_with_gap(chain: &Chain, assumed_gap: f64) -> Chain {
    let states = 0..chain.states();
    let distribution = stationary_distribution(chain);
    let table = |weight: &dyn Fn(usize, usize) -> f64| {
        let row = |i| states.clone().map(|j| weight(i, j)).collect();
        normalised(states.clone().map(row).collect())
    };
    let flow = |i: usize, j: usize| distribution[i] * chain.row(i)[j];
    let reversible = table(&|i, j| flow(i, j) + flow(j, i));

    let wanted = (assumed_gap * (1.0 + GAP_MARGIN)).min(1.0);
    let gap = Spectrum::of(&reversible).absolute_gap;
    if gap >= wanted {
        return reversible;
    }
    let redraw = (wanted - gap) / (1.0 - gap);
    table(&|i, j| (1.0 - redraw) * reversible.row(i)[j] + redraw * distribution[j])
}

/// The chain whose rows are in proportion to these weights.
pub(super) fn normalised(mut rows: Vec<Vec<f64>>) -> Chain {
    for row in &mut rows {
        let total: f64 = row.iter().sum();
        row.iter_mut().for_each(|weight| *weight /= total);
    }
    Chain::from_rows(&rows).expect("normalised weights are distributions")
}
