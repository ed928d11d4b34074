//! The keys of slides and embedded pages.

use itertools::Itertools;

use super::{Key, sliders, text};
use crate::scenario::{MAX_DECK_BYTES, Part, Presentation, Scenario, View};

pub const SHOW: &str = "show";
pub const SLIDE: &str = "slide";
pub const DECK: &str = "deck";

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

fn read_deck(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let deck = text::decoded(value);
    if deck.len() > MAX_DECK_BYTES {
        return Err("the limit is 100 kB".into());
    }
    scenario.presentation.deck = (!deck.is_empty()).then(|| deck.into());
    Ok(())
}
