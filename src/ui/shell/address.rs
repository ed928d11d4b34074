//! Keeps the address bar, and the browser's history behind it, in step with the scenario.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{NavigationType, PerformanceNavigationTiming, Storage};

use crate::scenario::{Address, Scenario};
use crate::ui::browser::window;

/// Browsers throttle changes of address, so it is written once the user pauses.
const PAUSE_MS: u32 = 250;
/// A reload fetches the address as it stood, so an edit that it lacks waits under these keys.
const LAST_LINK: &str = "markov-risk-lab:link";
const LAST_HIDDEN: &str = "markov-risk-lab:hidden";

thread_local! {
    static UNWRITTEN: RefCell<Option<(Rc<Scenario>, Timeout)>> = const { RefCell::new(None) };
}

pub fn read() -> Scenario {
    UNWRITTEN.take();
    let state = window().history().and_then(|history| history.state());
    Scenario::from_address(&Address {
        link: window().location().hash().unwrap_or_default(),
        hidden: state
            .ok()
            .and_then(|state| state.as_string())
            .unwrap_or_default(),
    })
}

/// As [`read`], but with an edit that came just before a reload.
pub fn read_at_start() -> Scenario {
    let take = |key| {
        let storage = tab_storage()?;
        let value = storage.get_item(key).ok()?;
        storage.remove_item(key).ok().and(value)
    };
    let Some((link, hidden)) = take(LAST_LINK)
        .zip(take(LAST_HIDDEN))
        .filter(|_| is_reload())
    else {
        return read();
    };
    let scenario = Scenario::from_address(&Address { link, hidden });
    show(&scenario, false);
    scenario
}

/// A navigation gets its own entry in the browser's history; any other change replaces the last.
pub fn write(scenario: Rc<Scenario>, is_navigation: bool) {
    // A frame shares the history of its host page, which is not ours to add to.
    let is_framed = window().top().ok().flatten() != Some(window());
    if is_navigation && !is_framed {
        write_now();
        show(&scenario, true);
    } else {
        UNWRITTEN.set(Some((scenario, Timeout::new(PAUSE_MS, write_now))));
    }
}

pub fn write_now() {
    if let Some((scenario, _)) = UNWRITTEN.take() {
        show(&scenario, false);
    }
}

/// Adds what a link cannot hold to an entry that the user has reached, and leaves its link as typed.
pub fn write_hidden(scenario: &Scenario) {
    let hidden = scenario.to_address().hidden;
    window()
        .history()
        .and_then(|history| history.replace_state(&hidden.into(), ""))
        .ok();
}

pub fn keep_for_reload() {
    if let (Some((scenario, _)), Some(storage)) = (UNWRITTEN.take(), tab_storage()) {
        let Address { link, hidden } = scenario.to_address();
        storage
            .set_item(LAST_HIDDEN, &hidden)
            .and_then(|()| storage.set_item(LAST_LINK, &link))
            .ok();
        show(&scenario, false);
    }
}

fn tab_storage() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

fn is_reload() -> bool {
    let entry = window()
        .performance()
        .map(|timings| timings.get_entries_by_type("navigation").get(0));
    let entry = entry.and_then(|entry| entry.dyn_into::<PerformanceNavigationTiming>().ok());
    entry.is_some_and(|entry| entry.type_() == NavigationType::Reload)
}

fn show(scenario: &Scenario, as_new_entry: bool) {
    let Address { link, hidden } = scenario.to_address();
    let (state, url) = (hidden.into(), format!("#{link}"));
    // A browser that refuses is throttling us, and the next change will try again.
    let _ = window().history().and_then(|history| match as_new_entry {
        true => history.push_state_with_url(&state, "", Some(&url)),
        false => history.replace_state_with_url(&state, "", Some(&url)),
    });
}
