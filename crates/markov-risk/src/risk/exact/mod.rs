//! Risk without simulation, at a cost that does not depend on n.
//!
//! `docs/methods/exact.md` gives the method.

mod empirical;
pub(super) mod hybrid;
mod minimax;
pub(super) mod peaks;
mod redundancy;
pub(super) mod resolvent;
pub(super) mod row_loss;
pub(super) mod series;
mod split;

pub use redundancy::Redundancy;
pub use split::RiskSplit;

use self::empirical::Verdict;
use self::series::{AddCRisks, Part, Series, transitions, trusted};
use super::Risk;
use crate::Incremental;
use crate::chain::{Chain, Start};
use crate::estimator::Estimator;

/// Add-c's risk at this c is its limit at 0, to more digits than are trusted.
const VANISHING_SMOOTHING: f64 = 1e-15;
/// The tables of ψ reach this far.
const MAX_SMOOTHING: f64 = 1e4;

/// The risk of predicting the symbol that follows n symbols of the chain.
///
/// It is `Exact`, `Infinite` or `AtMost`, as the estimator's [`Exactness`] says. It is `None` if
/// the estimator has neither or does not apply, n is out of range, or six digits cannot be had.
///
/// [`Exactness`]: crate::estimator::Exactness
pub fn risk(chain: &Chain, n: u64, estimator: Estimator) -> Option<Risk> {
    let mut risks = ExactRisks::new(chain, n, &[estimator]);
    risks.run_to_end();
    risks.risks()[0]
}

/// `risk` for several estimators at once, in pieces.
#[derive(Clone, Debug)]
pub struct ExactRisks {
    plans: Vec<Plan>,
    add_c: Option<AddCRisks>,
}

/// How an estimator's risk is found.
#[derive(Clone, Copy, Debug)]
enum Plan {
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

const ADD_ONE_SUM: Series = Series {
    smoothing: 1.0,
    part: Part::SumThrough,
};

impl ExactRisks {
    pub fn new(chain: &Chain, n: u64, estimators: &[Estimator]) -> Self {
        let plans: Vec<Plan> = estimators
            .iter()
            .map(|&rule| Plan::new(chain, n, rule))
            .collect();
        let series: Vec<Series> = plans.iter().filter_map(Plan::series).collect();
        let add_c = match series[..] {
            [] => None,
            _ => AddCRisks::new(chain, n, &series),
        };
        Self { plans, add_c }
    }

    /// One for each estimator, in their order. Before the work is done, some are still `None`.
    pub fn risks(&self) -> Vec<Option<Risk>> {
        let coefficient = |series| self.add_c.as_ref()?.coefficient(series);
        let risk = |plan: &Plan| match *plan {
            Plan::Known(risk) => risk,
            Plan::AddC {
                series,
                corrections,
            } => {
                let mut risk = coefficient(series)?;
                risk.value += corrections.iter().sum::<f64>();
                trusted(risk).map(Risk::Exact)
            }
            Plan::MeanOfAddOne { lengths } => {
                Some(Risk::AtMost(trusted(coefficient(ADD_ONE_SUM)?)? / lengths))
            }
        };
        self.plans.iter().map(risk).collect()
    }
}

impl Incremental for ExactRisks {
    fn advance(&mut self) {
        if let Some(add_c) = &mut self.add_c {
            add_c.advance();
        }
    }

    fn is_done(&self) -> bool {
        self.add_c.as_ref().is_none_or(AddCRisks::is_done)
    }
}

impl Plan {
    fn new(chain: &Chain, n: u64, estimator: Estimator) -> Self {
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

    fn series(&self) -> Option<Series> {
        match *self {
            Self::Known(_) => None,
            Self::AddC { series, .. } => Some(series),
            Self::MeanOfAddOne { .. } => Some(ADD_ONE_SUM),
        }
    }
}
