//! The keys that say what is run on the chain, and how its risk is drawn.

use itertools::Itertools;
use markov_risk::chain::decimal;
use markov_risk::estimator::{EstimatorKind, Parameter, Smoothing};

use super::{Key, text};
use crate::scenario::{Axes, Dial, Named, Scenario};

pub const ESTIMATORS: &str = "estimators";
pub const SMOOTHING: &str = Dial::SMOOTHING_KEY;
pub const ASSUMED_GAP: &str = Dial::ASSUMED_GAP_KEY;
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
        read: read_smoothing,
        write: written_smoothing,
    },
    Key {
        name: ASSUMED_GAP,
        read: read_assumed_gap,
        write: |scenario| scenario.assumed_gap.map(decimal),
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

fn read_smoothing(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    if let Ok(number) = text::number(value) {
        return scenario.set(Dial::Smoothing, number);
    }
    scenario.smoothing =
        Smoothing::formula(&text::decoded(value)).map_err(|error| error.to_string())?;
    Ok(())
}

fn written_smoothing(scenario: &Scenario) -> Option<String> {
    let is_read = (scenario.estimators.iter()).any(|kind| kind.reads(Parameter::Smoothing));
    (is_read || scenario.smoothing != Smoothing::default()).then(|| match &scenario.smoothing {
        Smoothing::Constant(value) => decimal(*value),
        Smoothing::Formula(formula) => text::encoded(formula),
    })
}

/// A gap of 0 assumes nothing.
fn read_assumed_gap(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let gap = match value.trim() {
        "" | "none" => 0.0,
        _ => text::number(value)?,
    };
    scenario.set(Dial::AssumedGap, gap)
}
