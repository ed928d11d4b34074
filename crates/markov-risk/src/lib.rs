//! Prediction risk of Markov chains, after Han, Jana and Wu, "Optimal prediction of Markov chains
//! with and without spectral gap". Numbers in parentheses are that paper's equations.

pub mod chain;
pub mod estimator;
mod incremental;
pub mod math;
pub mod risk;

pub use incremental::Incremental;
