//! The stretch of values that a slider covers.

use markov_risk::chain::{MAX_LENGTH, significant};
use serde::{Deserialize, Serialize};

/// A linear slider has this many steps.
const LINEAR_STEPS: f64 = 1000.0;
const STEPS_PER_DECADE: f64 = 20.0;
/// A probability below this gets a logarithmic slider.
const SMALL_PROBABILITY: f64 = 0.02;
/// The letter that the gallery uses for a spectral gap, which is best explored by decades.
const GAP_LETTER: char = 'g';
const DECADES: Range = Range::log(1e-8, 1.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub log: bool,
}

impl Default for Range {
    fn default() -> Self {
        Self {
            low: 0.0,
            high: 1.0,
            log: false,
        }
    }
}

impl Range {
    pub const LENGTHS: Self = Self::log(2.0, MAX_LENGTH as f64);
    pub const SMOOTHINGS: Self = Self::log(1e-3, 100.0);
    pub const ASSUMED_GAPS: Self = Self::log(1e-15, 1.0);

    pub const fn log(low: f64, high: f64) -> Self {
        Self {
            low,
            high,
            log: true,
        }
    }

    pub(super) fn suited_to(letter: char, value: f64) -> Self {
        match letter {
            GAP_LETTER => DECADES.holding(value),
            _ => Self::for_probability(value),
        }
    }

    pub(super) fn for_probability(value: f64) -> Self {
        match value > 0.0 && value < SMALL_PROBABILITY {
            true => DECADES.holding(value),
            false => Self::default().holding(value),
        }
    }

    /// This range, changed if need be so that its slider can show `value`.
    pub(super) fn holding(self, value: f64) -> Self {
        let too_fine = !self.log && self.low == 0.0 && value > 0.0 && value < self.step();
        let decade =
            |exponent: f64| significant(10f64.powf(exponent), 1).clamp(f64::MIN_POSITIVE, f64::MAX);
        if too_fine || (self.log && value > 0.0 && value < self.low) {
            Self::log(decade(value.log10().floor() - 2.0), self.high)
        } else if value > self.high {
            Self {
                high: decade(value.log10().ceil()),
                ..self
            }
        } else if value < self.low && !(self.log && value == 0.0) {
            Self {
                low: value.floor(),
                log: false,
                ..self
            }
        } else {
            self
        }
    }

    /// Where the slider stands for a value: the value itself, or its power of ten.
    pub fn position(self, value: f64) -> f64 {
        let value = value.max(self.low).min(self.high);
        if self.log { value.log10() } else { value }
    }

    /// The distance between the slider's positions.
    pub fn step(self) -> f64 {
        if self.log {
            1.0 / STEPS_PER_DECADE
        } else {
            (self.high - self.low) / LINEAR_STEPS
        }
    }

    /// The value at a position, rounded so that it reads well.
    pub fn value(self, position: f64) -> f64 {
        let value = if self.log {
            significant(10f64.powf(position), 2)
        } else {
            significant(position, 12)
        };
        value.max(self.low).min(self.high)
    }

    /// `count` values, evenly spaced along the slider.
    pub fn spread(self, count: usize) -> impl Iterator<Item = f64> {
        let (from, to) = (self.position(self.low), self.position(self.high));
        (0..count).map(move |index| {
            let position = from + (to - from) * index as f64 / (count - 1) as f64;
            let value = if self.log {
                significant(10f64.powf(position), 4)
            } else {
                self.value(position)
            };
            value.max(self.low).min(self.high)
        })
    }
}
