//! Reads observed sequences of states.

mod alphabet;
mod collector;
mod columns;
mod letters;
mod numbering;
mod plan;
mod scan;

pub use scan::Scan;
