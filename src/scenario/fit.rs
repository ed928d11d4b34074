//! What is set in the view "Your data". The data itself is no part of a scenario.

use serde::{Deserialize, Serialize};

use super::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FitSettings {
    /// Data with too many states for this order is fitted at the highest that it allows.
    pub order: usize,
    pub rule: FitRule,
}

impl FitSettings {
    pub const DEFAULT: Self = Self {
        order: 1,
        rule: FitRule::Frequencies,
    };
}

/// How counts become probabilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FitRule {
    Frequencies,
    AddOne,
}

impl Named for FitRule {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Frequencies, "frequencies", "frequencies"),
        (Self::AddOne, "add-one", "add-one"),
    ];
}
