//! The figures of the minimax risk.

mod bands;
pub mod links;
mod prior;

pub use bands::{bands_chart, describe, is_below_root};
pub use prior::PriorFigure;
