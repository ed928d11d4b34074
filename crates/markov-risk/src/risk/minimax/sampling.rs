//! A Bayes risk as a mean over seeded draws from its prior, less the error of that mean.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::class::MinimaxBound;
use crate::Incremental;

/// The standard errors that are taken off a mean. A normal error passes this once in 30,000 times.
const STANDARD_ERRORS: f64 = 4.0;
/// The pieces into which the draws are split. A prior asks for about 25 ms of draws in all.
const PIECES: u64 = 16;

pub(super) type Generator = Xoshiro256PlusPlus;

pub(super) trait Prior {
    fn draws(&self) -> u64;

    /// A number whose mean is at most the prior's Bayes risk, in nats.
    fn draw_risk(&self, rng: &mut Generator) -> f64;

    /// The lower bound of this size, with the prior's name and one of its members.
    fn bound(&self, nats: f64) -> MinimaxBound;
}

pub(super) struct Sampling {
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
        let count = self.risks.len() as f64;
        let mean = self.risks.iter().sum::<f64>() / count;
        let squares: f64 = self.risks.iter().map(|risk| (risk - mean).powi(2)).sum();
        let standard_error = (squares / (count - 1.0) / count).sqrt();
        self.prior.bound(mean - STANDARD_ERRORS * standard_error)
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
