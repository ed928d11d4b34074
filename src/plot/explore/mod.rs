//! The figures of Explore.

mod diagram;
mod matrix_map;
mod next_step;
mod risk_curves;
mod sketch;
mod spectrum;
mod trajectory;

pub use diagram::{Diagram, Layout};
pub use matrix_map::{Lens, MatrixMap};
pub use next_step::NextStep;
pub use risk_curves::{RiskCurves, SIMULATED_LENGTHS};
pub use sketch::{Item, Sketch};
pub use spectrum::SpectrumFigure;
pub use trajectory::Trajectory;
