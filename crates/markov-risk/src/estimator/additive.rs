//! Add-c, (5) and (98). The empirical rule is c = 0.

use super::Evidence;

/// (N_ij + c) / (N_i + kc). With N_i = 0 that is uniform for every c > 0, and so for c = 0.
#[inline]
pub(super) fn probability(evidence: &impl Evidence, smoothing: f64, symbol: usize) -> f64 {
    let (counts, visits) = (evidence.counts(), evidence.visits());
    let states = counts.len() as f64;
    match visits {
        0 => 1.0 / states,
        _ => (f64::from(counts[symbol]) + smoothing) / (f64::from(visits) + states * smoothing),
    }
}
