//! Risk without simulation, at a cost that does not depend on n.
//!
//! `docs/methods/exact.md` gives the method.

mod empirical;
pub(super) mod hybrid;
mod minimax;
pub(super) mod peaks;
mod plan;
mod redundancy;
pub(super) mod resolvent;
pub(super) mod row_loss;
pub(super) mod series;
mod split;

pub use redundancy::Redundancy;
pub use split::RiskSplit;

use self::plan::{ADD_ONE_SUM, Plan};
use self::series::{AddCRisks, Series, trusted};
use super::Risk;
use crate::Incremental;
use crate::chain::Chain;
use crate::estimator::Estimator;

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

/// [`risk`] for several estimators at once, in pieces.
#[derive(Clone, Debug)]
pub struct ExactRisks {
    plans: Vec<Plan>,
    add_c: Option<AddCRisks>,
}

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
        self.add_c.advance();
    }

    fn is_done(&self) -> bool {
        self.add_c.is_done()
    }
}
