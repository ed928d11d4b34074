//! How work is cut into pieces, and when it stops.

use std::f64::consts::E;

use serde::{Deserialize, Serialize};

use super::estimate::Estimate;
use super::paths::{PathSampler, WeightedPath};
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

/// Why a simulation stopped. Of several estimators' reasons, the last in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum StopReason {
    /// No path was drawn, since no estimator has a finite risk.
    NothingToSimulate,
    /// No path lost anything, and more paths would not bring the error within 1% of 0.
    NoLoss,
    /// Every risk above 0 has a standard error within 1% of it.
    Precise,
    /// The work limit came first, so the errors may be well above 1%.
    WorkLimit,
}

/// Add-c's c, if a step that it has not seen costs it much: ln(1/c) > 1.
fn small_smoothing(estimator: Estimator) -> Option<f64> {
    match estimator {
        Estimator::AddC(smoothing) if smoothing < 1.0 / E => Some(smoothing),
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    sampler: PathSampler,
    paths: u64,
    /// Whether the steering has turned out to suit the risk.
    is_settled: bool,
    paths_needed: f64,
}

impl Run {
    pub fn new(chain: &Chain, n: u64, seed: u64) -> Self {
        let sampler = PathSampler::new(chain, n, seed);
        Self {
            paths_needed: sampler.steering().paths_needed(),
            sampler,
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
    pub fn draw_paths(&mut self, mut take: impl FnMut(&WeightedPath, &Chain)) {
        let until = self.sampler.work() + WORK_PER_ADVANCE;
        while self.sampler.work() < until {
            if let Some(path) = self.sampler.step() {
                self.paths += 1;
                take(&path, self.sampler.chain());
            }
        }
    }

    /// To be asked after each `draw_paths`, with the least risk that the paths show. If that is so small
    /// that rarer events could outweigh it, the run starts over, and the caller must forget its
    /// paths.
    pub fn starts_over(&mut self, least_risk_nats: f64) -> bool {
        if self.is_settled || (self.paths as f64) < self.paths_needed {
            return false;
        }
        self.is_settled = !self.sampler.steer_for(least_risk_nats);
        if !self.is_settled {
            (self.paths, self.paths_needed) = (0, self.sampler.steering().paths_needed());
        }
        !self.is_settled
    }

    /// The estimate's risk, with an error that allows for what the paths may have missed.
    pub fn risk(&self, estimate: &Estimate) -> Risk {
        let mut risk = estimate.risk();
        if let Risk::Simulated { standard_error, .. } = &mut risk
            && let Some(smoothing) = small_smoothing(estimate.estimator)
        {
            *standard_error +=
                (self.sampler.steering().misses).allowance_nats(smoothing, self.paths);
        }
        risk
    }

    /// `None` while this estimate needs more paths and may have them.
    pub fn stop_reason(&self, estimate: &Estimate) -> Option<StopReason> {
        let (risk, has_enough_paths) = (self.risk(estimate), self.paths >= MIN_PATHS_TO_STOP);
        if !self.has_interval(estimate.estimator) {
            None
        } else if has_enough_paths && estimate.tally.largest_value() == 0.0 {
            Some(StopReason::NoLoss)
        } else if has_enough_paths
            && risk.standard_error() <= Some(TARGET_RELATIVE_ERROR * risk.nats())
        {
            Some(StopReason::Precise)
        } else {
            (self.sampler.work() >= WORK_LIMIT).then_some(StopReason::WorkLimit)
        }
    }
}
