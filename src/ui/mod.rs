//! The page: Yew components that lay out results, and the workers that compute them.

mod browser;
mod explore;
mod gap;
mod lab;
mod lecture;
mod parts;
mod share;
mod shell;
mod studies;
mod widgets;
mod workers;

pub use shell::start_page;
pub use workers::start_worker;
