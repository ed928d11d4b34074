//! The two-state rule of (55).

use super::{Evidence, additive};

/// (55) as printed exceeds 1 for γ₀ near 1. With this least scale it turns into add-half there.
const LEAST_SCALE: f64 = 2.0;

/// 1 / (ℓ·max(2, ln min(n, 1/γ₀))): the guessed probability of leaving, on a path of n symbols that
/// changed state once and has spent its last ℓ = `run` symbols in the final state.
pub fn hybrid_leaving_probability(run: f64, n: f64, assumed_gap: Option<f64>) -> f64 {
    let horizon = assumed_gap.map_or(n, |gap| n.min(1.0 / gap));
    1.0 / (run * horizon.ln().max(LEAST_SCALE))
}

pub(super) fn probability(
    evidence: &impl Evidence,
    assumed_gap: Option<f64>,
    symbol: usize,
) -> f64 {
    let (counts, last) = (evidence.counts(), evidence.last_context());
    let changed_once = evidence.first_context() != last && counts[1 - last] == 0;
    if !changed_once {
        return additive::probability(evidence, 0.5, symbol);
    }
    let run = f64::from(counts[last]) + 1.0;
    let leaving = hybrid_leaving_probability(run, evidence.length() as f64, assumed_gap);
    if symbol == last {
        1.0 - leaving
    } else {
        leaving
    }
}
