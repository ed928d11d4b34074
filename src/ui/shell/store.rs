//! The session as Yew's state: the page's events become its actions, and the address follows it.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::address;
use crate::scenario::Edit;
use crate::session::{Action, Session};
use crate::ui::browser::{TEXT_BOX, document, is_within, window};
use crate::ui::context::{SessionHandle, use_settings};
use crate::ui::hooks::use_listener;

struct Store(Rc<Session>);

enum Message {
    Act(Action),
    /// The user changed the address, or went Back or Forward.
    FollowAddress,
}

impl Reducible for Store {
    type Action = Message;

    fn reduce(self: Rc<Self>, message: Message) -> Rc<Self> {
        let mut next = Session::clone(&self.0);
        match message {
            Message::FollowAddress => {
                next.act(Action::Edit(Edit::Load(Rc::new(address::read()))));
                address::write_hidden(next.scenario());
            }
            Message::Act(action) => {
                let is_navigation = matches!(&action, Action::Edit(edit) if edit.is_navigation());
                next.act(action);
                if !Rc::ptr_eq(next.scenario(), self.0.scenario()) {
                    address::write(next.scenario().clone(), is_navigation);
                }
            }
        }
        Rc::new(Self(Rc::new(next)))
    }
}

/// The browser undoes typing, except in a box that is marked `data-live`: its text is the
/// scenario's own, so the page's undo takes back the typing with it.
fn undo_shortcut(event: &KeyboardEvent) -> Option<Action> {
    let is_typing = is_within(event, TEXT_BOX) && !is_within(event, "[data-live]");
    let action = match (event.key().to_lowercase().as_str(), event.shift_key()) {
        _ if is_typing || !(event.ctrl_key() || event.meta_key()) => return None,
        ("z", false) => Action::Undo,
        ("z", true) | ("y", false) => Action::Redo,
        _ => return None,
    };
    event.prevent_default();
    // A dialog that has no Undo of its own would hide what was taken back.
    (!is_within(event, "dialog:not(:has(.undo))")).then_some(action)
}

fn action_of(event: &Event) -> Option<Action> {
    Some(match event.type_().as_str() {
        "pointerdown" => Action::Press,
        "pointerup" => Action::Release,
        "pointercancel" => Action::Cancel,
        "change" => Action::Settle,
        _ => undo_shortcut(event.dyn_ref()?)?,
    })
}

#[hook]
pub fn use_store() -> SessionHandle {
    let (store, send) = use_settings(|| Store(Rc::new(Session::new(address::read_at_start()))));
    let dispatch = use_callback(send.clone(), |action, send| send.emit(Message::Act(action)));
    let act = dispatch.clone();
    let on_input = move |event| {
        action_of(&event)
            .into_iter()
            .for_each(|action| act.emit(action))
    };
    let inputs = &[
        "pointerdown",
        "pointerup",
        "pointercancel",
        "change",
        "keydown",
    ];
    use_listener(&document(), inputs, on_input.into());
    use_listener(
        &window(),
        &["popstate"],
        send.reform(|_| Message::FollowAddress),
    );
    use_listener(
        &window(),
        &["pagehide"],
        (|_| address::keep_for_reload()).into(),
    );
    SessionHandle {
        session: store.0.clone(),
        dispatch,
    }
}
