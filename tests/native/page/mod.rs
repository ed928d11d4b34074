//! Scenarios, links, jobs and figures: the page without a browser.

mod data;
mod designing;
mod estimators;
mod figures;
mod hints;
mod history;
mod jobs;
mod links;
mod listed;
mod minimax;
mod numbers;
mod saving;
mod studies;

use markov_risk_lab::job::Setup;
use markov_risk_lab::job::explore::AtLength;
use markov_risk_lab::scenario::Scenario;

fn at_length(link: &str) -> AtLength {
    let scenario = Scenario::from_link(link);
    let setup = Setup::of(&scenario).unwrap_or_else(|| panic!("{link}: {:?}", scenario.faults));
    AtLength {
        setup,
        n: scenario.n,
    }
}
