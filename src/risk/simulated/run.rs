//! How work is cut into pieces, and when it stops.

use super::tally::MIN_PATHS;
use super::windows::{Path, Windows};
use crate::chain::Chain;

/// Work is counted in steps drawn or read, of a nanosecond or two each.
const WORK_PER_ADVANCE: u64 = 1_500_000;
/// Past this a run stops as soon as it has an interval, however wide.
const WORK_LIMIT: u64 = 30_000_000_000;
const TARGET_RELATIVE_ERROR: f64 = 0.01;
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
    pub fn is_done(&self, mut estimates: impl Iterator<Item = Option<(f64, f64)>>) -> bool {
        let is_precise = |(mean, error)| error <= TARGET_RELATIVE_ERROR * mean;
        (self.paths >= MIN_PATHS && self.windows.work() >= WORK_LIMIT)
            || (self.paths >= MIN_PATHS_TO_STOP && estimates.all(|e| e.is_some_and(is_precise)))
    }
}
