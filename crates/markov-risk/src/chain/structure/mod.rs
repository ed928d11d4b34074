//! Classes, periods and the stationary distribution, all of the chain on contexts.

mod classes;
mod stationary;
mod steps;

pub use classes::{Class, Classes, is_reversible};
pub(crate) use stationary::stationary_distribution_of;
pub use stationary::{start_distribution, stationary_distribution};
pub use steps::{steps_from, transition_matrix};
