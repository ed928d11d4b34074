//! Expected visits within about one window's length.

use crate::chain::Chain;
use crate::chain::structure::transition_matrix;
use crate::math::{Elimination, SquareMatrix};

/// G = Σ_t wᵗMᵗ, with the discount w = 1 − 1/(N + 1) for windows of N transitions.
#[derive(Clone, Debug)]
pub(super) struct Horizon {
    /// ln w
    pub log_discount: f64,
    /// G
    pub visits: SquareMatrix,
}

impl Horizon {
    pub fn new(chain: &Chain, transitions: u32) -> Self {
        let stop = 1.0 / (f64::from(transitions) + 1.0);
        let (size, steps) = (chain.contexts(), transition_matrix(chain));
        let discounted = SquareMatrix::from_fn(size, |i, j| (1.0 - stop) * steps[(i, j)]);
        Self {
            log_discount: libm::log1p(-stop),
            visits: Elimination::new(discounted, vec![stop; size]).inverse(),
        }
    }

    /// wᵗ
    pub fn discount(&self, steps: u32) -> f64 {
        libm::exp(f64::from(steps) * self.log_discount)
    }
}
