//! A risk, with the kind of claim that it is.

use serde::{Deserialize, Serialize};

/// A risk in nats, and how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Risk {
    Exact(f64),
    Simulated {
        mean: f64,
        standard_error: f64,
    },
    /// A proved upper bound.
    AtMost(f64),
    /// A proved lower bound.
    AtLeast(f64),
    /// The exact risk on the worst chain that a search found: a worse one may exist.
    WorstFound(f64),
    Infinite,
}

impl Risk {
    pub fn nats(self) -> f64 {
        match self {
            Self::Exact(nats)
            | Self::Simulated { mean: nats, .. }
            | Self::AtMost(nats)
            | Self::AtLeast(nats)
            | Self::WorstFound(nats) => nats,
            Self::Infinite => f64::INFINITY,
        }
    }

    pub fn standard_error(self) -> Option<f64> {
        match self {
            Self::Simulated { standard_error, .. } => Some(standard_error),
            _ => None,
        }
    }
}
