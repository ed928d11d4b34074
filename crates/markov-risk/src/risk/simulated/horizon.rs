//! Expected visits within about a given number of steps.

use crate::chain::Chain;
use crate::chain::structure::transition_matrix;
use crate::math::{Elimination, SquareMatrix};

/// G = Σ_t wᵗMᵗ, with the discount w = 1 − 1/(H + 1) for a horizon of H steps.
#[derive(Clone, Debug)]
pub(super) struct DiscountedVisits {
    /// ln w
    pub log_discount: f64,
    /// G_ij is the discounted number of visits to j from i.
    pub visits: SquareMatrix,
}

impl DiscountedVisits {
    pub fn new(chain: &Chain, steps: u32) -> Self {
        let stop = 1.0 / (f64::from(steps) + 1.0);
        let (size, matrix) = (chain.contexts(), transition_matrix(chain));
        let discounted = SquareMatrix::from_fn(size, |i, j| (1.0 - stop) * matrix[(i, j)]);
        Self {
            log_discount: (-stop).ln_1p(),
            visits: Elimination::new(discounted, vec![stop; size]).inverse(),
        }
    }

    /// wᵗ
    pub fn discount(&self, steps: u32) -> f64 {
        (f64::from(steps) * self.log_discount).exp()
    }
}
