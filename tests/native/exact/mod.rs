//! Exact risks, floors and ceilings.

mod ceilings;
mod counting;
mod floors;
mod odd_floor;
mod parts;
mod properties;
mod reference;
mod structure;

use markov_risk_lab::chain::Chain;
use markov_risk_lab::estimator::Estimator;
use markov_risk_lab::risk::{Risk, exact};

/// What the product promises of an exact risk.
const SIX_DIGITS: f64 = 1e-6;

#[track_caller]
fn exact_nats(chain: &Chain, n: u64, estimator: Estimator) -> f64 {
    match exact::risk(chain, n, estimator) {
        Some(risk @ (Risk::Exact(_) | Risk::Infinite)) => risk.nats(),
        other => panic!("{other:?} for {estimator:?} at n = {n} on {chain:?}"),
    }
}
