//! The sliders, and the limits that their values keep to, whether dragged, typed or in a link.

use std::ops::RangeInclusive;

use markov_risk::chain::MAX_LENGTH;
use markov_risk::estimator::{Parameter, Smoothing};
use serde::{Deserialize, Serialize};

use super::{Range, Scenario};

/// A setting that has a slider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dial {
    Letter(char),
    Length,
    States,
    Smoothing,
    AssumedGap,
}

impl From<Parameter> for Dial {
    fn from(parameter: Parameter) -> Self {
        match parameter {
            Parameter::Smoothing => Self::Smoothing,
            Parameter::AssumedGap => Self::AssumedGap,
        }
    }
}

impl Dial {
    pub(super) const LENGTH_KEY: &str = "n";
    pub(super) const STATES_KEY: &str = "k";
    pub(super) const SMOOTHING_KEY: &str = "smoothing";
    pub(super) const ASSUMED_GAP_KEY: &str = "gamma0";

    /// The key that sets its value, which is also its name in `sweep=`.
    pub fn key(self) -> String {
        match self {
            Self::Letter(letter) => letter.into(),
            Self::Length => Self::LENGTH_KEY.into(),
            Self::States => Self::STATES_KEY.into(),
            Self::Smoothing => Self::SMOOTHING_KEY.into(),
            Self::AssumedGap => Self::ASSUMED_GAP_KEY.into(),
        }
    }

    pub fn symbol(self) -> String {
        match self {
            Self::Smoothing => "add-c’s c".into(),
            Self::AssumedGap => "γ₀".into(),
            _ => self.key(),
        }
    }

    /// The estimators' parameter that it sets, if it is not the chain's.
    pub fn parameter(self) -> Option<Parameter> {
        (Parameter::ALL.into_iter()).find(|&parameter| Self::from(parameter) == self)
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Length | Self::States)
    }

    pub fn range(self, scenario: &Scenario) -> Range {
        match self {
            Self::Letter(letter) => scenario.range(letter),
            Self::Length => Range::LENGTHS,
            Self::States => {
                let states = scenario.table.states();
                let sizes = scenario.family_sizes().unwrap_or(states..=states);
                Range::log(*sizes.start() as f64, *sizes.end() as f64)
            }
            Self::Smoothing => Range::SMOOTHINGS,
            Self::AssumedGap => Range::ASSUMED_GAPS,
        }
    }

    /// `None` for a gap that is not assumed.
    pub fn value(self, scenario: &Scenario) -> Option<f64> {
        match self {
            Self::Letter(letter) => Some(scenario.letter(letter)),
            Self::Length => Some(scenario.n as f64),
            Self::States => Some(scenario.table.states() as f64),
            Self::Smoothing => Some(scenario.smoothing.at(scenario.n)),
            Self::AssumedGap => scenario.assumed_gap,
        }
    }

    /// The value near `value` that its slider can take.
    pub fn snapped(self, range: Range, value: f64) -> f64 {
        match self {
            Self::States => value.round(),
            Self::Length => range.value(range.position(value)).round(),
            _ if range.log => range.value(range.position(value)),
            _ => range.value((value / range.step()).round() * range.step()),
        }
    }
}

/// `limits` says the range in words.
fn within(value: f64, range: RangeInclusive<f64>, limits: &str) -> Result<f64, String> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(format!("the limits are {limits}")),
    }
}

pub(super) fn whole_within(
    value: f64,
    range: RangeInclusive<u64>,
    limits: &str,
) -> Result<u64, String> {
    match within(value, *range.start() as f64..=*range.end() as f64, limits)?.fract() {
        0.0 => Ok(value as u64),
        _ => Err("it must be a whole number".into()),
    }
}

impl Scenario {
    /// Gives a dial a value. An error says what the value must be.
    pub(super) fn set(&mut self, dial: Dial, value: f64) -> Result<(), String> {
        match dial {
            Dial::Letter(letter) => self.set_letter(letter, value),
            Dial::Length => self.n = whole_within(value, 2..=MAX_LENGTH, "2 and 10¹⁵")?,
            Dial::States => self.set_states(value)?,
            Dial::Smoothing => {
                let Range { low, high, .. } = Range::SMOOTHINGS;
                self.smoothing = Smoothing::Constant(within(value, low..=high, "0.001 and 100")?);
            }
            Dial::AssumedGap => {
                self.assumed_gap =
                    Some(within(value, 0.0..=1.0, "0 and 1")?).filter(|&gap| gap > 0.0);
            }
        }
        Ok(())
    }

    /// As [`Self::set`], but a letter's range holds still under the hand.
    pub(super) fn slide_to(&mut self, dial: Dial, value: f64) -> Result<(), String> {
        if let Dial::Letter(letter) = dial {
            self.letters.insert(letter, value);
            return Ok(());
        }
        self.set(dial, value)
            .map_err(|rule| format!("{} cannot be {value}: {rule}.", dial.symbol()))
    }

    /// The range widens to hold the value, until the next value is set.
    fn set_letter(&mut self, letter: char, value: f64) {
        self.letters.insert(letter, value);
        let chosen = self.widened.remove(&letter).unwrap_or(self.range(letter));
        let range = chosen.holding(value);
        if range != chosen {
            self.widened.insert(letter, chosen);
        }
        if range != self.range(letter) {
            self.ranges.insert(letter, range);
        }
    }

    /// Another member of the gallery's family, whose states keep the names that the user gave them.
    fn set_states(&mut self, value: f64) -> Result<(), String> {
        let states = self.table.states();
        let Some((entry, sizes)) = self.gallery_entry().zip(self.family_sizes()) else {
            return match value == states as f64 {
                true => Ok(()),
                false => Err(format!("this chain has {states} states")),
            };
        };
        let (least, most) = sizes.into_inner();
        let limits = format!("{least} and {most} states");
        let mut table =
            entry.table(whole_within(value, least as u64..=most as u64, &limits)? as usize);
        let given = self.table.names.iter().zip(entry.table(states).names);
        for (state, (name, original)) in given.enumerate() {
            if *name != original {
                self.family_names.insert(state, name.clone());
            }
        }
        for (&state, name) in self.family_names.range(..table.states()) {
            table.names[state].clone_from(name);
        }
        self.family_names = self.family_names.split_off(&table.states());
        self.set_table(table);
        self.gallery_key = Some(entry.key);
        Ok(())
    }
}
