//! The scenario, the way to change it and the screen, as every component sees them.

use std::rc::Rc;

use yew::prelude::*;

use super::display::Display;
use crate::scenario::{Dial, Edit, Scenario};
use crate::ui::hooks::always;

#[derive(Clone, PartialEq)]
pub struct Lab {
    pub scenario: Rc<Scenario>,
    pub edit: Callback<Edit>,
    /// True from a drag's first change until the pointer lifts.
    pub is_dragging: bool,
    pub display: Display,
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

    /// Opens a chain that a figure offers. An assumed gap goes along, unless the link has its own.
    pub fn open_link(&self, link: &str) {
        let mut opened = Scenario::from_link(link);
        opened.assumed_gap = opened.assumed_gap.or(self.scenario.assumed_gap);
        self.edit.emit(Edit::Visit(Rc::new(opened)));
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
    use_callback((lab.edit, dial, range), |value, (edit, dial, range)| {
        edit.emit(Edit::Turn(*dial, dial.snapped(*range, value)))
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
