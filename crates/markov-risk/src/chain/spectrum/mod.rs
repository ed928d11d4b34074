//! Eigenvalues and spectral gaps of the chain on contexts, with only the digits that rounding
//! cannot have changed. `docs/methods/spectrum.md` has the method.
//!
//! ```
//! use markov_risk::chain::Chain;
//! use markov_risk::chain::spectrum::Spectrum;
//!
//! // In an `f64` the second eigenvalue rounds to 1, and the gap still keeps its digits.
//! let sticky = Chain::from_rows(&[[1.0, 1e-20], [2e-20, 1.0]])?;
//! assert_eq!(Spectrum::of(&sticky).trusted_gap(), Some(3e-20));
//! # Ok::<(), markov_risk::chain::MatrixError>(())
//! ```

mod block;
mod eigenvalue;
mod gaps;
mod pseudo;
mod reduction;
mod scaling;
mod solver;
mod twins;

pub(super) use block::Block;
pub use eigenvalue::Eigenvalue;
pub use gaps::Spectrum;
pub use pseudo::{PseudoGap, PseudoGapSearch};
