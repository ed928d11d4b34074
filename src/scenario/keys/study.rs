//! The keys of Explore's tabs.

use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::minimax::MAX_SEARCH_STATES;

use super::estimators::read_kind;
use super::{Key, key, sliders, text};
use crate::scenario::{Dial, Named, Study};

pub const TAB: &str = "tab";
pub const SWEEP: &str = "sweep";
pub const SWEEP_BY: &str = "sweep-by";
pub const SWEEP_AXIS: &str = "sweep-axis";
pub const WHY: &str = "why";
pub const FOCUS: &str = "focus";
pub const COMPRESSION: &str = "compression";
pub const WORST_STATES: &str = "worst-k";
pub const WORST_FOR: &str = "worst-for";
pub const WORST_START: &str = "worst-start";
pub const SPECTRUM: &str = "spectrum";

/// The value of a key that names no slider.
pub const NO_DIAL: &str = "none";

/// The key for a field of [`Study`], which is left out at its default.
macro_rules! field {
    ($name:expr, $field:ident, $read:expr, $write:expr) => {
        Key {
            name: $name,
            read: |scenario, value| $read(value).map(|read| scenario.study.$field = read),
            write: |scenario| {
                let value = scenario.study.$field;
                (value != Study::DEFAULT.$field).then(|| $write(value).to_string())
            },
        }
    };
}

pub(super) const KEYS: &[Key] = &[
    field!(TAB, tab, text::choice, Named::key),
    field!(SWEEP, sweep, read_dial, written_dial),
    field!(SWEEP_BY, sweep_by, read_dial, written_dial),
    field!(SWEEP_AXIS, sweep_axis, text::choice, Named::key),
    field!(WHY, why, text::choice, Named::key),
    field!(FOCUS, focus, read_focus, written_focus),
    field!(COMPRESSION, compression, text::choice, Named::key),
    field!(WORST_STATES, worst_states, read_states, usize::from),
    field!(WORST_FOR, worst_for, read_searchable, EstimatorKind::key),
    field!(WORST_START, worst_start, text::choice, Named::key),
    field!(SPECTRUM, spectrum, text::choice, Named::key),
];

fn read_dial(value: &str) -> Result<Option<Dial>, String> {
    Ok(Some(match text::decoded(value).trim() {
        NO_DIAL => return Ok(None),
        key::LENGTH => Dial::Length,
        key::STATES => Dial::States,
        key::SMOOTHING => Dial::Smoothing,
        key::ASSUMED_GAP => Dial::AssumedGap,
        name => Dial::Letter(
            sliders::letter(name)
                .ok_or("it must be a letter of the table, n, k, smoothing, gamma0 or none")?,
        ),
    }))
}

fn written_dial(dial: Option<Dial>) -> String {
    dial.map_or(NO_DIAL.into(), |dial| text::encoded(&dial.key()))
}

fn read_focus(value: &str) -> Result<Option<EstimatorKind>, String> {
    read_kind(value, &EstimatorKind::ALL).map(Some)
}

fn written_focus(focus: Option<EstimatorKind>) -> &'static str {
    focus.map_or("", EstimatorKind::key)
}

fn read_searchable(value: &str) -> Result<EstimatorKind, String> {
    read_kind(value, &EstimatorKind::searchable())
}

fn read_states(value: &str) -> Result<usize, String> {
    let limits = format!("2 and {MAX_SEARCH_STATES} states");
    text::whole_in(value, 2..=MAX_SEARCH_STATES as u64, &limits).map(|states| states as usize)
}
