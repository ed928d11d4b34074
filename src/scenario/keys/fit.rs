//! The keys of the view "Your data".

use markov_risk::fit::MAX_ORDER;

use super::{Key, text};
use crate::scenario::{FitSettings, Named};

pub const FIT_ORDER: &str = "fit-order";
pub const FIT_RULE: &str = "fit";

pub(super) const KEYS: &[Key] = &[
    Key {
        name: FIT_ORDER,
        read: |scenario, value| {
            text::whole_in(value, 0..=MAX_ORDER as u64, &format!("0 and {MAX_ORDER}"))
                .map(|order| scenario.fit.order = order as usize)
        },
        write: |scenario| {
            let order = scenario.fit.order;
            (order != FitSettings::DEFAULT.order).then(|| order.to_string())
        },
    },
    Key {
        name: FIT_RULE,
        read: |scenario, value| text::choice(value).map(|rule| scenario.fit.rule = rule),
        write: |scenario| {
            let rule = scenario.fit.rule;
            (rule != FitSettings::DEFAULT.rule).then(|| rule.key().into())
        },
    },
];
