//! Classes, periods and the stationary law, all of the chain on contexts.

mod classes;
mod stationary;

pub use classes::{Class, Classes, is_reversible};
pub use stationary::{start_law, stationary_law};

use super::Chain;
use crate::math::SquareMatrix;

/// The chance of each step from context to context. At order 1 it is the table itself.
pub fn transition_matrix(chain: &Chain) -> SquareMatrix {
    let mut matrix = SquareMatrix::filled(chain.contexts(), 0.0);
    for from in 0..chain.contexts() {
        for (to, chance) in steps_from(chain, from) {
            matrix[(from, to)] = chance;
        }
    }
    matrix
}

/// The contexts that can follow `context`, each with its chance.
pub fn steps_from(chain: &Chain, context: usize) -> impl Iterator<Item = (usize, f64)> {
    let first = chain.next_context(context, 0);
    (first..)
        .zip(chain.row(context).iter().copied())
        .filter(|&(_, chance)| chance > 0.0)
}
