//! The figure of the view "Your data", and the words that its numbers support.

mod race;
mod verdict;

pub use race::RaceFigure;
pub use verdict::{LONG_NATS, nats, race_verdict, total_nats, winners};
