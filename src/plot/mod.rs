//! Figures. Each one lays itself out as a [`Drawing`], which any plotters back end can paint.

mod caption;
pub mod data;
pub mod explore;
pub mod gap;
mod kit;
pub mod studies;

pub use caption::caption;
pub use kit::*;
