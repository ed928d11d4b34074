//! Figures. Each one lays itself out as a [`Drawing`], which any plotters back end can paint.

mod caption;
pub mod data;
pub mod explore;
mod kit;
pub mod minimax;
pub mod studies;

pub use caption::{caption, smoothing_text};
pub use kit::*;

const SCALED_RISK: &str = "n × risk (nats)";
const LENGTH: &str = "trajectory length n";
const STATES: &str = "number of states k";
