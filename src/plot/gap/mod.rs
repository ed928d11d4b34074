//! The figures of the view "The gap", each with a sentence computed from its numbers.

mod contest;
mod growth;
pub mod links;
mod verdict;

pub use contest::contest_chart;
pub use growth::{growth_chart, growth_verdict};
pub use verdict::{Verdict, contest_verdict};
