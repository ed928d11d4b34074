//! Prediction risk of Markov chains, after Han, Jana and Wu, "Optimal prediction of Markov chains
//! with and without spectral gap". Numbers in parentheses are that paper's equations.

pub mod chain;
pub mod estimator;
pub mod fit;
mod incremental;
pub mod math;
pub mod risk;
pub mod sequences;

pub use incremental::Incremental;
