//! A class of chains, and a bound on its minimax risk.

use serde::{Deserialize, Serialize};

use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::risk::Risk;

/// The stationary chains of one size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub states: usize,
    /// Order 0 stands for independent draws.
    pub order: usize,
    /// With γ₀, the class is (9): the reversible chains whose absolute gap is at least γ₀.
    pub assumed_gap: Option<f64>,
}

impl Class {
    /// The free parameters of a table of this size, kᵐ(k − 1). An assumed gap is not counted.
    pub fn parameters(self) -> usize {
        self.states.pow(self.order as u32) * (self.states - 1)
    }
}

/// One side of a bracket on the minimax risk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MinimaxBound {
    /// `AtLeast` for a lower bound, and `AtMost` or `WorstFound` for an upper bound.
    pub risk: Risk,
    /// A noun phrase that names the prior or the estimator.
    pub source: String,
    /// One member of the prior, or the worst chain found. A proved upper bound has none. A bound
    /// that a smaller class gives has a chain of that class, and independent draws have equal rows.
    pub chain: Option<Chain>,
    /// The estimator whose risk on that chain a searched upper bound is.
    pub estimator: Option<Estimator>,
}

impl MinimaxBound {
    pub(super) fn of_prior(nats: f64, source: &str, member: Chain) -> Self {
        Self {
            risk: Risk::AtLeast(nats),
            source: source.to_owned(),
            chain: Some(member),
            estimator: None,
        }
    }

    pub(super) fn proved_for(nats: f64, estimator: &str) -> Self {
        Self {
            risk: Risk::AtMost(nats),
            source: estimator.to_owned(),
            chain: None,
            estimator: None,
        }
    }

    pub(super) fn of_add_c(nats: f64, c: f64, worst: Chain) -> Self {
        Self {
            risk: Risk::WorstFound(nats),
            source: format!("add-c with c = {c}"),
            chain: Some(worst),
            estimator: Some(Estimator::AddC(c)),
        }
    }
}
