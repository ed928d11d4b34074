//! Seeded trajectories.
//!
//! A step is written as the context that it leads to, which at order 1 is the state. Only integer
//! and basic floating-point operations decide a step, so a seed gives the same trajectory on
//! every machine.

mod lottery;
mod table;
mod trajectory;
mod visits;

pub use lottery::Lottery;
pub use table::StepTable;
pub use trajectory::Trajectory;
pub use visits::{count_visits, place_of_visit};

pub type Generator = rand::rngs::Xoshiro256PlusPlus;
