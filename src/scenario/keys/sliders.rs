//! The keys of the table's letters: `p=0.3`, and `range-p=1e-6,1,log` for its slider.

use itertools::Itertools;
use markov_risk::chain::decimal;

use super::text;
use crate::scenario::{Dial, Range, Scenario};

const RANGE_PREFIX: &str = "range-";

pub fn range_of(letter: char) -> String {
    format!("{RANGE_PREFIX}{letter}")
}

pub(super) fn letter(name: &str) -> Option<char> {
    name.chars()
        .exactly_one()
        .ok()
        .filter(|sign| sign.is_alphabetic())
}

/// A range is read after its letter's value, which would otherwise widen it.
pub(super) fn rank(name: &str) -> usize {
    usize::from(name.starts_with(RANGE_PREFIX))
}

/// `None` if this is no slider's key.
pub(super) fn read(scenario: &mut Scenario, name: &str, value: &str) -> Option<Result<(), String>> {
    Some(match name.strip_prefix(RANGE_PREFIX) {
        Some(name) => {
            let letter = letter(name)?;
            read_range(value).map(|range| {
                scenario.widened.remove(&letter);
                scenario.ranges.insert(letter, range);
            })
        }
        None => {
            let letter = letter(name)?;
            text::number(value).and_then(|value| scenario.set(Dial::Letter(letter), value))
        }
    })
}

fn read_range(value: &str) -> Result<Range, String> {
    let items = text::list(value);
    let (low, high, log) = match items.as_slice() {
        [low, high] => (low, high, false),
        [low, high, scale] if scale == "log" => (low, high, true),
        _ => return Err("it must be two numbers and perhaps “log”, such as 1e-6,1,log".into()),
    };
    let (low, high) = (text::number(low)?, text::number(high)?);
    if low >= high || !(high - low).is_finite() {
        Err("its first number must be below its second".into())
    } else if log && low <= 0.0 {
        Err("a logarithmic slider must start above 0".into())
    } else {
        Ok(Range { low, high, log })
    }
}

pub(super) fn pairs(scenario: &Scenario) -> Vec<(String, String)> {
    let mut untouched = Scenario::default();
    scenario
        .gallery_entry()
        .inspect(|entry| untouched.choose(entry));
    let mut pairs = Vec::new();
    for (letter, value) in scenario.sliders() {
        pairs.push((text::encoded(&letter.to_string()), decimal(value)));
        let range = scenario.range(letter);
        if range != untouched.range(letter).holding(value) {
            let scale = if range.log { ",log" } else { "" };
            let ends = format!("{},{}{scale}", decimal(range.low), decimal(range.high));
            pairs.push((text::encoded(&range_of(letter)), ends));
        }
    }
    pairs
}
