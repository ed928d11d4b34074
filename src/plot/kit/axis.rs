//! Axes, their ticks, and the map from values to pixels.

use itertools::Itertools;

use super::number::{short, superscript};

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub label: String,
    pub log: bool,
    pub low: f64,
    pub high: f64,
}

/// The least of 1, 2 and 5 times a power of ten that is not below `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    steps
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

impl Axis {
    pub fn linear(label: impl Into<String>, low: f64, high: f64) -> Self {
        Self {
            label: label.into(),
            log: false,
            low,
            high,
        }
    }

    pub fn log(label: impl Into<String>, low: f64, high: f64) -> Self {
        Self {
            log: true,
            ..Self::linear(label, low, high)
        }
    }

    /// From zero, or the least value if that is negative, to a round number above the largest.
    pub fn linear_over(label: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) = finite.fold((0.0, 0.0), |(low, high), value| {
            (value.min(low), value.max(high))
        });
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
    pub fn log_over(label: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let decades = values
            .into_iter()
            .map(f64::log10)
            .filter(|decade| decade.is_finite());
        let (low, high) = decades.minmax().into_option().unwrap_or((-1.0, 0.0));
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
        let [low, high, value] = [self.low, self.high, value].map(|value| self.straightened(value));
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
        /// Keeps a tick at the very end of an axis from being rounded off it.
        const SLACK: f64 = 1e-9;
        let room = ((self.to_px - self.from_px).abs() / spacing_px).max(1.0);
        let (low, high) = (self.straightened(self.low), self.straightened(self.high));
        let least_step = (high - low) / room;
        if !(least_step > 0.0 && least_step.is_finite()) {
            return Vec::new();
        }
        let multiples = |step: f64| {
            let first = (low / step - SLACK).ceil() as i64;
            (first..=(high / step + SLACK).floor() as i64).map(move |index| index as f64 * step)
        };
        if !self.log {
            let values = multiples(round_step(least_step));
            return values.map(|value| (self.px(value), short(value))).collect();
        }
        if high - low < 2.0 && least_step < 0.3 {
            let decades =
                (low.floor() as i32..=high.ceil() as i32).map(|decade| 10f64.powi(decade));
            let values = decades.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
            let values = values.filter(|&value| self.holds(value));
            return values.map(|value| (self.px(value), short(value))).collect();
        }
        let label = |decade: f64| match decade as i32 {
            0 => "1".to_owned(),
            1 => "10".to_owned(),
            decade => format!("10{}", superscript(decade)),
        };
        let decades = multiples(least_step.ceil());
        decades
            .map(|decade| (self.px(10f64.powf(decade)), label(decade)))
            .collect()
    }
}
