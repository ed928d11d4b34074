//! The buttons that take edits back.

use std::rc::Rc;

use yew::prelude::*;

use super::session::Action;
use crate::scenario::{Edit, History, Scenario};
use crate::ui::widgets::{Icon, icon_button};

/// What the buttons need of the history.
#[derive(Clone, PartialEq)]
pub struct Undoing {
    can_undo: bool,
    can_redo: bool,
    set_aside: Option<Rc<Scenario>>,
    dispatch: Callback<Action>,
}

impl Undoing {
    pub fn new(history: &History, dispatch: Callback<Action>) -> Self {
        Self {
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            set_aside: history.set_aside().cloned(),
            dispatch,
        }
    }

    pub fn buttons(&self) -> Html {
        let dispatch = &self.dispatch;
        html! {
            <>
                if let Some(own) = self.set_aside.clone() {
                    <button class="bring-back" title="Your own chain is set aside, not lost."
                        onclick={dispatch.reform(move |_| Action::Edit(Edit::Load(own.clone())))}>
                        { "Bring my chain back" }
                    </button>
                }
                { icon_button(Icon::Undo, "Undo", self.can_undo.then(|| dispatch.reform(|_| Action::Undo))) }
                { icon_button(Icon::Redo, "Redo", self.can_redo.then(|| dispatch.reform(|_| Action::Redo))) }
            </>
        }
    }
}
