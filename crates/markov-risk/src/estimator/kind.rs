//! The estimators as users choose and read them.

use serde::{Deserialize, Serialize};

use super::Estimator;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum EstimatorKind {
    AddOne,
    AddHalf,
    AddC,
    Cesaro,
    Hybrid,
    Empirical,
}

impl EstimatorKind {
    pub const ALL: [Self; 6] = [
        Self::AddOne,
        Self::AddHalf,
        Self::AddC,
        Self::Cesaro,
        Self::Hybrid,
        Self::Empirical,
    ];

    /// The name in links and readouts.
    pub fn key(self) -> &'static str {
        match self {
            Self::AddOne => "add-one",
            Self::AddHalf => "add-half",
            Self::AddC => "add-c",
            Self::Cesaro => "cesaro",
            Self::Hybrid => "hybrid",
            Self::Empirical => "empirical",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::AddHalf => "add-½",
            Self::Cesaro => "Cesàro",
            other => other.key(),
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::AddOne => "Count each transition, add 1 to every count, and normalise.",
            Self::AddHalf => "Count each transition, add ½ to every count, and normalise.",
            Self::AddC => "Count each transition, add c to every count, and normalise.",
            Self::Cesaro => {
                "The mean of add-one over the last 1, 2, …, n steps: rate-optimal for three or \
                 more states."
            }
            Self::Hybrid => {
                "Add-½, but bolder about staying when the path has changed state just once: \
                 rate-optimal for two states."
            }
            Self::Empirical => {
                "Plain frequencies, which give probability 0 to whatever was not seen."
            }
        }
    }

    /// Without one, it is simulated at every n, and `risk::exact` gives at most an upper bound.
    pub fn has_exact_risk(self) -> bool {
        match self {
            Self::AddOne | Self::AddHalf | Self::AddC | Self::Hybrid | Self::Empirical => true,
            Self::Cesaro => false,
        }
    }

    pub fn with(self, smoothing: f64, assumed_gap: Option<f64>) -> Estimator {
        match self {
            Self::AddOne => Estimator::ADD_ONE,
            Self::AddHalf => Estimator::ADD_HALF,
            Self::AddC => Estimator::AddC(smoothing),
            Self::Cesaro => Estimator::Cesaro,
            Self::Hybrid => Estimator::Hybrid { assumed_gap },
            Self::Empirical => Estimator::Empirical,
        }
    }
}
