//! The stationary law and the law of the first context.

use super::transition_matrix;
use crate::chain::{Chain, Start};
use crate::math::{Elimination, SquareMatrix, Wide};

/// π over contexts; of several stationary laws, the one that a uniform start settles into.
///
/// It is the law of where the chain stops, if it starts uniformly and stops with an infinitesimal
/// chance ε at each step: ε·u·((1 + ε)I − M)⁻¹. That one formula covers periodic and reducible
/// chains, and gives transient contexts exactly 0.
pub fn stationary_law(chain: &Chain) -> Vec<f64> {
    let matrix = transition_matrix(chain);
    let size = matrix.size();
    let weights = SquareMatrix::from_fn(size, |i, j| Wide::from(matrix[(i, j)]));
    let mut law = vec![Wide::INFINITESIMAL / Wide::from(size as f64); size];
    Elimination::new(weights, vec![Wide::INFINITESIMAL; size]).solve_row(&mut law);
    let total: f64 = law.iter().map(|chance| chance.to_f64()).sum();
    law.iter().map(|chance| chance.to_f64() / total).collect()
}

/// The law of the first context.
pub fn start_law(chain: &Chain) -> Vec<f64> {
    match chain.start() {
        Start::Stationary => stationary_law(chain),
        Start::Fixed(first) => (0..chain.contexts())
            .map(|context| f64::from(context == first))
            .collect(),
    }
}
