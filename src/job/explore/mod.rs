//! The jobs behind Explore.

mod analysis;
mod curves;
mod simulation;
mod walk;

pub use analysis::{Analysis, AnalysisJob, AtLength};
pub use curves::{Curves, CurvesJob, RiskPoint};
pub use simulation::{SimulatedPoint, SimulationJob, SimulationRequest};
pub use walk::{WalkJob, WalkRequest};
