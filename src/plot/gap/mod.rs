//! The figures of the view "The gap", each with a sentence computed from its numbers.

mod contest;
mod growth;
pub mod links;
mod verdict;

pub use contest::contest_chart;
pub use growth::{growth_chart, growth_verdict};
pub use verdict::{Verdict, contest_verdict};

use super::number::{count, setting};
use crate::job::gap::{Along, ContestRequest};
use crate::scenario::Scenario;

const SCALED_RISK: &str = "n × risk (nats)";

/// The settings behind the figure on show, for the foot of a saved picture.
pub(super) fn caption(scenario: &Scenario) -> Vec<String> {
    let Some(request) = ContestRequest::of(scenario) else {
        let prior = "Floor: the prior (50), widened, in the chain (44)";
        return vec![format!("{prior},  n = {}", count(scenario.n))];
    };
    let [enter, leave] = request.prior.formulas(&request.rates);
    let held = match request.along {
        Along::Length { promised_gap: None } => "no promised gap".into(),
        Along::Length {
            promised_gap: Some(gap),
        } => format!("promised gap γ₀ = {}", setting(gap)),
        Along::InverseGap { n } => format!("n = {}", count(n)),
    };
    vec![
        format!("Floor: the Bayes risk of chains that enter at {enter} and leave at {leave}"),
        format!("Ceiling: the hybrid’s exact risk on the worst chain found,  {held}"),
    ]
}
