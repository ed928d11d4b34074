//! Hooks that Yew lacks.

use std::cell::Cell;

use gloo_events::{EventListener, EventListenerOptions};
use web_sys::EventTarget;
use yew::prelude::*;

/// A handler that emits the same value whatever the event.
pub fn always<Event, T: Clone + 'static>(to: &Callback<T>, value: T) -> Callback<Event> {
    to.reform(move |_| value.clone())
}

/// A handler that gives a piece of state the same value whatever the event.
pub fn sets<Event, T: Clone + 'static>(state: &UseStateHandle<T>, value: T) -> Callback<Event> {
    let state = state.setter();
    Callback::from(move |_| state.set(value.clone()))
}

/// An id that no other element of the page has.
#[hook]
pub fn use_id() -> AttrValue {
    thread_local! {
        static ISSUED: Cell<u32> = const { Cell::new(0) };
    }
    let id = use_memo((), |()| {
        AttrValue::from(format!("id-{}", ISSUED.replace(ISSUED.get() + 1)))
    });
    (*id).clone()
}

/// Listens to a target outside the component, for as long as the component lives.
#[hook]
pub fn use_listener(
    target: &EventTarget,
    events: &'static [&'static str],
    handler: Callback<Event>,
) {
    let latest = use_mut_ref(Callback::noop);
    latest.replace(handler);
    use_memo((), |()| {
        let listen = |&name: &&'static str| {
            let (latest, options) = (
                latest.clone(),
                EventListenerOptions::enable_prevent_default(),
            );
            EventListener::new_with_options(target, name, options, move |event| {
                let handler = latest.borrow().clone();
                handler.emit(event.clone());
            })
        };
        Vec::from_iter(events.iter().map(listen))
    });
}
