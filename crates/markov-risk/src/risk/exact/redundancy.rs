//! What add-one wastes as a compressor.

use super::series::{AddCRisks, Part, Series, trusted};
use crate::Incremental;
use crate::chain::Chain;
use crate::estimator::kl_loss;

const EARLIER_RISKS: Series = Series {
    smoothing: 1.0,
    part: Part::SumBefore,
};

/// D(P‖Q) over n symbols, for the code Q of (30): uniform on the first context, then add-one.
///
/// By the chain rule it is the first context's term plus add-one's risks at lengths m, …, n − 1.
/// `minimax::redundancy_bound` is the paper's bound on it.
#[derive(Clone, Debug)]
pub struct Redundancy(AddCRisks);

impl Redundancy {
    /// `None` if n is out of range.
    pub fn new(chain: &Chain, n: u64) -> Option<Self> {
        AddCRisks::new(chain, n, &[EARLIER_RISKS]).map(Self)
    }

    /// `None` until the work is done, or if six digits cannot be had.
    pub fn nats(&self) -> Option<f64> {
        let distribution = self.0.start_distribution();
        let uniform = vec![1.0 / distribution.len() as f64; distribution.len()];
        let mut redundancy = self.0.coefficient(EARLIER_RISKS)?;
        redundancy.value += kl_loss(distribution, &uniform);
        trusted(redundancy)
    }
}

impl Incremental for Redundancy {
    fn advance(&mut self) {
        self.0.advance();
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }
}
