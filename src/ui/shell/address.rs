//! Keeps the address bar and the scenario in step.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

use crate::scenario::{MAX_LINK_BYTES, Scenario};
use crate::ui::browser::window;

/// Browsers throttle changes of address, so it is written once the user pauses.
const PAUSE_MS: u32 = 250;

thread_local! {
    static UNSAVED: RefCell<Option<(Rc<Scenario>, Timeout)>> = const { RefCell::new(None) };
}

pub fn read() -> Scenario {
    UNSAVED.take();
    Scenario::from_link(&window().location().hash().unwrap_or_default())
}

/// A navigation gets its own entry in the browser's history; any other change replaces the last.
pub fn write(scenario: Rc<Scenario>, is_navigation: bool) {
    if is_navigation {
        write_unsaved();
        show(&scenario, true);
    } else {
        UNSAVED.set(Some((scenario, Timeout::new(PAUSE_MS, write_unsaved))));
    }
}

pub fn write_unsaved() {
    UNSAVED
        .take()
        .inspect(|(scenario, _)| show(scenario, false));
}

fn show(scenario: &Scenario, as_new_entry: bool) {
    let link = Some(scenario.to_link()).filter(|link| link.len() <= MAX_LINK_BYTES);
    let url = format!("#{}", link.unwrap_or_default());
    // A browser that refuses is throttling us, and the next change will try again.
    let _ = window().history().and_then(|history| match as_new_entry {
        true => history.push_state_with_url(&JsValue::NULL, "", Some(&url)),
        false => history.replace_state_with_url(&JsValue::NULL, "", Some(&url)),
    });
}
