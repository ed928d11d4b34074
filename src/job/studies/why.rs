//! One estimator's risk, taken apart.

use markov_risk::Incremental;
use markov_risk::chain::Chain;
use markov_risk::estimator::{Estimator, EstimatorKind};
use markov_risk::risk::exact::RiskSplit;
use markov_risk::risk::simulated::{Breakdown, MAX_SIMULATED_LENGTH, Split};
use serde::{Deserialize, Serialize};

use crate::job::{ChainSpec, Job, Setup, Urgency};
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

    fn output(&self) -> Option<Self::Output> {
        self.is_done().then(|| self.0.as_ref()?.by_last_context())
    }
}

impl Incremental for ExactSplitJob {
    fn advance(&mut self) {
        self.0.advance();
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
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

    fn output(&self) -> Option<Split> {
        self.0.as_ref()?.split()
    }
}

impl Incremental for BreakdownJob {
    fn advance(&mut self) {
        self.0.advance();
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }
}
