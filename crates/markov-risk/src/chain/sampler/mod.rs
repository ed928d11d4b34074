//! Seeded trajectories.
//!
//! A step is written as the context that it leads to, which at order 1 is the state. Only integer
//! and basic floating-point operations decide a step, so a seed gives the same trajectory on
//! every machine.
//!
//! ```
//! use markov_risk::chain::sampler::Trajectory;
//! use markov_risk::chain::{Chain, Start};
//!
//! let flip_flop = Chain::from_rows(&[[0.0, 1.0], [1.0, 0.0]])?.with_start(Start::Fixed(1))?;
//! let (mut symbols, seed) = ([0; 5], 7);
//! Trajectory::new(&flip_flop, seed).fill(&mut symbols);
//! assert_eq!(symbols, [1, 0, 1, 0, 1]);
//! # Ok::<(), markov_risk::chain::MatrixError>(())
//! ```

mod categorical;
mod table;
mod trajectory;
mod visits;

pub use categorical::{Categorical, Generator};
pub use table::StepTable;
pub use trajectory::Trajectory;
pub use visits::{count_visits, place_of_visit};
