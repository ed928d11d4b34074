//! Prediction risk of Markov chains, after Han, Jana and Wu, "Optimal prediction of Markov chains
//! with and without spectral gap". Numbers in parentheses are that paper's equations.
//!
//! `ARCHITECTURE.md` gives the order of the layers.

pub mod chain;
pub mod deck;
pub mod estimator;
pub mod export;
pub mod fit;
pub mod import;
pub mod job;
pub mod math;
pub mod plot;
pub mod risk;
pub mod scenario;
#[cfg(target_arch = "wasm32")]
pub mod ui;
