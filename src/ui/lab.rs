//! The scenario, the way to change it and the screen, as every component sees them.

use std::rc::Rc;

use yew::prelude::*;

use super::hooks::{always, use_handler};
use super::shell::{Display, Undoing};
use crate::scenario::{Dial, Edit, Scenario};

#[derive(Clone, PartialEq)]
pub struct Lab {
    pub scenario: Rc<Scenario>,
    pub edit: Callback<Edit>,
    /// True from a drag's first change until the pointer lifts.
    pub is_dragging: bool,
    pub undoing: Rc<Undoing>,
    pub display: Rc<Display>,
}

impl Lab {
    /// A handler that makes the same edit whatever the event.
    pub fn on<Event>(&self, edit: Edit) -> Callback<Event> {
        always(&self.edit, edit)
    }

    /// Makes the edit, or gives the cause to a control that shows it itself.
    pub fn try_edit(&self, edit: Edit) -> Result<(), String> {
        self.scenario.edited(&edit).map(|_| self.edit.emit(edit))
    }

    pub fn open_link(&self, link: &str) {
        self.edit
            .emit(Edit::Load(Rc::new(Scenario::from_link(link))));
    }

    /// A handler that gives a key of the link the value it receives.
    pub fn setter(&self, key: impl ToString) -> Callback<String> {
        let key = key.to_string();
        self.edit.reform(move |value| Edit::set(&key, value))
    }
}

#[hook]
pub fn use_lab() -> Lab {
    use_context().expect("the shell provides the lab")
}

/// A handler that moves a slider to the value under the pointer.
#[hook]
pub fn use_dial(dial: Dial) -> Callback<f64> {
    let lab = use_lab();
    let range = dial.range(&lab.scenario);
    use_handler((lab.edit, dial, range), |value, (edit, dial, range)| {
        edit.emit(Edit::set(dial.key(), dial.snapped(*range, value)))
    })
}

/// The value from before the drag in progress, so that an axis holds still under the hand.
#[hook]
pub fn use_held<T: Clone + 'static>(value: Option<T>) -> Option<T> {
    let is_dragging = use_lab().is_dragging;
    let held = use_mut_ref(|| None);
    let mut held = held.borrow_mut();
    if !is_dragging || held.is_none() {
        *held = value;
    }
    held.clone()
}
