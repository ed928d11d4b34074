//! Axes, their ticks, and the map from values to pixels.

use markov_risk::chain::significant;

use super::number::{setting, superscript};

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub label: String,
    pub log: bool,
    pub low: f64,
    pub high: f64,
}

const ROUND_FACTORS: [f64; 3] = [1.0, 2.0, 5.0];

/// The least of 1, 2 and 5 times a power of ten that is not below `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    let factor = ROUND_FACTORS.iter().find(|&factor| factor * power >= least);
    factor.unwrap_or(&10.0) * power
}

/// The least and the greatest of the finite values.
pub fn extremes(values: &[f64]) -> Option<(f64, f64)> {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for &value in values {
        if value.is_finite() {
            (low, high) = (low.min(value), high.max(value));
        }
    }
    (low <= high).then_some((low, high))
}

fn multiples(step: f64, low: f64, high: f64) -> Vec<f64> {
    /// Keeps a tick at the very end of an axis from being rounded off it.
    const SLACK: f64 = 1e-9;
    let indices = (low / step - SLACK).ceil() as i64..=(high / step + SLACK).floor() as i64;
    indices.map(|index| index as f64 * step).collect()
}

impl Axis {
    pub fn linear(label: &str, low: f64, high: f64) -> Self {
        Self {
            label: label.into(),
            log: false,
            low,
            high,
        }
    }

    pub fn log(label: &str, low: f64, high: f64) -> Self {
        Self {
            log: true,
            ..Self::linear(label, low, high)
        }
    }

    /// A logarithmic axis or a linear one that holds the values.
    pub fn over(label: &str, log: bool, values: &[f64]) -> Self {
        match log {
            true => Self::log_over(label, values),
            false => Self::linear_over(label, values),
        }
    }

    /// From zero, or the least value if that is negative, to a round number above the largest.
    pub fn linear_over(label: &str, values: &[f64]) -> Self {
        let (low, high) = extremes(values).unwrap_or_default();
        let (low, high) = (low.min(0.0), high.max(0.0));
        if high - low < f64::MIN_POSITIVE {
            return Self::linear(label, 0.0, 1.0);
        }
        let step = round_step((high - low) / 12.0);
        Self::linear(
            label,
            (low / step).floor() * step,
            (high / step + 0.25).ceil() * step,
        )
    }

    /// The whole decades that hold the positive values.
    pub fn log_over(label: &str, values: &[f64]) -> Self {
        let decades: Vec<_> = values.iter().map(|value| value.log10()).collect();
        let (low, high) = extremes(&decades).unwrap_or((-1.0, 0.0));
        let low = low.floor().max(f64::MIN_10_EXP.into());
        Self::log(
            label,
            10f64.powf(low),
            10f64.powf(high.ceil().max(low + 1.0)),
        )
    }

    pub fn onto(&self, from_px: f64, to_px: f64) -> Scale {
        Scale {
            log: self.log,
            low: self.low,
            high: self.high,
            from_px,
            to_px,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    log: bool,
    low: f64,
    high: f64,
    from_px: f64,
    to_px: f64,
}

impl Scale {
    fn straightened(&self, value: f64) -> f64 {
        if self.log { value.log10() } else { value }
    }

    /// Not finite for a value that the axis has no place for.
    pub fn px(&self, value: f64) -> f64 {
        let (low, high) = (self.straightened(self.low), self.straightened(self.high));
        let value = self.straightened(value);
        self.from_px + (self.to_px - self.from_px) * (value - low) / (high - low)
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The value on the axis that is nearest to a pixel.
    pub fn value(&self, px: f64) -> f64 {
        let share = ((px - self.from_px) / (self.to_px - self.from_px)).clamp(0.0, 1.0);
        let (low, high) = (self.straightened(self.low), self.straightened(self.high));
        let straight = low + share * (high - low);
        if self.log {
            10f64.powf(straight)
        } else {
            straight
        }
    }

    /// Pixels and labels, at least `spacing_px` apart.
    pub fn ticks(&self, spacing_px: f64) -> Vec<(f64, String)> {
        /// Drops the noise of a product such as 3 × 0.1, and tells the ticks of a short axis apart.
        const TICK_DIGITS: usize = 12;
        let room = ((self.to_px - self.from_px).abs() / spacing_px).max(1.0);
        let (low, high) = (self.straightened(self.low), self.straightened(self.high));
        let least_step = (high - low) / room;
        if !(least_step > 0.0 && least_step.is_finite()) {
            return Vec::new();
        }
        let mut ticks = Vec::new();
        let mut tick =
            |value| ticks.push((self.px(value), setting(significant(value, TICK_DIGITS))));
        // Less than half a decade may hold neither a 1, a 2 nor a 5.
        if !self.log || high - low < 0.5 {
            for value in multiples(
                round_step((self.high - self.low) / room),
                self.low,
                self.high,
            ) {
                tick(value);
            }
        } else if high - low < 2.0 && least_step < 0.3 {
            for decade in multiples(1.0, low - 1.0, high) {
                for factor in ROUND_FACTORS {
                    let value = factor * 10f64.powf(decade);
                    if self.holds(value) {
                        tick(value);
                    }
                }
            }
        } else {
            for decade in multiples(least_step.ceil(), low, high) {
                let label = match decade as i32 {
                    0 => "1".to_owned(),
                    1 => "10".to_owned(),
                    decade => format!("10{}", superscript(decade)),
                };
                ticks.push((self.px(10f64.powf(decade)), label));
            }
        }
        ticks
    }
}
