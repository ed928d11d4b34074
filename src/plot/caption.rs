//! The settings behind a figure, in words, for the foot of a saved picture.

use markov_risk::chain::Start;
use markov_risk::estimator::{EstimatorKind, Parameter, Parameters, Smoothing};

use super::number::{count, setting};
use crate::scenario::Scenario;

/// A number with all its digits, or a formula as it was typed.
pub fn smoothing_text(smoothing: &Smoothing) -> String {
    match smoothing {
        Smoothing::Constant(value) => setting(*value),
        Smoothing::Formula(formula) => formula.clone(),
    }
}

/// The values of the parameters that `kinds` read.
pub(super) fn parameter_settings(kinds: &[EstimatorKind], parameters: &Parameters) -> Vec<String> {
    let setting = |parameter| {
        let reader = kinds.iter().find(|kind| kind.reads(parameter))?;
        match parameter {
            Parameter::Smoothing => Some(format!(
                "{} with c = {}",
                reader.label(),
                smoothing_text(&parameters.smoothing)
            )),
            Parameter::AssumedGap => parameters.assumed_gap.map(assumption),
        }
    };
    Parameter::ALL.into_iter().filter_map(setting).collect()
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
    let kinds = scenario.applicable();
    settings.extend(parameter_settings(&kinds, &scenario.parameters(&kinds)));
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
