//! The minimax risk of two-state chains, between a Bayes risk and the worst case of
//! [`Estimator::Minimax`](crate::estimator::Estimator::Minimax).
//!
//! `docs/methods/two-states.md` gives the method and its measured accuracy.

mod smooth_prior;
mod solver;
mod table;
mod worst_case;

pub use solver::TwoStateSolver;

pub use crate::estimator::minimax::WeightedChain;
