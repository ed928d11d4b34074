//! How work is cut into pieces, and when it stops.

use super::windows::{Path, Windows};
use crate::chain::Chain;

/// Work is counted in steps drawn or read, of a nanosecond or two each.
const WORK_PER_ADVANCE: u64 = 1_200_000;
/// Past this a run stops as soon as it has an interval, however wide.
const WORK_LIMIT: u64 = 30_000_000_000;
/// A run that stopped as soon as it looked precise would favour samples that missed the tail.
const MIN_PATHS_TO_STOP: u64 = 400;

#[derive(Clone, Debug)]
pub(super) struct Run {
    windows: Windows,
    paths: u64,
    has_interval: bool,
}

impl Run {
    pub fn new(chain: &Chain, n: u64, seed: u64) -> Self {
        Self {
            windows: Windows::new(chain, n, seed),
            paths: 0,
            has_interval: false,
        }
    }

    pub fn paths(&self) -> u64 {
        self.paths
    }

    /// Whether there are enough paths, steered well enough, to trust an interval.
    pub fn has_interval(&self) -> bool {
        self.has_interval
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
    /// that rarer events could outweigh it, the run starts over, and the caller must forget its paths.
    pub fn starts_over(&mut self, least_risk_nats: f64) -> bool {
        if self.has_interval || (self.paths as f64) < self.windows.steering().paths_needed() {
            return false;
        }
        let starts_over = self.windows.steer_for(least_risk_nats);
        match starts_over {
            true => self.paths = 0,
            false => self.has_interval = true,
        }
        starts_over
    }

    /// Whether to stop, given whether every mean is precise enough.
    pub fn is_done(&self, is_precise: bool) -> bool {
        let is_enough = is_precise && self.paths >= MIN_PATHS_TO_STOP;
        self.has_interval && (is_enough || self.windows.work() >= WORK_LIMIT)
    }
}
