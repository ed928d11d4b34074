//! The page of Markov Risk Lab. The mathematics is in [`markov_risk`], and the file formats are in
//! [`markov_io`]. `ARCHITECTURE.md` gives the order of the layers.

pub mod deck;
pub mod job;
pub mod plot;
pub mod scenario;
pub mod session;
#[cfg(target_arch = "wasm32")]
pub mod ui;
pub mod verdict;
