//! The stationary distribution and the distribution of the first context.

use super::steps::transition_matrix;
use crate::chain::{Chain, Start};
use crate::math::{Elimination, SquareMatrix, Wide};

/// π over contexts; of several stationary distributions, the one that a uniform start settles into.
///
/// It is the distribution of where the chain stops, if it starts uniformly and stops with an
/// infinitesimal probability ε at each step: ε·u·((1 + ε)I − M)⁻¹. That one formula covers periodic
/// and reducible chains, and gives transient contexts exactly 0.
pub fn stationary_distribution(chain: &Chain) -> Vec<f64> {
    stationary_distribution_of(&transition_matrix(chain))
}

pub(crate) fn stationary_distribution_of(matrix: &SquareMatrix) -> Vec<f64> {
    let size = matrix.size();
    let weights = matrix.map(|&entry| Wide::from(entry));
    let mut distribution = vec![Wide::INFINITESIMAL / Wide::from(size as f64); size];
    Elimination::new(weights, vec![Wide::INFINITESIMAL; size]).solve_row(&mut distribution);
    let total: f64 = distribution
        .iter()
        .map(|probability| probability.to_f64())
        .sum();
    distribution
        .iter()
        .map(|probability| probability.to_f64() / total)
        .collect()
}

/// The distribution of the first context.
pub fn start_distribution(chain: &Chain) -> Vec<f64> {
    match chain.start() {
        Start::Stationary => stationary_distribution(chain),
        Start::Fixed(first) => (0..chain.contexts())
            .map(|context| f64::from(context == first))
            .collect(),
    }
}
