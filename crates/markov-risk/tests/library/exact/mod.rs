//! Exact risks, lower bounds and upper bounds.

mod brackets;
mod counting;
mod lower_bounds;
mod parts;
mod priors;
mod properties;
mod reference;
mod search;
mod structure;
mod two_states;
mod upper_bounds;

use markov_risk::chain::Chain;
use markov_risk::estimator::Estimator;
use markov_risk::risk::{Risk, exact};

/// What the product promises of an exact risk.
const SIX_DIGITS: f64 = 1e-6;

#[track_caller]
fn exact_nats(chain: &Chain, n: u64, estimator: Estimator) -> f64 {
    match exact::risk(chain, n, estimator) {
        Some(risk @ (Risk::Exact(_) | Risk::Infinite)) => risk.nats(),
        other => panic!("{other:?} for {estimator:?} at n = {n} on {chain:?}"),
    }
}
