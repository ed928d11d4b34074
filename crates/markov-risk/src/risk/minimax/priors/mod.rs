//! Priors on chains. The Bayes risk of each is a lower bound on the minimax risk of any class that
//! holds its chains.

mod dirichlet;
mod finite;
mod hidden_block;
mod mixing;
mod posterior;
mod sampling;
mod sticky;
mod van_trees;

pub use finite::FinitePrior;
pub use hidden_block::HiddenBlock;
pub use mixing::MixingPrior;
pub(super) use mixing::mixing_bound;
pub(super) use posterior::DigammaExcess;
pub use sampling::{Generator, Prior, Sampling};
pub use sticky::StickyPrior;
pub(super) use van_trees::reversible_mixing_bound;
