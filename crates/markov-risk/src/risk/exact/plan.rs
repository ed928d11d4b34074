//! Which method gives each estimator's exact risk.

use super::empirical::{self, Verdict};
use super::series::{Part, Series, transitions};
use super::{hybrid, minimax};
use crate::chain::{Chain, Start};
use crate::estimator::Estimator;
use crate::risk::Risk;

/// Add-c's risk at this c is its limit at 0, to more digits than are trusted.
const VANISHING_SMOOTHING: f64 = 1e-15;
/// The tables of ψ reach this far.
const MAX_SMOOTHING: f64 = 1e4;

/// How an estimator's risk is found.
#[derive(Clone, Copy, Debug)]
pub enum Plan {
    Known(Option<Risk>),
    /// Add-c's risk, plus a correction.
    AddC {
        series: Series,
        /// The correction from the paths that end in each of two states.
        corrections: [f64; 2],
    },
    /// By convexity and stationarity, Cesàro's risk is at most the mean of add-one's (Lemma 6).
    MeanOfAddOne {
        lengths: f64,
    },
}

pub const ADD_ONE_SUM: Series = Series {
    smoothing: 1.0,
    part: Part::SumThrough,
};

impl Plan {
    pub fn new(chain: &Chain, n: u64, estimator: Estimator) -> Self {
        let applies = estimator.objection(chain.states(), chain.order()).is_none();
        let Some(transitions) = transitions(chain, n).filter(|_| applies) else {
            return Self::Known(None);
        };
        let add_c = |smoothing, corrections| Self::AddC {
            series: Series {
                smoothing,
                part: Part::Whole,
            },
            corrections,
        };
        match estimator {
            Estimator::AddC(c) if (VANISHING_SMOOTHING..=MAX_SMOOTHING).contains(&c) => {
                add_c(c, [0.0; 2])
            }
            Estimator::Cesaro if chain.start() == Start::Stationary => Self::MeanOfAddOne {
                lengths: transitions as f64 + 1.0,
            },
            Estimator::Hybrid { assumed_gap } => {
                add_c(0.5, hybrid::corrections(chain, n, assumed_gap))
            }
            Estimator::Minimax {
                n: designed_for,
                assumed_gap,
            } if designed_for == n => minimax::corrections(chain, n, assumed_gap)
                .map_or(Self::Known(None), |corrections| add_c(0.5, corrections)),
            Estimator::Empirical => match empirical::verdict(chain, transitions) {
                Verdict::Infinite => Self::Known(Some(Risk::Infinite)),
                Verdict::Zero => Self::Known(Some(Risk::Exact(0.0))),
                Verdict::Finite => add_c(VANISHING_SMOOTHING, [0.0; 2]),
            },
            _ => Self::Known(None),
        }
    }

    pub fn series(&self) -> Option<Series> {
        match *self {
            Self::Known(_) => None,
            Self::AddC { series, .. } => Some(series),
            Self::MeanOfAddOne { .. } => Some(ADD_ONE_SUM),
        }
    }
}
