//! The figures of Explore.

mod diagram;
mod next_step;
mod risk_curves;
mod spectrum;
mod trajectory;

pub use diagram::Diagram;
pub use next_step::NextStep;
pub use risk_curves::{RiskCurves, SIMULATED_LENGTHS};
pub use spectrum::SpectrumFigure;
pub use trajectory::Trajectory;
