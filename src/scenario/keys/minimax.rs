//! The keys of the view "Two against three".

use super::{Key, text};
use crate::scenario::{MinimaxFigure, Named, RateFormulas};

pub const FIGURE: &str = "figure";
pub const ENTER: &str = "enter";
pub const LEAVE: &str = "leave";
pub const DIVIDE: &str = "divide";
pub const BOUNDS: &str = "bounds";

pub(super) const KEYS: &[Key] = &[
    Key {
        name: FIGURE,
        read: |scenario, value| text::choice(value).map(|figure| scenario.minimax.figure = figure),
        write: |scenario| {
            let figure = scenario.minimax.figure;
            (figure != MinimaxFigure::default()).then(|| figure.key().into())
        },
    },
    Key {
        name: ENTER,
        read: |scenario, value| read_rate(value).map(|rate| scenario.minimax.rates.enter = rate),
        write: |scenario| scenario.minimax.rates.enter.as_deref().map(text::encoded),
    },
    Key {
        name: LEAVE,
        read: |scenario, value| read_rate(value).map(|rate| scenario.minimax.rates.leave = rate),
        write: |scenario| scenario.minimax.rates.leave.as_deref().map(text::encoded),
    },
    Key {
        name: BOUNDS,
        read: |scenario, value| {
            read_switch(value).map(|is_on| scenario.minimax.shows_bounds = is_on)
        },
        write: |scenario| scenario.minimax.shows_bounds.then(|| "on".into()),
    },
    Key {
        name: DIVIDE,
        read: |scenario, value| read_switch(value).map(|is_on| scenario.minimax.divides = is_on),
        write: |scenario| scenario.minimax.divides.then(|| "on".into()),
    },
];

fn read_switch(value: &str) -> Result<bool, String> {
    text::position_among(value, &["on", "off"]).map(|at| at == 0)
}

/// An empty rate is the default one.
fn read_rate(value: &str) -> Result<Option<String>, String> {
    match text::decoded(value).trim() {
        "" => Ok(None),
        formula => RateFormulas::parse(formula).map(|_| Some(formula.into())),
    }
}
