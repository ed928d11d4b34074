//! The keys of a link. Each is named once, with how it is read and how it is written.

mod board;
mod chain;
mod estimators;
mod fit;
mod minimax;
mod presentation;
mod sliders;
mod study;
pub(super) mod text;

use markov_io::wording::quoted;
pub(super) use presentation::{hidden_place, is_deck_cut};

use super::{Named, Scenario};

/// The names of the keys, which also name the controls that set them.
pub mod key {
    pub use super::board::{PICTURE, POSITIONS};
    pub use super::chain::{CHAIN, LENGTH, MATRIX, NAMES, START, STATES, of_start};
    pub use super::estimators::{ASSUMED_GAP, AXES, ESTIMATORS, SEED, SMOOTHING};
    pub use super::fit::{FIT_ORDER, FIT_RULE};
    pub use super::minimax::{BOUNDS, ENTER, FIGURE, LEAVE};
    pub use super::presentation::{DECK, SHOW, SLIDE};
    pub use super::sliders::range_of;
    pub use super::study::{
        COMPRESSION, FOCUS, NO_DIAL, SPECTRUM, SWEEP, SWEEP_AXIS, SWEEP_BY, TAB, WHY, WORST_FOR,
        WORST_START, WORST_STATES,
    };

    pub const VIEW: &str = "view";
}

struct Key {
    name: &'static str,
    /// Takes the value as it stands in the link. An error says what the value must be.
    read: fn(&mut Scenario, &str) -> Result<(), String>,
    /// `None` leaves the key out.
    write: fn(&Scenario) -> Option<String>,
}

const VIEW: Key = Key {
    name: key::VIEW,
    read: |scenario, value| text::choice(value).map(|view| scenario.view = view),
    write: |scenario| Some(scenario.view.key().into()),
};

/// In the order of reading: a chain sets defaults that later keys override. Sliders come last.
const TABLE: &[&[Key]] = &[
    &[VIEW],
    chain::KEYS,
    board::KEYS,
    estimators::KEYS,
    minimax::KEYS,
    fit::KEYS,
    study::KEYS,
    presentation::KEYS,
];

fn all() -> impl Iterator<Item = &'static Key> {
    TABLE.iter().copied().flatten()
}

fn rank(name: &str) -> usize {
    all()
        .position(|key| key.name == name)
        .unwrap_or_else(|| all().count() + sliders::rank(name))
}

/// Keys are read in the table's order, whatever their order in a link or a file. The values of one
/// key end up side by side.
pub(super) fn sort_for_reading(pairs: &mut [(String, String)]) {
    pairs.sort_by_cached_key(|(name, _)| (rank(name), name.clone()));
}

pub(super) fn set(scenario: &mut Scenario, name: &str, value: &str) -> Result<(), String> {
    let outcome = match all().find(|key| key.name == name) {
        Some(key) => (key.read)(scenario, value),
        None => sliders::read(scenario, name, value)
            .ok_or_else(|| format!("{} is not a key that this page knows.", quoted(name)))?,
    };
    outcome.map_err(|rule| format!("{name} is {}, but {rule}.", quoted(&text::decoded(value))))
}

pub(super) fn pairs(scenario: &Scenario) -> Vec<(String, String)> {
    let fixed = all().filter_map(|key| Some((key.name.to_owned(), (key.write)(scenario)?)));
    let mut pairs: Vec<_> = fixed.collect();
    pairs.extend(sliders::pairs(scenario));
    pairs
}
