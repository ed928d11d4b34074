//! How the page is presented: as a slide of a deck, or as a few chosen parts.

use std::rc::Rc;

use super::{Part, Scenario, View};

/// Percent-encoding at most triples it, so a deck always fits in a link.
pub const MAX_DECK_BYTES: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    /// If there are any, the page shows these and nothing else.
    pub parts: Vec<Part>,
    /// The text of the user's own deck.
    pub deck: Option<Rc<str>>,
    /// Counted from 0.
    pub slide: usize,
}

impl Scenario {
    pub(super) fn open_deck(&mut self, text: Rc<str>) -> Result<(), String> {
        if text.len() > MAX_DECK_BYTES {
            return Err("This deck is larger than the limit of 100 kB.".into());
        }
        self.view = View::Lecture;
        (self.presentation.deck, self.presentation.slide) = (Some(text), 0);
        Ok(())
    }

    /// The same scenario, showing only `parts`, or the whole page if there are none.
    pub fn showing(&self, parts: Vec<Part>) -> Self {
        let mut shown = self.clone();
        shown.presentation.parts = parts;
        shown
    }
}
