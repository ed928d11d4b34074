//! The keys that say what is run on the chain, and how its risk is drawn.

use itertools::Itertools;

use super::{Key, text};
use crate::estimator::EstimatorKind;
use crate::scenario::{Axes, Named, Scenario};

pub const ESTIMATORS: &str = "estimators";
pub const SMOOTHING: &str = "smoothing";
pub const PROMISED_GAP: &str = "gamma0";
pub const SEED: &str = "seed";
pub const AXES: &str = "axes";

pub(super) const KEYS: &[Key] = &[
    Key {
        name: ESTIMATORS,
        read: read_estimators,
        write: |scenario| Some(scenario.estimators.iter().map(|kind| kind.key()).join(",")),
    },
    Key {
        name: SMOOTHING,
        read: |scenario, value| {
            text::number_in(value, 1e-3..=100.0, "0.001 and 100").map(|c| scenario.smoothing = c)
        },
        write: |scenario| {
            let matters = scenario.estimators.contains(&EstimatorKind::AddC)
                || scenario.smoothing != Scenario::default().smoothing;
            matters.then(|| text::written(scenario.smoothing))
        },
    },
    Key {
        name: PROMISED_GAP,
        read: read_promised_gap,
        write: |scenario| scenario.promised_gap.map(text::written),
    },
    Key {
        name: SEED,
        read: |scenario, value| {
            let seed = text::decoded(value).trim().parse();
            seed.map(|seed| scenario.seed = seed)
                .map_err(|_| "it must be a whole number from 0 to 2⁶⁴ − 1".into())
        },
        write: |scenario| Some(scenario.seed.to_string()),
    },
    Key {
        name: AXES,
        read: |scenario, value| text::choice(value).map(|axes| scenario.axes = axes),
        write: |scenario| (scenario.axes != Axes::Scaled).then(|| scenario.axes.key().into()),
    },
];

fn read_estimators(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let choices = EstimatorKind::ALL.map(|kind| (kind, kind.key()));
    let names = text::list(value)
        .into_iter()
        .filter(|name| !name.is_empty());
    let kinds: Vec<_> = names
        .map(|name| text::one_of(&name, choices.into_iter()))
        .try_collect()?;
    scenario.estimators = kinds.into_iter().sorted().dedup().collect();
    Ok(())
}

/// A promise of 0 is no promise.
fn read_promised_gap(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let gap = match value.trim() {
        "" | "none" => 0.0,
        _ => text::number_in(value, 0.0..=1.0, "0 and 1")?,
    };
    scenario.promised_gap = (gap > 0.0).then_some(gap);
    Ok(())
}
