//! The settings behind a figure, in words, for the foot of a saved picture.

use markov_risk::chain::Start;
use markov_risk::estimator::EstimatorKind;

use super::number::{count, setting};
use crate::scenario::Scenario;

pub(super) fn smoothing(c: f64) -> String {
    format!("add-c with c = {}", setting(c))
}

pub(super) fn assumption(gap: f64) -> String {
    format!("assumed gap γ₀ = {}", setting(gap))
}

pub fn caption(scenario: &Scenario) -> Vec<String> {
    let title = scenario
        .gallery_entry()
        .map_or("Chain", |entry| entry.title);
    let rows: Vec<_> = scenario
        .table
        .cells
        .iter()
        .map(|row| row.join(", "))
        .collect();
    let mut settings = vec![format!("n = {}", count(scenario.n))];
    for (letter, value) in scenario.sliders() {
        settings.push(format!("{letter} = {}", setting(value)));
    }
    if scenario.estimators.contains(&EstimatorKind::AddC) {
        settings.push(smoothing(scenario.smoothing));
    }
    settings.extend(scenario.assumed_gap.map(assumption));
    settings.push(match scenario.start {
        Start::Stationary => "stationary start".into(),
        Start::Fixed(row) => format!("start in {}", scenario.table.context_name(row)),
    });
    settings.push(format!("seed {}", scenario.seed));
    vec![
        format!("{title}:  {}", rows.join(";  ")),
        settings.join(",  "),
    ]
}
