//! Rules that guess the law of the next state from one trajectory.

mod kind;

pub use kind::EstimatorKind;
use serde::{Deserialize, Serialize};

/// An estimator with its parameters set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Estimator {
    /// (N_ij + c) / (N_i + kc), with c > 0.
    AddC(f64),
    /// The mean of add-one over all suffixes, (6).
    Cesaro,
    /// Add-half, except on paths that changed state once, (55).
    Hybrid { promised_gap: Option<f64> },
    /// N_ij / N_i.
    Empirical,
}

impl Estimator {
    pub const ADD_ONE: Self = Self::AddC(1.0);
    pub const ADD_HALF: Self = Self::AddC(0.5);

    /// Why this rule does not apply to chains of this size, if it does not.
    pub fn objection(self, states: usize, order: usize) -> Option<&'static str> {
        match self {
            Self::Hybrid { .. } if states != 2 => Some("needs exactly two states"),
            Self::Hybrid { .. } if order != 1 => Some("needs a chain of order 1"),
            _ => None,
        }
    }
}
