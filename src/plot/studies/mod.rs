//! The figures of Explore's tabs.

mod bars;
mod compression;
mod heat_map;
mod mixing;
mod sweep;
mod why;
mod worst;

pub use bars::Bars;
pub use compression::CompressionCurves;
pub use heat_map::HeatMap;
pub use mixing::distance_chart;
pub use sweep::{SweepCurves, SweptRisks};
pub use why::{Tail, WhyFigures};
pub use worst::worst_case_chart;
