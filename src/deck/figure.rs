//! A slide's figure, which a deck gives as a link to this page.

use std::rc::Rc;

use crate::scenario::{Named, Part, Scenario, View, ViewSubject, key};

#[derive(Clone, Debug, PartialEq)]
pub struct LiveFigure {
    /// The words of the link.
    pub label: String,
    pub scenario: Rc<Scenario>,
}

/// Whether an address is one of this page's, wherever the page was when it was copied. Other sites
/// have keys after `#` too, as in a PDF's `#page=3&view=Fit`, so a key's value must be ours as well.
pub(super) fn is_figure(address: &str) -> bool {
    let Some((site, fragment)) = address.split_once('#') else {
        return false;
    };
    let is_ours = |pair: &str| match pair.split_once('=') {
        Some((key::MATRIX, _)) => true,
        Some((key::VIEW | key::SHOW | key::CHAIN, _)) => {
            Scenario::from_link(pair).faults.is_empty()
        }
        _ => false,
    };
    site.is_empty() || fragment.split('&').any(is_ours)
}

impl LiveFigure {
    /// Why the figure would be empty in front of a class, if it would.
    pub(super) fn flaw(&self) -> Option<String> {
        let scenario =
            Some(&self.scenario).filter(|it| it.profile().subject == ViewSubject::Chain)?;
        let evaluated = scenario
            .table
            .parse()
            .and_then(|formulas| formulas.evaluate(scenario.n, &scenario.letters));
        let first = evaluated.err()?.into_iter().next()?.message;
        Some(format!(
            "the figure’s table is not a chain. {}",
            first.trim_end_matches('.')
        ))
    }

    pub(super) fn read(label: String, address: &str) -> Result<Self, String> {
        let mut scenario = Scenario::from_link(address);
        if let Some(fault) = scenario.faults.first() {
            return Err(format!(
                "the figure is wrong. {}",
                fault.trim_end_matches('.')
            ));
        }
        if scenario.presentation.parts.is_empty() {
            if scenario.profile().main_parts.is_empty() {
                scenario.view = View::Explore;
            }
            scenario.presentation.parts = scenario.profile().main_parts;
        }
        let parts = &scenario.presentation.parts;
        if scenario.view == View::Lecture || parts.contains(&Part::Slides) {
            return Err("a figure cannot be a lecture".into());
        }
        let letters = scenario.table.letters();
        let is_unused =
            |part: &&Part| matches!(part, Part::Letter(letter) if !letters.contains(letter));
        if let Some(slider) = parts.iter().find(is_unused) {
            return Err(format!(
                "the figure shows a slider “{}”, but its table has no such letter",
                slider.name()
            ));
        }
        Ok(Self {
            label,
            scenario: Rc::new(scenario),
        })
    }
}

/// A slide in the format of a deck, with words to replace, whose figure is `parts` of the scenario.
pub fn slide_text(scenario: &Scenario, parts: &[Part]) -> String {
    let heading = scenario
        .gallery_entry()
        .filter(|_| scenario.view != View::Minimax);
    format!(
        "## {}\n\nSay here what the figure shows.\n\n[Figure](#{})\n\n> Ask a question here.\n>\n> Its answer stays folded.\n",
        heading.map_or(scenario.view.label(), |entry| entry.title),
        scenario.showing(parts.to_vec()).to_link()
    )
}
