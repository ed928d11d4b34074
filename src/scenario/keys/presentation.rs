//! The keys of slides and embedded pages.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::{Key, sliders, text};
use crate::scenario::{MAX_DECK_BYTES, Part, Presentation, Scenario, View};

pub const SHOW: &str = "show";
pub const SLIDE: &str = "slide";
pub const DECK: &str = "deck";
const DECK_BYTES: &str = "deck-bytes";

pub(super) const KEYS: &[Key] = &[
    Key {
        name: SHOW,
        read: read_parts,
        write: |scenario| {
            let names = scenario.presentation.parts.iter().map(|part| part.name());
            Some(text::joined(&names.collect_vec())).filter(|names| !names.is_empty())
        },
    },
    Key {
        name: SLIDE,
        read: |scenario, value| {
            text::whole_in(
                value,
                1..=MAX_DECK_BYTES as u64,
                "the first slide, 1, and the last",
            )
            .map(|number| scenario.presentation.slide = number as usize - 1)
        },
        write: |scenario| Some((in_lecture(scenario)?.slide + 1).to_string()),
    },
    // The length comes before the deck, so that a link that has lost its end still holds it.
    Key {
        name: DECK_BYTES,
        read: |_, value| deck_bytes(value).map(drop),
        write: |scenario| Some(in_lecture(scenario)?.deck.as_ref()?.len().to_string()),
    },
    Key {
        name: DECK,
        read: read_deck,
        write: |scenario| in_lecture(scenario)?.deck.as_deref().map(text::encoded),
    },
];

/// A link to another view must not give away a lecturer's deck, with its answers.
fn in_lecture(scenario: &Scenario) -> Option<&Presentation> {
    (scenario.view == View::Lecture).then_some(&scenario.presentation)
}

/// The keys that [`in_lecture`] keeps out of this scenario's link.
pub fn hidden_place(scenario: &Scenario) -> String {
    let Presentation { deck, slide, .. } = &scenario.presentation;
    match in_lecture(scenario) {
        Some(_) => String::new(),
        None => format!(
            "{SLIDE}={}&{DECK}={}",
            slide + 1,
            text::encoded(deck.as_deref().unwrap_or_default())
        ),
    }
}

fn read_parts(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let part = |name: &String| {
        text::choice(name).or_else(|choices| {
            let letter = sliders::letter(name.trim()).map(Part::Letter);
            letter.ok_or_else(|| format!("{choices}, or a letter of the table"))
        })
    };
    let mut parts = Vec::new();
    for name in text::list(value).iter().filter(|name| !name.is_empty()) {
        let part = part(name)?;
        parts.extend((!parts.contains(&part)).then_some(part));
    }
    scenario.presentation.parts = parts;
    Ok(())
}

fn deck_bytes(value: &str) -> Result<u64, String> {
    text::whole_in(value, 0..=MAX_DECK_BYTES as u64, "0 and 100,000")
}

/// Whether a link's deck is shorter than the link says.
pub fn is_deck_cut(pairs: &[(String, String)]) -> bool {
    let value = |key| {
        pairs
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    };
    // A code such as `%20` that is cut in two would count as more bytes than it stood for.
    let deck = value(DECK).map_or("", |deck| match deck.rsplit_once('%') {
        Some((whole, code)) if code.len() < 2 => whole,
        _ => deck,
    });
    let stated = value(DECK_BYTES).and_then(|value| deck_bytes(value).ok());
    stated.is_some_and(|bytes| (percent_decode_str(deck).count() as u64) < bytes)
}

fn read_deck(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let deck = text::decoded(value);
    if deck.len() > MAX_DECK_BYTES {
        return Err("the limit is 100 kB".into());
    }
    scenario.presentation.deck = (!deck.is_empty()).then(|| deck.into());
    Ok(())
}
