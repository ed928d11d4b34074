//! Risk by simulation, with error bars that hold. `docs/methods/simulation.md` has the method.

mod breakdown;
mod delay;
mod entry;
mod horizon;
mod lingering;
mod misses;
mod moves;
mod picks;
mod reading;
mod run;
mod simulation;
mod steering;
mod tally;
mod tape;
mod windows;

pub use breakdown::{AgeBin, Breakdown, LEAST_SCALED_LOSS, LossBin, Split};
pub use run::StopReason;
pub use simulation::Simulation;

/// The longest trajectory that is simulated.
pub const MAX_SIMULATED_LENGTH: u64 = 100_000_000;
