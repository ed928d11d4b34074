//! Numerical methods that know nothing of chains.

mod eigen;
mod elimination;
mod square;
mod wide;

pub use eigen::{eigenvalues, symmetric_eigenvalues};
pub use elimination::{Elimination, Scalar};
pub use square::SquareMatrix;
pub use wide::Wide;
