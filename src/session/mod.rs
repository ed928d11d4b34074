//! The page's one state, and the actions that change it.

mod history;

use std::rc::Rc;

pub use history::History;

use crate::deck::{Deck, LECTURE};
use crate::scenario::{Edit, Scenario};

pub enum Action {
    Edit(Edit),
    /// An edit from the figure of the slide on show.
    EditFigure(Edit),
    ResetFigure,
    Undo,
    Redo,
    Press,
    Release,
    /// The browser has taken the press for a scroll.
    Cancel,
    /// A control has finished a change: a box was left, or a key has moved a slider.
    Settle,
}

/// The deck on show.
#[derive(Clone)]
pub struct Lecture {
    pub deck: Rc<Result<Deck, String>>,
    /// The slide's figure has a scenario of its own, which never disturbs the user's.
    figure: Option<History>,
    /// How often the slide has been put back as written.
    pub resets: u32,
}

impl Lecture {
    fn at(slide: usize, deck: Rc<Result<Deck, String>>) -> Self {
        let slide = deck
            .as_ref()
            .as_ref()
            .ok()
            .and_then(|deck| deck.slides.get(slide));
        let figure = slide.and_then(|slide| slide.figure.as_ref());
        Self {
            figure: figure.map(|figure| History::new(Scenario::clone(&figure.scenario))),
            deck,
            resets: 0,
        }
    }
}

#[derive(Clone)]
pub struct Session {
    page: History,
    lecture: Option<Lecture>,
    refusal: Option<String>,
    is_pressed: bool,
    has_edited_in_press: bool,
}

impl Session {
    pub fn new(scenario: Scenario) -> Self {
        let mut session = Self {
            page: History::new(scenario),
            lecture: None,
            refusal: None,
            is_pressed: false,
            has_edited_in_press: false,
        };
        session.follow_slide(&Scenario::default());
        session
    }

    pub fn scenario(&self) -> &Rc<Scenario> {
        self.page.present()
    }

    pub fn lecture(&self) -> Option<&Lecture> {
        self.lecture.as_ref()
    }

    /// The scenario of the figure on the slide on show.
    pub fn figure(&self) -> Option<&Rc<Scenario>> {
        self.history()
            .filter(|_| self.lecture.is_some())
            .map(History::present)
    }

    /// The user's own chain, while another has its place.
    pub fn set_aside(&self) -> Option<&Rc<Scenario>> {
        self.page.set_aside()
    }

    /// Why the last edit was refused.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// The edits that Undo takes back. On a slide they are its figure's, if it has one.
    pub fn history(&self) -> Option<&History> {
        match &self.lecture {
            Some(lecture) => lecture.figure.as_ref(),
            None => Some(&self.page),
        }
    }

    fn history_mut(&mut self) -> Option<&mut History> {
        match &mut self.lecture {
            Some(lecture) => lecture.figure.as_mut(),
            None => Some(&mut self.page),
        }
    }

    /// True from a drag's first change until the pointer lifts.
    pub fn is_dragging(&self) -> bool {
        self.has_edited_in_press && self.history().is_some_and(History::is_in_gesture)
    }

    pub fn act(&mut self, action: Action) {
        let before = self.scenario().clone();
        if matches!(action, Action::Edit(_) | Action::EditFigure(_)) {
            self.has_edited_in_press = self.is_pressed;
        }
        match action {
            Action::Edit(edit) => self.refusal = self.page.apply(edit).err(),
            Action::EditFigure(edit) => {
                let figure = self
                    .lecture
                    .as_mut()
                    .and_then(|lecture| lecture.figure.as_mut());
                self.refusal = figure.and_then(|figure| figure.apply(edit).err());
            }
            Action::ResetFigure => {
                self.refusal = None;
                self.lecture = self.lecture.take().map(|lecture| Lecture {
                    resets: lecture.resets + 1,
                    ..Lecture::at(before.presentation.slide, lecture.deck)
                });
            }
            Action::Undo => self.history_mut().into_iter().for_each(History::undo),
            Action::Redo => self.history_mut().into_iter().for_each(History::redo),
            Action::Press => self.is_pressed = true,
            Action::Cancel => {
                if self.is_dragging() {
                    self.history_mut()
                        .into_iter()
                        .for_each(History::cancel_gesture);
                }
                self.act(Action::Release);
            }
            Action::Release => {
                (self.is_pressed, self.has_edited_in_press) = (false, false);
                self.act(Action::Settle);
            }
            Action::Settle => self
                .history_mut()
                .into_iter()
                .for_each(History::end_gesture),
        }
        self.follow_slide(&before);
    }

    /// Reads the deck and sets up its slide's figure, as far as they differ from those of `before`.
    fn follow_slide(&mut self, before: &Scenario) {
        let scenario = self.page.present();
        let (now, then) = (&scenario.presentation, &before.presentation);
        self.lecture = match self.lecture.take().filter(|_| now.deck == then.deck) {
            _ if !scenario.shows_slides() => None,
            Some(lecture) if now.slide == then.slide => Some(lecture),
            Some(lecture) => Some(Lecture::at(now.slide, lecture.deck)),
            None => {
                let deck = Deck::read(now.deck.as_deref().unwrap_or(LECTURE));
                Some(Lecture::at(now.slide, Rc::new(deck)))
            }
        };
    }
}
