//! The scenario and the way to change it, as every component sees them.

use std::rc::Rc;

use yew::prelude::*;

use crate::scenario::{Edit, Scenario};

#[derive(Clone, PartialEq)]
pub struct Lab {
    pub scenario: Rc<Scenario>,
    pub edit: Callback<Edit>,
    /// True from a drag's first change until the pointer lifts.
    pub is_dragging: bool,
}

impl Lab {
    /// A handler that makes the same edit whatever the event.
    pub fn on<Event>(&self, edit: Edit) -> Callback<Event> {
        self.edit.reform(move |_| edit.clone())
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
