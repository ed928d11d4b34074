//! `<main aria-busy>`: true from a change of settings until the exact results on show follow it.

use std::cell::Cell;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::ui::browser::element;

/// `<main>` is marked as busy while one of these exists.
struct Busy;

impl Busy {
    fn new() -> Self {
        Self::count(1);
        Self
    }

    fn count(change: i32) {
        thread_local! {
            static BUSY_COMPONENTS: Cell<i32> = const { Cell::new(0) };
        }
        BUSY_COMPONENTS.set(BUSY_COMPONENTS.get() + change);
        // Later, when `<main>` exists and the other components of this render have had their say.
        spawn_local(async {
            let is_busy = BUSY_COMPONENTS.get() > 0;
            element("main").map(|main| main.set_attribute("aria-busy", &is_busy.to_string()));
        });
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        Self::count(-1);
    }
}

/// Marks `<main>` during the render, and not in an effect. Yew may hand the browser a turn between a render and its effects, and the page
/// would look settled with stale numbers on it.
#[hook]
pub fn use_busy(is_busy: bool) {
    use_memo(is_busy, |is_busy| is_busy.then(Busy::new));
    // A page that is never busy, such as the game's slide, must say so too.
    use_effect_with((), |()| Busy::count(0));
}

/// State that results depend on. After a long render Yew puts the next one off, and input can come
/// first. So an action makes the page busy at once, until every component has rendered it.
#[hook]
pub fn use_settings<State: Reducible + 'static>(
    initial: fn() -> State,
) -> (UseReducerHandle<State>, Callback<State::Action>) {
    let (state, unrendered) = (use_reducer(initial), use_memo((), |()| Cell::new(None)));
    // This effect runs once the components within have rendered, and marked themselves as busy.
    let rendering = unrendered.take();
    use_effect(move || drop(rendering));
    let dispatch = use_callback(state.dispatcher(), move |action, dispatcher| {
        dispatcher.dispatch(action);
        unrendered.set(Some(Busy::new()));
    });
    (state, dispatch)
}
