//! The jobs behind the tabs of Explore.

mod gauges;
mod grid;
mod mixing;
mod sweep;
mod why;
mod worst;

pub use gauges::Compression;
pub use grid::{Detail, Grid};
pub use mixing::{MixingJob, MixingReport};
pub use sweep::{Cell, SimulatedSweepJob, SweepJob, SweepRequest, Swept};
pub use why::{BreakdownJob, ExactSplitJob, WhyRequest};
pub use worst::{Found, WorstJob, WorstRequest};
