//! Simulated risk at one length after another, with the chain evaluated at each.

use markov_risk::Incremental;
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::Risk;
use markov_risk::risk::simulated::{MAX_SIMULATED_LENGTH, Simulation, StopReason};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Setup, Urgency};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulationRequest {
    pub setup: Setup,
    pub lengths: Vec<u64>,
    /// Longer paths are drawn only for estimators that have no exact risk.
    pub checks_up_to: u64,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulatedPoint {
    pub n: u64,
    pub paths: u64,
    pub risks: Vec<Option<Risk>>,
    /// `None` while the simulation runs, and if there is none at this n.
    pub stop_reason: Option<StopReason>,
}

pub struct SimulationJob {
    request: SimulationRequest,
    finished: Vec<SimulatedPoint>,
    running: Option<Simulation>,
}

impl SimulationJob {
    fn is_simulated(&self, kind: EstimatorKind, n: u64) -> bool {
        n <= self.request.checks_up_to || !kind.has_exact_risk()
    }

    fn begin(&self, n: u64) -> Option<Simulation> {
        let SimulationRequest { setup, seed, .. } = &self.request;
        let chain = setup.chain.at(n).ok()?.chain;
        let estimators = setup.estimators_where(n, |kind| self.is_simulated(kind, n));
        (n <= MAX_SIMULATED_LENGTH).then(|| Simulation::new(&chain, n, &estimators, *seed))
    }

    fn point(&self) -> SimulatedPoint {
        let n = self.request.lengths[self.finished.len()];
        let found = self.running.as_ref().map_or(Vec::new(), Simulation::risks);
        SimulatedPoint {
            n,
            stop_reason: self.running.as_ref().and_then(Simulation::stop_reason),
            paths: self.running.as_ref().map_or(0, Simulation::paths),
            risks: (self.request.setup).aligned(found, |kind| self.is_simulated(kind, n)),
        }
    }
}

impl Job for SimulationJob {
    const URGENCY: Urgency = Urgency::Background;
    type Request = SimulationRequest;
    type Output = Vec<SimulatedPoint>;

    fn start(request: SimulationRequest, _: Option<Self>) -> Self {
        Self {
            request,
            finished: Vec::new(),
            running: None,
        }
    }

    fn output(&self) -> Option<Self::Output> {
        let mut points = self.finished.clone();
        points.extend(self.running.as_ref().map(|_| self.point()));
        Some(points)
    }
}

impl Incremental for SimulationJob {
    fn advance(&mut self) {
        let Some(&n) = self.request.lengths.get(self.finished.len()) else {
            return;
        };
        self.running = self.running.take().or_else(|| self.begin(n));
        self.running.advance();
        if self.running.is_done() {
            self.finished.push(self.point());
            self.running = None;
        }
    }

    fn is_done(&self) -> bool {
        self.finished.len() == self.request.lengths.len()
    }
}
