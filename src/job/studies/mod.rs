//! The jobs behind the tabs of Explore.

mod gauges;
mod grid;
mod mixing;
mod sweep;
mod sweep_request;
mod swept;
mod why;
mod worst;
mod worst_record;

pub use gauges::Compression;
pub use grid::{Detail, Grid};
pub use mixing::{MixingJob, MixingReport};
pub use sweep::{SimulatedSweepJob, SweepJob};
pub use sweep_request::SweepRequest;
pub use swept::{Cell, Sweep, Swept};
pub use why::{BreakdownJob, ExactSplitJob, WhyRequest};
pub use worst::{Effort, Found, Searched, WorstCase, WorstJob, WorstRequest};
pub use worst_record::{GROWTH_LENGTHS, Growth, WorstRecord};
