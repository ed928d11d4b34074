//! The numbers of the view "The gap": lower bounds and upper bounds on the best possible risk.

mod bracket;
mod contest;
mod growth;

pub use bracket::{Bracket, BracketJob, BracketRequest, Conditions, LowerBound, Prior};
pub use contest::{Along, Contest, ContestJob, ContestRequest, Edge, Lead, Sample};
pub use growth::{GrowthJob, GrowthPoint};
