//! The settings behind a figure, in words, for the foot of a saved picture.

use itertools::Itertools;

use super::number::{count, setting};
use crate::chain::Start;
use crate::estimator::EstimatorKind;
use crate::scenario::Scenario;

pub fn caption(scenario: &Scenario) -> Vec<String> {
    let title = scenario
        .gallery_entry()
        .map_or("Chain", |entry| entry.title);
    let rows = scenario
        .table
        .cells
        .iter()
        .map(|row| row.join(", "))
        .join(";  ");
    let mut settings = vec![format!("n = {}", count(scenario.n))];
    settings.extend(
        scenario
            .sliders()
            .iter()
            .map(|&(letter, value)| format!("{letter} = {}", setting(value))),
    );
    if scenario.estimators.contains(&EstimatorKind::AddC) {
        settings.push(format!("add-c with c = {}", setting(scenario.smoothing)));
    }
    settings.extend(
        scenario
            .promised_gap
            .map(|gap| format!("promised gap γ₀ = {}", setting(gap))),
    );
    settings.push(match scenario.start {
        Start::Stationary => "stationary start".into(),
        Start::Fixed(row) => format!("start in {}", scenario.table.context_name(row)),
    });
    settings.push(format!("seed {}", scenario.seed));
    vec![format!("{title}:  {rows}"), settings.join(",  ")]
}
