//! Seeded trajectories.
//!
//! A step is written as the context that it leads to, which at order 1 is the state. Only integer
//! and basic floating-point operations decide a step, so a seed gives the same trajectory on
//! every machine.

mod cursor;
mod lottery;
mod table;
mod trajectory;

pub use cursor::Cursor;
pub use lottery::Lottery;
pub use table::StepTable;
pub use trajectory::Trajectory;

pub type Generator = rand::rngs::Xoshiro256PlusPlus;
