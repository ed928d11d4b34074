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

    pub fn is_embedded(&self) -> bool {
        !self.presentation.parts.is_empty()
    }

    pub fn shows_slides(&self) -> bool {
        match self.is_embedded() {
            true => self.presentation.parts.contains(&Part::Slides),
            false => self.view == View::Lecture,
        }
    }

    /// This scenario after `earlier`. Unless it names a slide itself, the Lecture view stays at the
    /// deck and the slide where it was left.
    pub(super) fn keeping_place_of(&self, earlier: &Self) -> Self {
        let mut next = self.clone();
        if self.view != View::Lecture {
            next.presentation
                .deck
                .clone_from(&earlier.presentation.deck);
            next.presentation.slide = earlier.presentation.slide;
        }
        next
    }

    /// This scenario as a detour from `earlier`, whose other views keep their settings.
    pub(super) fn visited_from(&self, earlier: &Self) -> Self {
        let mut next = self.keeping_place_of(earlier);
        next.presentation.parts.clear();
        next.fit = earlier.fit;
        if self.view != View::Minimax {
            next.minimax = earlier.minimax.clone();
        }
        next
    }

    /// The same scenario, showing only `parts`, or the whole page if there are none.
    pub fn showing(&self, parts: Vec<Part>) -> Self {
        let mut shown = self.clone();
        shown.presentation.parts = parts;
        shown
    }
}
