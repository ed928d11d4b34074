//! A Bayes risk as a mean over seeded draws from its prior, less the error of that mean.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::Incremental;
use crate::chain::Chain;
use crate::risk::minimax::class::MinimaxBound;

/// The standard errors that are taken off a mean. A normal error passes this once in 700 times.
const STANDARD_ERRORS: f64 = 3.0;
/// The pieces into which the draws are split.
const PIECES: u64 = 16;

/// The source of every draw.
pub type Generator = Xoshiro256PlusPlus;

/// A prior whose Bayes risk is bounded below by a mean over draws.
pub trait Prior {
    /// A noun phrase that names the prior.
    fn source(&self) -> &'static str;

    /// How many draws of the risk fit in about 25 ms.
    fn draws(&self) -> u64;

    /// A chain of the prior.
    fn draw_chain(&self, rng: &mut Generator) -> Chain;

    /// A number whose mean is at most the prior's Bayes risk, in nats.
    fn draw_risk(&self, rng: &mut Generator) -> f64;
}

/// The range that holds the mean of which these are independent draws.
pub(super) fn range_of_mean(draws: &[f64]) -> RangeInclusive<f64> {
    let count = draws.len() as f64;
    let mean = draws.iter().sum::<f64>() / count;
    let squares: f64 = draws.iter().map(|draw| (draw - mean).powi(2)).sum();
    let margin = STANDARD_ERRORS * (squares / (count - 1.0) / count).sqrt();
    mean - margin..=mean + margin
}

/// Draws a prior's risks, a piece at a time.
pub struct Sampling {
    prior: Box<dyn Prior>,
    risks: Vec<f64>,
}

impl Sampling {
    pub fn new(prior: impl Prior + 'static) -> Self {
        Self {
            prior: Box::new(prior),
            risks: Vec::new(),
        }
    }

    /// The lower bound, once the work is done.
    pub fn bound(&self) -> MinimaxBound {
        let member = self.prior.draw_chain(&mut Generator::seed_from_u64(0));
        MinimaxBound::of_prior(
            *range_of_mean(&self.risks).start(),
            self.prior.source(),
            member,
        )
    }
}

impl Incremental for Sampling {
    fn advance(&mut self) {
        let draws = self.prior.draws();
        // Each draw has its own seed, so it changes little when the prior does, and a curve in n
        // comes out smooth.
        let seeds = (self.risks.len() as u64..draws).take(draws.div_ceil(PIECES) as usize);
        let risks = seeds.map(|seed| self.prior.draw_risk(&mut Generator::seed_from_u64(seed)));
        self.risks.extend(risks);
    }

    fn is_done(&self) -> bool {
        self.risks.len() as u64 == self.prior.draws()
    }
}
