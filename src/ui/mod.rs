//! The page: Yew components that lay out results, and the workers that compute them.

mod browser;
mod busy;
mod data;
mod design;
mod explore;
mod export;
mod gap;
mod hooks;
mod lab;
mod lecture;
mod mount;
mod open;
mod parts;
mod share;
mod shell;
mod studies;
mod widgets;
mod workers;

/// The page and its workers run one module.
pub fn start() {
    match web_sys::window() {
        Some(_) => shell::start_page(),
        None => workers::start_worker(),
    }
}
