//! Simulated risk at one length after another, for the chain re-tuned to each.

use serde::{Deserialize, Serialize};

use crate::estimator::EstimatorKind;
use crate::job::{Job, Setup, Urgency};
use crate::risk::Risk;
use crate::risk::simulated::{MAX_SIMULATED_LENGTH, Simulation};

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
        let estimators = setup.estimators_where(&|kind| self.is_simulated(kind, n));
        (n <= MAX_SIMULATED_LENGTH).then(|| Simulation::new(&chain, n, &estimators, *seed))
    }

    fn point(&self) -> SimulatedPoint {
        let n = self.request.lengths[self.finished.len()];
        let found = self.running.as_ref().map_or(Vec::new(), Simulation::risks);
        SimulatedPoint {
            n,
            paths: self.running.as_ref().map_or(0, Simulation::paths),
            risks: (self.request.setup).aligned(found, &|kind| self.is_simulated(kind, n)),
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

    fn advance(&mut self) -> bool {
        let Some(&n) = self.request.lengths.get(self.finished.len()) else {
            return false;
        };
        self.running = self.running.take().or_else(|| self.begin(n));
        self.running.iter_mut().for_each(Simulation::advance);
        if self.running.as_ref().is_none_or(Simulation::is_done) {
            self.finished.push(self.point());
            self.running = None;
        }
        self.finished.len() < self.request.lengths.len()
    }

    fn output(&self) -> Option<Self::Output> {
        let mut points = self.finished.clone();
        points.extend(self.running.as_ref().map(|_| self.point()));
        Some(points)
    }
}
