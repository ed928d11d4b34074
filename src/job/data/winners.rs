//! Who leads the race.

use markov_risk::estimator::EstimatorKind;
use markov_risk::fit::Lane;

use super::findings::Findings;

/// Totals that differ by less than this share differ only by rounding.
const TIE: f64 = 1e-12;

pub fn total_nats(lane: &Lane) -> f64 {
    lane.loss_nats.last().copied().unwrap_or(0.0)
}

/// The lanes with the least loss so far, lowest order first.
pub fn winners(findings: &Findings) -> Vec<(EstimatorKind, &Lane)> {
    let least = findings.standings.leader().map_or(0.0, total_nats);
    let mut lanes: Vec<_> = findings.lanes().collect();
    lanes.retain(|(_, lane)| total_nats(lane) <= least * (1.0 + TIE));
    lanes
}
