//! The keys of the view "The gap".

use super::{Key, text};
use crate::scenario::{GapFigure, Named, RateFormulas};

pub const FIGURE: &str = "figure";
pub const ENTER: &str = "enter";
pub const LEAVE: &str = "leave";
pub const BOUNDS: &str = "bounds";

pub(super) const KEYS: &[Key] = &[
    Key {
        name: FIGURE,
        read: |scenario, value| text::choice(value).map(|figure| scenario.gap.figure = figure),
        write: |scenario| {
            let figure = scenario.gap.figure;
            (figure != GapFigure::default()).then(|| figure.key().into())
        },
    },
    Key {
        name: ENTER,
        read: |scenario, value| read_rate(value).map(|rate| scenario.gap.rates.enter = rate),
        write: |scenario| scenario.gap.rates.enter.as_deref().map(text::encoded),
    },
    Key {
        name: LEAVE,
        read: |scenario, value| read_rate(value).map(|rate| scenario.gap.rates.leave = rate),
        write: |scenario| scenario.gap.rates.leave.as_deref().map(text::encoded),
    },
    Key {
        name: BOUNDS,
        read: |scenario, value| {
            text::position_among(value, &["on", "off"])
                .map(|at| scenario.gap.shows_bounds = at == 0)
        },
        write: |scenario| scenario.gap.shows_bounds.then(|| "on".into()),
    },
];

/// An empty rate is the default one.
fn read_rate(value: &str) -> Result<Option<String>, String> {
    match text::decoded(value).trim() {
        "" => Ok(None),
        formula => RateFormulas::parse(formula).map(|_| Some(formula.into())),
    }
}
