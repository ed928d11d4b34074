//! The values that a swept slider takes.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::scenario::{Dial, Range, Scenario};

/// A heat map has a whole column of chains at each size, so it stops at this many states.
const MOST_MAPPED_STATES: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The first samples of a curve, which the job adds to.
    Curve,
    /// One side of a heat map.
    Map,
    /// Points that each take a simulation.
    Dots,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub dial: Dial,
    pub range: Range,
    /// In rising order.
    pub values: Vec<f64>,
}

impl Grid {
    /// The first values to be measured are every 2³-th.
    pub const COARSEST: u32 = 3;

    pub fn new(scenario: &Scenario, dial: Dial, detail: Detail) -> Self {
        let mut range = dial.range(scenario);
        if (dial, detail) == (Dial::States, Detail::Map) {
            range.high = range.high.min(MOST_MAPPED_STATES);
        }
        let rows = match dial {
            Dial::States => range.high as usize,
            _ => scenario.table.cells.len(),
        };
        let steps: f64 = match (detail, rows) {
            (Detail::Map, ..=4) => 40.0,
            (Detail::Curve, _) | (Detail::Map, ..=12) => 20.0,
            _ => 10.0,
        };
        // Lengths count from 1, and log grids have whole steps to a decade, so that powers of ten
        // are among the values.
        let low = if dial == Dial::Length { 1.0 } else { range.low };
        let decades = (range.high.log10() - low.log10()).round();
        let steps = match range.log && (1.0..=2.0 * steps).contains(&decades) {
            true => decades * (steps / decades).round(),
            false => steps,
        };
        let values = (Range { low, ..range }.spread(steps as usize + 1))
            .map(|value| {
                if dial.is_whole() {
                    value.round()
                } else {
                    value
                }
            })
            .map(|value| value.max(range.low))
            .dedup()
            .collect();
        Self {
            dial,
            range,
            values,
        }
    }

    /// The first samples of a curve against n that ends at `longest`, a power of ten.
    pub fn of_decades(longest: u64) -> Self {
        let range = Range::log(Range::LENGTHS.low, longest as f64);
        let decades = (0..=longest.ilog10()).map(|decade| 10u64.pow(decade) as f64);
        Self {
            dial: Dial::Length,
            range,
            values: decades.map(|n| n.max(range.low)).collect(),
        }
    }

    /// Just these lengths.
    pub fn of_lengths(lengths: &[u64]) -> Self {
        Self {
            dial: Dial::Length,
            range: Range::LENGTHS,
            values: lengths.iter().map(|&n| n as f64).collect(),
        }
    }

    /// Higher for a value that belongs to a coarser grid. Where the work grows with the value, the
    /// small ones go first.
    pub(super) fn coarseness(&self, index: usize, is_simulated: bool) -> usize {
        match self.dial {
            dial if is_simulated && dial.is_whole() => 0,
            Dial::States if self.values[index] > MOST_MAPPED_STATES => 0,
            _ if index + 1 == self.values.len() => Self::COARSEST as usize + 1,
            _ => index.trailing_zeros().min(Self::COARSEST) as usize + 1,
        }
    }
}
