//! A lower bound that grows like ln n, for any k: a sticky state beside a block with Dirichlet rows.
//!
//! State 1 enters the block with probability a, and each state of the block returns with
//! probability b. The prior fixes both, so the start says nothing of the block's rows. Only the
//! paths that start in state 1 and enter at most once are counted. If ρ_ℓ is the block's own Bayes
//! risk after ℓ transitions, then those that enter add
//!
//! ```text
//! b/(a + b) · a(1 − a)^(N−1) · (1 − b) · Σ_{ℓ<N} w^ℓ·ρ_ℓ          w = (1 − b)/(1 − a)
//! ```
//!
//! The sum is the generating function of ρ at one real point, less a small tail.

use super::dirichlet::{DirichletRows, Draw};
use super::sampling::{Generator, Prior};
use crate::chain::Chain;
use crate::chain::structure::stationary_distribution;
use crate::estimator::kl_loss;
use crate::math::{Elimination, SquareMatrix};
use crate::risk::minimax::bounds::add_half_regret;
use crate::risk::minimax::coin_prior::PairRates;
use crate::risk::minimax::space::normalised;

/// The concentration of the block's rows. The bound is flat around it.
const ALPHA: f64 = 0.7;
/// The rows of all draws together.
const ROWS_DRAWN: usize = 8192;
/// No more entries than this are drawn in all, which is 8 of the largest blocks.
const ENTRIES_DRAWN: usize = 1 << 17;

/// A sticky state beside a block of all the other states.
pub struct HiddenBlock {
    rows: DirichletRows,
    size: usize,
    transitions: f64,
    rates: PairRates,
    /// A reversible chain enters the block by the block's stationary distribution. Any other
    /// always enters at one state, which the predictor does not know.
    is_reversible: bool,
}

impl HiddenBlock {
    /// It needs k ≥ 3, and under an assumed gap k = 3, since only a pair is always reversible. It
    /// is `None` if n is too small for the rates, or the assumption too strong.
    pub fn new(states: usize, n: u64, assumed_gap: Option<f64>) -> Option<Self> {
        let (size, length) = (states - 1, n as f64);
        // A faster return keeps more paths in state 1 at the start, and shortens their stay.
        let returns = (length / (size * size) as f64).ln().max(5.0);
        let rates = PairRates {
            enter: 1.0 / length,
            leave: (returns / length).max(assumed_gap.unwrap_or(0.0)),
        };
        // The eigenvalues are 1 − a − b and 1 − b times the block's, so the gap is at least b.
        (rates.leave <= 0.5).then(|| Self {
            rows: DirichletRows::new(size, 1, ALPHA, n),
            size,
            transitions: length - 1.0,
            rates,
            is_reversible: assumed_gap.is_some(),
        })
    }

    fn draw(&self, rng: &mut Generator) -> Draw {
        match self.is_reversible {
            true => self.rows.draw_with_stationary_start(rng),
            false => self.rows.draw_with_fixed_start(rng),
        }
    }

    /// The distribution of the state at which the block is entered.
    fn entry(&self, draw: &Draw) -> Vec<f64> {
        match self.is_reversible {
            true => stationary_distribution(&draw.chain),
            false => (0..self.size).map(|j| f64::from(j == draw.first)).collect(),
        }
    }

    /// Σ_ℓ w^ℓ·ρ_ℓ on one block, given 1 − w.
    fn generating_function(&self, draw: &Draw, defect: f64) -> f64 {
        let steps = SquareMatrix::from_fn(self.size, |i, j| (1.0 - defect) * draw.chain.row(i)[j]);
        let resolvent = Elimination::new(steps.clone(), vec![defect; self.size]).inverse();
        let of_row = |i| {
            let means = (0..self.size).map(|j| steps[(i, j)] * resolvent[(j, i)]);
            resolvent[(draw.first, i)] * self.rows.row_loss(draw, i, &Vec::from_iter(means))
        };
        (0..self.size).map(of_row).sum()
    }
}

impl Prior for HiddenBlock {
    fn source(&self) -> &'static str {
        match self.size {
            2 => "a random pair behind a sticky state",
            _ => "a random block behind a sticky state",
        }
    }

    fn draws(&self) -> u64 {
        (ROWS_DRAWN / self.size).min(ENTRIES_DRAWN / self.size.pow(2)) as u64
    }

    fn draw_risk(&self, rng: &mut Generator) -> f64 {
        let PairRates { enter, leave } = self.rates;
        let defect = (leave - enter) / (1.0 - enter);
        let power = |complement: f64| (self.transitions * (-complement).ln_1p()).exp();

        // The Bayes risks add up to less than add-½'s regret, which is concave in the length.
        let regret = add_half_regret(self.size, 1, self.transitions + 1.0 / defect);
        let draw = self.draw(rng);
        let sum = self.generating_function(&draw, defect) - power(defect) * regret;
        let inside = sum * (1.0 - leave) / (1.0 - enter);
        // A path that never entered says nothing of where it would.
        let outside = kl_loss(&self.entry(&draw), &vec![1.0 / self.size as f64; self.size]);
        leave / (enter + leave) * power(enter) * enter * (inside + outside)
    }

    fn draw_chain(&self, rng: &mut Generator) -> Chain {
        let PairRates { enter, leave } = self.rates;
        let draw = self.draw(rng);
        let row = |to_sticky: f64, to_block: f64, shares: &[f64]| {
            let inner = shares.iter().map(|share| to_block * share);
            [to_sticky].into_iter().chain(inner).collect()
        };
        let mut rows = vec![row(1.0 - enter, enter, &self.entry(&draw))];
        rows.extend(
            draw.chain
                .rows()
                .map(|shares| row(leave, 1.0 - leave, shares)),
        );
        normalised(rows)
    }
}
