//! One estimator's risk, taken apart.

use serde::{Deserialize, Serialize};

use crate::chain::Chain;
use crate::estimator::{Estimator, EstimatorKind};
use crate::job::{ChainSpec, Job, Setup, Urgency};
use crate::risk::exact::RiskSplit;
use crate::risk::simulated::{Breakdown, MAX_SIMULATED_LENGTH, Split};
use crate::scenario::Scenario;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhyRequest {
    pub chain: ChainSpec,
    pub n: u64,
    pub kind: EstimatorKind,
    estimator: Estimator,
    seed: u64,
}

impl WhyRequest {
    /// `None` without an estimator, or from a faulty link.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let kind = scenario.focus()?;
        Some(Self {
            chain: Setup::of(scenario)?.chain,
            n: scenario.n,
            kind,
            estimator: scenario.estimator(kind),
            seed: scenario.seed,
        })
    }

    fn chain(&self) -> Option<Chain> {
        Some(self.chain.at(self.n).ok()?.chain)
    }
}

/// The exact parts by last context, in nats, or `None` where there are none.
pub struct ExactSplitJob(Option<RiskSplit>);

impl Job for ExactSplitJob {
    const URGENCY: Urgency = Urgency::Curve;
    type Request = WhyRequest;
    type Output = Option<Vec<f64>>;

    fn start(request: WhyRequest, _: Option<Self>) -> Self {
        let split = |chain| RiskSplit::new(&chain, request.n, request.estimator);
        Self(request.chain().and_then(split))
    }

    fn advance(&mut self) -> bool {
        self.0.iter_mut().for_each(RiskSplit::advance);
        !self.0.iter().all(RiskSplit::is_done)
    }

    fn output(&self) -> Option<Self::Output> {
        let is_done = self.0.iter().all(RiskSplit::is_done);
        is_done.then(|| self.0.as_ref()?.by_last_context())
    }
}

pub struct BreakdownJob(Option<Breakdown>);

impl Job for BreakdownJob {
    const URGENCY: Urgency = Urgency::Background;
    type Request = WhyRequest;
    type Output = Split;

    fn start(request: WhyRequest, _: Option<Self>) -> Self {
        let chain = request
            .chain()
            .filter(|_| request.n <= MAX_SIMULATED_LENGTH);
        Self(
            chain.and_then(|chain| {
                Breakdown::new(&chain, request.n, request.estimator, request.seed)
            }),
        )
    }

    fn advance(&mut self) -> bool {
        self.0.iter_mut().for_each(Breakdown::advance);
        !self.0.iter().all(Breakdown::is_done)
    }

    fn output(&self) -> Option<Split> {
        self.0.as_ref()?.split()
    }
}
