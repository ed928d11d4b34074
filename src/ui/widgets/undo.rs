//! The buttons that take edits back.

use yew::prelude::*;

use super::button::icon_button;
use super::icon::Icon;
use crate::scenario::Edit;
use crate::session::{Action, History};
use crate::ui::context::{SessionHandle, use_session};

#[component]
pub fn UndoButtons() -> Html {
    let SessionHandle { session, dispatch } = use_session();
    let undo = session
        .history()
        .is_some_and(History::can_undo)
        .then(|| dispatch.reform(|_| Action::Undo));
    let redo = session
        .history()
        .is_some_and(History::can_redo)
        .then(|| dispatch.reform(|_| Action::Redo));
    html! {
        <span class="undo">
            if let Some(own) = session.set_aside().cloned() {
                <button class="bring-back" title="Your own chain is set aside, not lost."
                    onclick={dispatch.reform(move |_| Action::Edit(Edit::Load(own.clone())))}>
                    { "Bring my chain back" }
                </button>
            }
            { icon_button(Icon::Undo, "Undo", undo) }
            { icon_button(Icon::Redo, "Redo", redo) }
        </span>
    }
}
