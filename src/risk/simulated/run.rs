//! How work is cut into pieces, and when it stops.

use super::windows::{Path, Windows};
use crate::chain::Chain;

/// Work is counted in steps drawn or read, of a nanosecond or two each.
const WORK_PER_ADVANCE: u64 = 1_200_000;
/// Past this a run stops as soon as it has an interval, however wide.
const WORK_LIMIT: u64 = 30_000_000_000;
const TARGET_RELATIVE_ERROR: f64 = 0.01;
/// Fewer paths say too little about their own spread.
const MIN_PATHS: f64 = 32.0;
/// Only some steered paths meet their event inside a window, so steering calls for more.
const EXTRA_PATHS_IF_ALL_STEERED: f64 = 200.0;
/// A run that stopped as soon as it looked precise would favour samples that missed the tail.
const MIN_PATHS_TO_STOP: u64 = 400;

#[derive(Clone, Debug)]
pub(super) struct Run {
    windows: Windows,
    paths: u64,
}

impl Run {
    pub fn new(chain: &Chain, n: u64, seed: u64) -> Self {
        Self {
            windows: Windows::new(chain, n, seed),
            paths: 0,
        }
    }

    pub fn paths(&self) -> u64 {
        self.paths
    }

    /// Whether there are enough paths to trust an interval.
    pub fn has_interval(&self) -> bool {
        self.paths as f64 >= MIN_PATHS + EXTRA_PATHS_IF_ALL_STEERED * self.windows.steered_share()
    }

    /// Works for a few milliseconds, and hands over each path that it completes.
    pub fn advance(&mut self, mut take: impl FnMut(&Path, &Chain)) {
        let until = self.windows.work() + WORK_PER_ADVANCE;
        while self.windows.work() < until {
            if let Some(path) = self.windows.step() {
                self.paths += 1;
                take(&path, self.windows.chain());
            }
        }
    }

    /// Whether to stop, given each mean with its standard error.
    pub fn is_done(&self, mut estimates: impl Iterator<Item = (f64, f64)>) -> bool {
        let is_precise = |(mean, error)| error <= TARGET_RELATIVE_ERROR * mean;
        (self.has_interval() && self.windows.work() >= WORK_LIMIT)
            || (self.paths >= MIN_PATHS_TO_STOP && estimates.all(is_precise))
    }
}
