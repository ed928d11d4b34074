//! The numbers of the view "The gap": floors and ceilings on the best possible risk.

mod bracket;
mod contest;
mod growth;

pub use bracket::{Bracket, BracketJob, BracketRequest, Conditions, Floor, Prior};
pub use contest::{Along, Contest, ContestJob, ContestRequest, Edge, Lead, Sample};
pub use growth::{GrowthJob, GrowthPoint};
