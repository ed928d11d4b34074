//! Lower bounds from chains that mix: Dirichlet rows, under which each free parameter comes to add
//! ½ to n × risk.

use rand::SeedableRng;

use super::dirichlet::DirichletRows;
use super::posterior::mean_loss;
use super::sampling::{Generator, Prior};
use crate::chain::{Chain, Start};
use crate::risk::minimax::class::MinimaxBound;

const SOURCE: &str = "random chains that mix";
/// The entries of all draws together. A larger chain varies less, and needs fewer draws.
const ENTRIES_DRAWN: usize = 3600;
/// A draw costs in proportion to the transitions, up to about this many.
const SHORT: f64 = 40.0;

/// The prior whose Bayes risk is found exactly on each draw.
pub struct MixingPrior {
    rows: DirichletRows,
    transitions: u64,
    entries: usize,
}

impl MixingPrior {
    /// It needs n > order.
    pub fn new(states: usize, order: usize, n: u64) -> Self {
        let entries = states.pow(order as u32 + 1);
        // The more often an entry is seen, the further the best prior keeps it from 0.
        let alpha = 0.45 * (n as f64 / entries as f64).powf(0.35);
        Self {
            rows: DirichletRows::new(states, order, alpha.clamp(0.1, 10.0), n),
            transitions: n - order as u64,
            entries,
        }
    }
}

impl Prior for MixingPrior {
    fn source(&self) -> &'static str {
        SOURCE
    }

    fn draws(&self) -> u64 {
        // A short path varies more with its chain, and costs less.
        let shortness = (SHORT / self.transitions as f64).clamp(1.0, 4.0);
        (shortness * (ENTRIES_DRAWN / self.entries) as f64) as u64
    }

    fn draw_risk(&self, rng: &mut Generator) -> f64 {
        let draw = self.rows.draw_with_stationary_start(rng);
        let row_loss = |context, means: &[_]| self.rows.row_loss(&draw, context, means);
        mean_loss(&draw.chain, self.transitions, row_loss)
    }

    fn draw_chain(&self, rng: &mut Generator) -> Chain {
        stationary_chain(&self.rows, rng)
    }
}

/// The same kind of prior at order 1, bounded in closed form for any k.
///
/// With A = kα, a row that was left N times loses at least (k·g − ½)/(A + 1 + N), where
/// g = ½ − 1/(12α). Jensen's inequality then takes N to its mean, which hitting times bound, and
/// the prior's mean time to hit a state is at most A/(α − 1).
pub fn mixing_bound(states: usize, n: u64) -> MinimaxBound {
    let (k, length) = (states as f64, n as f64);
    let alpha = (6.0 + length / (6.0 * k * k)).sqrt();
    let row_loss = k * (0.5 - 1.0 / (12.0 * alpha)) - 0.5;
    let hitting_time = k * alpha / (alpha - 1.0);
    let nats = k * row_loss / (length + (k * alpha + k - 1.0) * hitting_time);
    let rows = DirichletRows::new(states, 1, alpha, n);
    let member = stationary_chain(&rows, &mut Generator::seed_from_u64(0));
    MinimaxBound::of_prior(nats, SOURCE, member)
}

fn stationary_chain(rows: &DirichletRows, rng: &mut Generator) -> Chain {
    let chain = rows
        .draw_with_stationary_start(rng)
        .chain
        .with_start(Start::Stationary);
    chain.expect("every chain has a stationary start")
}
