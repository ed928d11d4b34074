//! The search for the worst chain, and the scenario that shows what it found.

use std::rc::Rc;

use markov_risk::Incremental;
use markov_risk::chain::Table;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::estimator::{Estimator, EstimatorKind};
use markov_risk::risk::minimax::{WorstChain, WorstChainSearch};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Urgency};
use crate::scenario::{Edit, Scenario, Tab};

/// At a peak, rounding the probabilities to this many digits leaves six digits of the risk.
const READABLE_DIGITS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstRequest {
    pub states: usize,
    pub n: u64,
    pub kind: EstimatorKind,
    estimator: Estimator,
    assumed_gap: Option<f64>,
}

impl WorstRequest {
    /// `None` from a faulty link.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let kind = scenario.study.worst_for;
        scenario.faults.is_empty().then(|| Self {
            states: scenario.study.searched_states(),
            n: scenario.n,
            kind,
            estimator: scenario.estimator(kind),
            assumed_gap: scenario.assumed_gap,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub worst: WorstChain,
    pub gap: Option<f64>,
    /// From 0 to 1.
    pub progress: f64,
}

impl Found {
    /// Explore on this chain, with the estimator that it is worst for.
    pub fn opened(&self, scenario: &Scenario) -> Result<Scenario, String> {
        // Rounding would break an assumed gap, and reversibility with it.
        let digits = scenario.assumed_gap.is_none().then_some(READABLE_DIGITS);
        let table = Table::with_rests(&self.worst.chain, digits);
        let mut opened = scenario.edited(&Edit::Open(Rc::new(table)))?;
        let kind = scenario.study.worst_for;
        if !opened.estimators.contains(&kind) {
            opened = opened.edited(&Edit::ToggleEstimator(kind))?;
        }
        opened.study.tab = Tab::Risk;
        Ok(opened)
    }
}

pub struct WorstJob(WorstChainSearch);

impl Job for WorstJob {
    const URGENCY: Urgency = Urgency::Prompt;
    type Request = WorstRequest;
    type Output = Found;

    fn start(request: WorstRequest, _: Option<Self>) -> Self {
        let search = WorstChainSearch::new(
            request.states,
            request.n,
            request.estimator,
            request.assumed_gap,
        );
        Self(search.expect("a scenario is within the search's limits"))
    }

    fn output(&self) -> Option<Found> {
        let worst = self.0.worst()?.clone();
        Some(Found {
            gap: Spectrum::of(&worst.chain).trusted_gap(),
            worst,
            progress: self.0.progress(),
        })
    }
}

impl Incremental for WorstJob {
    fn advance(&mut self) {
        self.0.advance();
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }
}
