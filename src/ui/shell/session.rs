//! The one reducer: edits, undo and redo, and whether a drag is in progress.

use std::rc::Rc;

use yew::Reducible;

use super::address;
use crate::scenario::{Edit, History, Scenario};

pub enum Action {
    Edit(Edit),
    /// The user changed the address, or went Back or Forward.
    FollowAddress,
    Undo,
    Redo,
    Press,
    Release,
    /// A control has finished a change: a box was left, or a key has moved a slider.
    Settle,
}

#[derive(Clone)]
pub struct Session {
    pub history: History,
    /// Why the last edit was refused.
    pub refusal: Option<String>,
    is_pressed: bool,
}

impl Session {
    pub fn from_address() -> Self {
        Self {
            history: History::new(address::read()),
            refusal: None,
            is_pressed: false,
        }
    }

    pub fn scenario(&self) -> &Rc<Scenario> {
        self.history.present()
    }

    pub fn is_dragging(&self) -> bool {
        self.is_pressed && self.history.is_in_gesture()
    }
}

impl Reducible for Session {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self::clone(&self);
        let is_navigation = matches!(&action, Action::Edit(edit) if edit.is_navigation());
        match action {
            Action::Edit(edit) => next.refusal = next.history.apply(edit).err(),
            Action::FollowAddress => {
                next.refusal = next
                    .history
                    .apply(Edit::Load(Rc::new(address::read())))
                    .err();
                return Rc::new(next);
            }
            Action::Undo => next.history.undo(),
            Action::Redo => next.history.redo(),
            Action::Press => next.is_pressed = true,
            Action::Release => {
                next.is_pressed = false;
                next.history.end_gesture();
            }
            Action::Settle => next.history.end_gesture(),
        }
        if !Rc::ptr_eq(next.scenario(), self.scenario()) {
            address::write(next.scenario().clone(), is_navigation);
        }
        Rc::new(next)
    }
}
