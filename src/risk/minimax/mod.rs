//! Floors and ceilings on the best possible risk.
//!
//! A floor is the Bayes risk of a prior on chains: no estimator does better on all of them. A ceiling
//! is one estimator's risk on its worst chain. `docs/methods/minimax.md` gives the methods.

mod bounds;
mod coin_prior;
mod odd_floor;
mod search;
mod second_order_floor;
mod three_state_floor;
mod two_state_ceiling;
mod two_state_floor;

pub use bounds::{proved_ceiling, redundancy_bound};
pub use coin_prior::PairRates;
pub use odd_floor::odd_floor;
pub use search::{MAX_SEARCH_STATES, SearchError, WorstChain, WorstChainSearch};
pub use second_order_floor::second_order_floor;
pub use three_state_floor::three_state_floor;
pub use two_state_ceiling::two_state_ceiling;
pub use two_state_floor::{two_state_floor, two_state_prior};
