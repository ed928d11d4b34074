//! What each view offers to the rest of the page. A new view is described here, and nowhere else.

use super::{Named, Part, Scenario, View};

/// The chain that a view has on show, which is the one that it exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewSubject {
    /// The scenario's own.
    Chain,
    /// The one fitted to the user's data.
    Fit,
    Nothing,
}

pub struct ViewProfile {
    pub subject: ViewSubject,
    /// The parts that stand for the view where none have been chosen. Without any, it cannot be
    /// embedded.
    pub main_parts: Vec<Part>,
    /// The parts to choose from. Without any, the view cannot become a slide.
    pub offered_parts: Vec<Part>,
    /// What a link to the view holds.
    pub link_note: &'static str,
}

const EVERY_SETTING: &str = "It holds every setting, so others see the same numbers.";

impl Scenario {
    /// The profile of the view on show.
    pub fn profile(&self) -> ViewProfile {
        match self.view {
            View::Explore => ViewProfile {
                subject: ViewSubject::Chain,
                main_parts: vec![self.study.tab.into(), Part::Sliders],
                offered_parts: self.parts_of_the_chain(),
                link_note: EVERY_SETTING,
            },
            View::Minimax => ViewProfile {
                subject: ViewSubject::Nothing,
                main_parts: vec![Part::Minimax, Part::Length],
                offered_parts: vec![Part::Minimax, Part::Length, Part::AssumedGap],
                link_note: EVERY_SETTING,
            },
            View::Lecture => ViewProfile {
                subject: ViewSubject::Nothing,
                main_parts: vec![Part::Slides],
                offered_parts: Vec::new(),
                link_note: match self.presentation.deck {
                    Some(_) => {
                        "It holds your whole deck, answers included, and opens this slide as written. Some mail and chat programs cut a long link: send the deck’s file there."
                    }
                    None => {
                        "It opens this slide as written. To share a figure that you have changed, open it in its own view first."
                    }
                },
            },
            View::Data => ViewProfile {
                subject: ViewSubject::Fit,
                main_parts: Vec::new(),
                offered_parts: Vec::new(),
                link_note: "It opens this view. A file that you opened stays on this computer, and is no part of the link.",
            },
        }
    }

    fn parts_of_the_chain(&self) -> Vec<Part> {
        let applies = |part: &Part| match part {
            Part::Minimax | Part::Slides => false,
            Part::Game => self.table.cells.len() == 2,
            Part::States => self.family_sizes().is_some(),
            _ => true,
        };
        let named = Part::ALL.iter().map(|entry| entry.0).filter(applies);
        named
            .chain(self.table.letters().into_iter().map(Part::Letter))
            .collect()
    }
}
