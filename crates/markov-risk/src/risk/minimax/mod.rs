//! Lower and upper bounds on the minimax risk: the best estimator's risk on its worst chain.
//!
//! A lower bound is the Bayes risk of a prior on chains: no estimator does better on all of them.
//! An upper bound is one estimator's risk on its worst chain. [`Bracketing`] keeps the best of each
//! for a class of chains, and `docs/methods/minimax.md` gives the methods.

mod add_c;
mod bounds;
mod bracketing;
mod class;
mod coin_prior;
mod independent;
pub mod priors;
mod search;
mod second_order_lower_bound;
mod space;
mod starts;
mod three_state_lower_bound;
mod two_state_upper_bound;
pub mod two_states;

pub use bounds::{proved_upper_bound, redundancy_bound};
pub use bracketing::Bracketing;
pub use class::{Class, MinimaxBound};
pub use coin_prior::PairRates;
pub use search::{MAX_SEARCH_STATES, SearchError, WorstChain, WorstChainSearch};
pub use second_order_lower_bound::second_order_lower_bound;
pub use three_state_lower_bound::three_state_lower_bound;
pub use two_state_upper_bound::two_state_upper_bound;
