//! The steps from context to context.

use crate::chain::Chain;
use crate::math::SquareMatrix;

/// The probability of each step from context to context. At order 1 it is the table itself.
pub fn transition_matrix(chain: &Chain) -> SquareMatrix {
    let mut matrix = SquareMatrix::filled(chain.contexts(), 0.0);
    for from in 0..chain.contexts() {
        for (to, probability) in steps_from(chain, from) {
            matrix[(from, to)] = probability;
        }
    }
    matrix
}

/// The contexts that can follow `context`, each with its probability.
pub fn steps_from(chain: &Chain, context: usize) -> impl Iterator<Item = (usize, f64)> {
    let first = chain.next_context(context, 0);
    (first..)
        .zip(chain.row(context).iter().copied())
        .filter(|&(_, probability)| probability > 0.0)
}
