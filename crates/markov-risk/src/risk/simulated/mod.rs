//! Risk by simulation, with error bars that hold. `docs/methods/simulation.md` has the method.
//!
//! On a sticky chain much of the risk comes from trajectories that plain Monte Carlo seldom draws.
//! So each sample is a longer *path*, perhaps steered towards a rare transition, from which a few
//! weighted *windows* of length n are read.
//!
//! ```
//! use markov_risk::Incremental;
//! use markov_risk::chain::Chain;
//! use markov_risk::estimator::Estimator;
//! use markov_risk::risk::exact;
//! use markov_risk::risk::simulated::{Simulation, StopReason};
//!
//! let chain = Chain::from_rows(&[[0.9, 0.1], [0.2, 0.8]])?;
//! let (n, seed) = (100, 1);
//! let mut simulation = Simulation::new(&chain, n, &[Estimator::ADD_ONE], seed);
//! simulation.run_to_end();
//! assert_eq!(simulation.stop_reason(), Some(StopReason::Precise));
//!
//! let simulated = simulation.risks()[0].unwrap();
//! let exact = exact::risk(&chain, n, Estimator::ADD_ONE).unwrap();
//! assert!((simulated.nats() - exact.nats()).abs() < 4.0 * simulated.standard_error().unwrap());
//! # Ok::<(), markov_risk::chain::MatrixError>(())
//! ```

mod breakdown;
mod delay;
mod estimate;
mod horizon;
mod lingering;
mod misses;
mod moves;
mod paths;
mod picks;
mod reading;
mod run;
mod simulation;
mod steering;
mod tally;
mod tape;

pub use breakdown::{AgeBin, Breakdown, LEAST_SCALED_LOSS, LossBin, Split};
pub use paths::MAX_SIMULATED_LENGTH;
pub use run::StopReason;
pub use simulation::Simulation;
