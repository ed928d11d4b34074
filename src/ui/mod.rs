//! The page: Yew components that lay out results, and the workers that compute them.
//!
//! Each module uses only those before it: `browser`, `hooks`, `context`, `workers`, `widgets`,
//! `open`, `panels`, `views`, `shell`.

mod browser;
mod context;
mod hooks;
mod open;
mod panels;
mod shell;
mod views;
mod widgets;
mod workers;

/// The page and its workers run one module.
pub fn start() {
    match web_sys::window() {
        Some(_) => shell::start_page(),
        None => workers::start_worker(),
    }
}
