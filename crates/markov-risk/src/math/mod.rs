//! Numerical methods that know nothing of chains.

mod climb;
pub mod coefficient;
mod complex;
mod eigen;
mod elimination;
mod log_mean;
mod long_sum;
mod parabolas;
mod pseudospectrum;
mod scalar;
mod square;
mod wide;

pub use climb::Climb;
pub use complex::{ln_1p, shortfall};
pub use eigen::eigenvalues;
pub use elimination::Elimination;
pub use log_mean::{Geometric, LogMean};
pub use long_sum::long_sum;
pub use parabolas::climb_by_parabolas;
pub(crate) use pseudospectrum::{Enclosure, Pseudospectrum, rounding_error};
pub use scalar::add_multiple;
pub use square::SquareMatrix;
pub use wide::Wide;
