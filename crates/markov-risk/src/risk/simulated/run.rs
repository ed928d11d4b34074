//! How work is cut into pieces, and when it stops.

use std::f64::consts::E;

use super::entry::Entry;
use super::windows::{Path, Windows};
use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::risk::Risk;

/// Work is counted in steps drawn or read, of a nanosecond or two each.
const WORK_PER_ADVANCE: u64 = 1_200_000;
/// Past this a run stops as soon as it has an interval, however wide.
const WORK_LIMIT: u64 = 30_000_000_000;
const TARGET_RELATIVE_ERROR: f64 = 0.01;
/// A run that stopped as soon as it looked precise would favour samples that missed the tail.
const MIN_PATHS_TO_STOP: u64 = 400;

/// Add-c's c, if a step that it has not seen costs it much: ln(1/c) > 1.
fn small_smoothing(estimator: Estimator) -> Option<f64> {
    match estimator {
        Estimator::AddC(smoothing) if smoothing < 1.0 / E => Some(smoothing),
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    windows: Windows,
    paths: u64,
    /// Whether the steering has turned out to suit the risk.
    is_settled: bool,
    paths_needed: f64,
}

impl Run {
    pub fn new(chain: &Chain, n: u64, seed: u64) -> Self {
        let windows = Windows::new(chain, n, seed);
        Self {
            paths_needed: windows.steering().paths_needed(),
            windows,
            paths: 0,
            is_settled: false,
        }
    }

    pub fn paths(&self) -> u64 {
        self.paths
    }

    /// Whether there are enough paths, steered well enough, to trust this estimator's interval.
    pub fn has_interval(&self, estimator: Estimator) -> bool {
        // The losses are skewed in proportion to the cost of an unseen step.
        let skew = small_smoothing(estimator).map_or(1.0, |smoothing| -smoothing.ln());
        self.is_settled && self.paths as f64 >= skew * self.paths_needed
    }

    /// Works for a few milliseconds, and hands over each path that it completes.
    pub fn advance(&mut self, take: &mut dyn FnMut(&Path, &Chain)) {
        let until = self.windows.work() + WORK_PER_ADVANCE;
        while self.windows.work() < until {
            if let Some(path) = self.windows.step() {
                self.paths += 1;
                take(&path, self.windows.chain());
            }
        }
    }

    /// To be asked after each advance, with the least risk that the paths show. If that is so small
    /// that rarer events could outweigh it, the run starts over, and the caller must forget its
    /// paths.
    pub fn starts_over(&mut self, least_risk_nats: f64) -> bool {
        if self.is_settled || (self.paths as f64) < self.paths_needed {
            return false;
        }
        self.is_settled = !self.windows.steer_for(least_risk_nats);
        if !self.is_settled {
            (self.paths, self.paths_needed) = (0, self.windows.steering().paths_needed());
        }
        !self.is_settled
    }

    /// The entry's risk, with an error that allows for what the paths may have missed.
    pub fn risk(&self, entry: &Entry) -> Risk {
        let mut risk = entry.risk();
        if let Risk::Simulated { standard_error, .. } = &mut risk
            && let Some(smoothing) = small_smoothing(entry.estimator)
        {
            *standard_error +=
                (self.windows.steering().misses).allowance_nats(smoothing, self.paths);
        }
        risk
    }

    /// Whether this entry needs no more paths, or may have none.
    pub fn is_done(&self, entry: &Entry) -> bool {
        let risk = self.risk(entry);
        // No number of paths that all lose nothing would bring the error within 1% of 0.
        let is_precise = entry.tally.largest_value() == 0.0
            || risk.standard_error() <= Some(TARGET_RELATIVE_ERROR * risk.nats());
        let is_enough = is_precise && self.paths >= MIN_PATHS_TO_STOP;
        self.has_interval(entry.estimator) && (is_enough || self.windows.work() >= WORK_LIMIT)
    }
}
