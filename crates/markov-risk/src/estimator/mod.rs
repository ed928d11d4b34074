//! Rules that guess the distribution of the next state from one trajectory.
//!
//! A new rule is a file of its own, a variant of [`Estimator`] that calls it, and a variant of
//! [`EstimatorKind`] with its [`Description`].

mod additive;
mod cesaro;
mod cesaro_scorer;
mod counts;
mod hybrid;
mod kind;
mod learner;
mod loss;
pub mod minimax;
mod parameters;
mod running_cesaro;

pub use cesaro::Lookback;
pub use cesaro_scorer::CesaroScorer;
pub use counts::TransitionCounts;
pub use hybrid::hybrid_leaving_probability;
pub use kind::{Description, EstimatorKind, Exactness, Hue, Racing};
pub use learner::Learner;
pub use loss::kl_loss;
pub use parameters::{Parameter, Parameters, Smoothing, SmoothingError};
use serde::{Deserialize, Serialize};

/// An estimator with its parameters set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Estimator {
    /// (N_ij + c) / (N_i + kc), with c > 0.
    AddC(f64),
    /// The mean of add-one over all suffixes, (6).
    Cesaro,
    /// Add-half, except on paths that changed state once, (55).
    Hybrid { assumed_gap: Option<f64> },
    /// The two-state rule whose worst risk at length `n` is nearly the least possible.
    Minimax { n: u64, assumed_gap: Option<f64> },
    /// N_ij / N_i, and uniform if N_i = 0.
    Empirical,
}

/// What the estimators read from a path.
pub trait Evidence {
    /// N_ij for each j, where i is the last context.
    fn counts(&self) -> &[u32];
    /// N_i
    fn visits(&self) -> u32;
    /// n
    fn length(&self) -> u64;
    fn first_context(&self) -> usize;
    fn last_context(&self) -> usize;
    /// For each j, the sum over suffixes of add-one's guess.
    fn suffix_sums(&self) -> Vec<f64>;
}

impl Estimator {
    pub const ADD_ONE: Self = Self::AddC(1.0);
    pub const ADD_HALF: Self = Self::AddC(0.5);

    /// Why this rule does not apply to chains of this size, if it does not.
    pub fn objection(self, states: usize, order: usize) -> Option<&'static str> {
        match self {
            Self::Hybrid { .. } | Self::Minimax { .. } if states != 2 => {
                Some("needs exactly two states")
            }
            Self::Hybrid { .. } | Self::Minimax { .. } if order != 1 => {
                Some("needs a chain of order 1")
            }
            _ => None,
        }
    }

    /// The guessed distribution of the symbol after `path`, which holds at least `order` ≥ 1
    /// symbols.
    pub fn predict(self, path: &[u8], states: usize, order: usize) -> Vec<f64> {
        self.guess(&Lookback::over(path, states, order))
    }

    /// The guessed distribution of the next symbol, for a path that is already summarised.
    pub fn guess(self, evidence: &impl Evidence) -> Vec<f64> {
        let probability = |symbol| self.probability(evidence, symbol);
        match self {
            Self::Cesaro => cesaro::guess(evidence),
            Self::Minimax { n, assumed_gap } => minimax::guess(evidence, n, assumed_gap),
            _ => (0..evidence.counts().len()).map(probability).collect(),
        }
    }

    /// One entry of [`guess`](Self::guess). It costs O(1), except for Cesàro and minimax.
    pub fn probability(self, evidence: &impl Evidence, symbol: usize) -> f64 {
        match self {
            Self::AddC(smoothing) => additive::probability(evidence, smoothing, symbol),
            Self::Cesaro | Self::Minimax { .. } => self.guess(evidence)[symbol],
            Self::Hybrid { assumed_gap } => hybrid::probability(evidence, assumed_gap, symbol),
            Self::Empirical => additive::probability(evidence, 0.0, symbol),
        }
    }
}
