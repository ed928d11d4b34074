//! The estimators as users choose and read them. Figures, panels and jobs ask a [`Description`]
//! what they can do with an estimator, and do not name it.

use serde::{Deserialize, Serialize};

use super::{Estimator, Parameter, Parameters};

/// An estimator whose parameters and n are still to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum EstimatorKind {
    AddOne,
    AddHalf,
    AddC,
    Cesaro,
    Hybrid,
    Minimax,
    Empirical,
}

/// All that is said of an estimator, and all that can be computed for it.
#[derive(Clone, Copy, Debug)]
pub struct Description {
    /// The name in links and readouts.
    pub key: &'static str,
    pub label: &'static str,
    pub explanation: &'static str,
    pub hue: Hue,
    /// The parameters that `rule` reads.
    pub parameters: &'static [Parameter],
    pub exactness: Exactness,
    /// Whether its risk is exact and finite on every chain, as a search for the worst one needs.
    pub is_searchable: bool,
    pub racing: Racing,
    /// The rule for paths of length n.
    pub rule: fn(u64, &Parameters) -> Estimator,
}

/// An estimator's colour by name. A theme gives it a shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Blue,
    Green,
    Violet,
    Orange,
    Pink,
    Olive,
    Teal,
    Brown,
}

/// What [`crate::risk::exact`] gives for an estimator. Every estimator can be simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exactness {
    Exact,
    /// Only an upper bound, and only from a stationary start.
    UpperBound {
        /// What the risk is at most, as a noun phrase.
        by: &'static str,
    },
    SimulatedOnly,
}

/// When an estimator runs in the race on a user's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Racing {
    Always,
    IfChosen,
    /// For a rule that cannot guess at each length in turn.
    Never,
}

impl EstimatorKind {
    pub const ALL: [Self; 7] = [
        Self::AddOne,
        Self::AddHalf,
        Self::AddC,
        Self::Cesaro,
        Self::Hybrid,
        Self::Minimax,
        Self::Empirical,
    ];

    pub fn description(self) -> Description {
        match self {
            Self::AddOne => Description {
                key: "add-one",
                label: "add-one",
                explanation: "Count each transition, add 1 to every count, and normalise.",
                hue: Hue::Blue,
                parameters: &[],
                exactness: Exactness::Exact,
                is_searchable: true,
                racing: Racing::Always,
                rule: |_, _| Estimator::ADD_ONE,
            },
            Self::AddHalf => Description {
                key: "add-half",
                label: "add-½",
                explanation: "Count each transition, add ½ to every count, and normalise.",
                hue: Hue::Green,
                parameters: &[],
                exactness: Exactness::Exact,
                is_searchable: true,
                racing: Racing::Always,
                rule: |_, _| Estimator::ADD_HALF,
            },
            Self::AddC => Description {
                key: "add-c",
                label: "add-c",
                explanation: "Count each transition, add c to every count, and normalise.",
                hue: Hue::Violet,
                parameters: &[Parameter::Smoothing],
                exactness: Exactness::Exact,
                is_searchable: true,
                racing: Racing::IfChosen,
                rule: |n, parameters| Estimator::AddC(parameters.smoothing.at(n)),
            },
            Self::Cesaro => Description {
                key: "cesaro",
                label: "Cesàro",
                explanation: "The mean of add-one over the last 1, 2, …, n steps: rate-optimal \
                              for three or more states.",
                hue: Hue::Orange,
                parameters: &[],
                exactness: Exactness::UpperBound {
                    by: "the mean of add-one’s risks up to n",
                },
                is_searchable: false,
                racing: Racing::Always,
                rule: |_, _| Estimator::Cesaro,
            },
            Self::Hybrid => Description {
                key: "hybrid",
                label: "hybrid",
                explanation: "Add-½, but bolder about staying when the path has changed state \
                              just once: rate-optimal for two states.",
                hue: Hue::Pink,
                parameters: &[Parameter::AssumedGap],
                exactness: Exactness::Exact,
                is_searchable: true,
                racing: Racing::Always,
                rule: |_, parameters| Estimator::Hybrid {
                    assumed_gap: parameters.assumed_gap,
                },
            },
            Self::Minimax => Description {
                key: "minimax",
                label: "minimax",
                explanation: "The Bayes rule of a least favourable prior for this n: made to do \
                              best on its worst two-state chain. Its risk is exact unless the \
                              chain’s gap is below γ₀.",
                hue: Hue::Teal,
                parameters: &[Parameter::AssumedGap],
                exactness: Exactness::Exact,
                is_searchable: false,
                racing: Racing::Never,
                rule: |n, parameters| Estimator::Minimax {
                    n,
                    assumed_gap: parameters.assumed_gap,
                },
            },
            Self::Empirical => Description {
                key: "empirical",
                label: "empirical",
                explanation: "Plain frequencies, which give probability 0 to whatever was not \
                              seen.",
                hue: Hue::Olive,
                parameters: &[],
                exactness: Exactness::Exact,
                is_searchable: false,
                racing: Racing::Always,
                rule: |_, _| Estimator::Empirical,
            },
        }
    }

    /// The estimators that a search for the worst chain can take.
    pub fn searchable() -> Vec<Self> {
        let all = Self::ALL.into_iter();
        all.filter(|kind| kind.description().is_searchable)
            .collect()
    }

    pub fn key(self) -> &'static str {
        self.description().key
    }

    pub fn label(self) -> &'static str {
        self.description().label
    }

    pub fn explanation(self) -> &'static str {
        self.description().explanation
    }

    /// Without one, it is simulated at every n.
    pub fn has_exact_risk(self) -> bool {
        self.description().exactness == Exactness::Exact
    }

    pub fn reads(self, parameter: Parameter) -> bool {
        self.description().parameters.contains(&parameter)
    }

    /// The rule for paths of length n.
    pub fn at(self, n: u64, parameters: &Parameters) -> Estimator {
        (self.description().rule)(n, parameters)
    }

    /// Why it does not apply to chains of this size, which depends on neither n nor a parameter.
    pub fn objection(self, states: usize, order: usize) -> Option<&'static str> {
        self.at(2, &Parameters::default()).objection(states, order)
    }
}
