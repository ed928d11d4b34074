//! Floors and ceilings on the best possible risk.
//!
//! A floor is the Bayes risk of a prior on chains: no estimator does better on all of them. A ceiling
//! is one estimator's risk on its worst chain. `docs/methods/minimax.md` gives the methods.

mod bounds;
mod search;
mod three_state_floor;
mod two_state_floor;

pub use bounds::{proved_ceiling, redundancy_bound};
pub use search::{MAX_SEARCH_STATES, SearchError, WorstChain, WorstChainSearch};
pub use three_state_floor::{PairRates, three_state_floor};
pub use two_state_floor::{two_state_floor, two_state_prior};
