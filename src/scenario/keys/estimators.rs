//! The keys that say what is run on the chain, and how its risk is drawn.

use itertools::Itertools;

use super::{Key, text};
use crate::estimator::EstimatorKind;
use crate::scenario::{Axes, DEFAULT_SMOOTHING, Named, Range, Scenario};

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
            let Range { low, high, .. } = Range::SMOOTHINGS;
            text::number_in(value, low..=high, "0.001 and 100").map(|c| scenario.smoothing = c)
        },
        write: |scenario| {
            let matters = scenario.estimators.contains(&EstimatorKind::AddC)
                || scenario.smoothing != DEFAULT_SMOOTHING;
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

pub(super) fn read_kind(value: &str, kinds: &[EstimatorKind]) -> Result<EstimatorKind, String> {
    let keys = kinds.iter().map(|kind| kind.key()).collect_vec();
    text::position_among(value, &keys).map(|at| kinds[at])
}

fn read_estimators(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let mut named = Vec::new();
    for name in text::list(value).iter().filter(|name| !name.is_empty()) {
        named.push(read_kind(name, &EstimatorKind::ALL)?);
    }
    scenario.estimators = EstimatorKind::ALL.into();
    scenario.estimators.retain(|kind| named.contains(kind));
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
