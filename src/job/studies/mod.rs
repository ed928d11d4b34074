//! The jobs behind the tabs of Explore.

mod gauges;
mod mixing;
mod sweep;
mod why;
mod worst;

pub use gauges::{Compression, CompressionGauge, ExactGauge, Risks, SimulatedGauge};
pub use mixing::{MixingJob, MixingReport};
pub use sweep::{Cell, Detail, Gauge, Grid, SweepJob, SweepRequest, Swept};
pub use why::{BreakdownJob, ExactSplitJob, WhyRequest};
pub use worst::{Found, WorstJob, WorstRequest};
