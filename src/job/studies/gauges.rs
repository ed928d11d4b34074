//! What a sweep can measure: exact risks, simulated risks, and add-one's redundancy.

use serde::{Deserialize, Serialize};

use super::Gauge;
use crate::chain::{Chain, Start};
use crate::estimator::Estimator;
use crate::job::Urgency;
use crate::risk::Risk;
use crate::risk::exact::{ExactRisks, Redundancy};
use crate::risk::minimax::{proved_ceiling, redundancy_bound};
use crate::risk::simulated::Simulation;

/// One for each estimator of the request.
pub type Risks = Vec<Option<Risk>>;

pub struct ExactGauge(ExactRisks);

impl Gauge for ExactGauge {
    const URGENCY: Urgency = Urgency::Curve;
    type Reading = Risks;

    fn begin(chain: &Chain, n: u64, estimators: &[Estimator], _: u64) -> Option<Self> {
        Some(Self(ExactRisks::new(chain, n, estimators)))
    }

    fn advance(&mut self) -> bool {
        self.0.advance();
        !self.0.is_done()
    }

    fn reading(&self) -> Option<Risks> {
        self.0.is_done().then(|| self.0.risks())
    }
}

pub struct SimulatedGauge(Simulation);

impl SimulatedGauge {
    /// Past this, a row of simulations would take minutes.
    pub const MAX_LENGTH: u64 = 1_000_000;
}

impl Gauge for SimulatedGauge {
    const URGENCY: Urgency = Urgency::Background;
    type Reading = Risks;

    fn begin(chain: &Chain, n: u64, estimators: &[Estimator], seed: u64) -> Option<Self> {
        (n <= Self::MAX_LENGTH).then(|| Self(Simulation::new(chain, n, estimators, seed)))
    }

    fn advance(&mut self) -> bool {
        self.0.advance();
        !self.0.is_done()
    }

    fn reading(&self) -> Option<Risks> {
        Some(self.0.risks()).filter(|risks| risks.iter().any(Option::is_some))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compression {
    /// Add-one's over n symbols, in nats.
    pub redundancy: f64,
    /// Lemma 7, or (99) at a higher order. It holds from any start.
    pub redundancy_bound: f64,
    /// The right side of (26): the redundancy over n + 1 symbols, divided by n + 1 − m. It is a
    /// ceiling on Cesàro's risk only from a stationary start.
    pub per_step: Risk,
    /// The same with the bound in the redundancy's place, from a stationary start.
    pub ceiling: Option<Risk>,
}

pub struct CompressionGauge {
    chain: Chain,
    n: u64,
    redundancy: Redundancy,
    /// By the chain rule, what the next symbol adds to the redundancy.
    next_risk: ExactRisks,
}

impl Gauge for CompressionGauge {
    const URGENCY: Urgency = Urgency::Curve;
    type Reading = Compression;

    fn begin(chain: &Chain, n: u64, _: &[Estimator], _: u64) -> Option<Self> {
        Some(Self {
            chain: chain.clone(),
            n,
            redundancy: Redundancy::new(chain, n)?,
            next_risk: ExactRisks::new(chain, n, &[Estimator::ADD_ONE]),
        })
    }

    fn advance(&mut self) -> bool {
        self.redundancy.advance();
        self.next_risk.advance();
        !(self.redundancy.is_done() && self.next_risk.is_done())
    }

    fn reading(&self) -> Option<Compression> {
        let (states, order, n) = (self.chain.states(), self.chain.order(), self.n);
        let redundancy = self.redundancy.nats()?;
        let per_step =
            (redundancy + self.next_risk.risks()[0]?.nats()) / (n + 1 - order as u64) as f64;
        let is_stationary = self.chain.start() == Start::Stationary;
        Some(Compression {
            redundancy,
            redundancy_bound: redundancy_bound(states, order, n),
            per_step: match is_stationary {
                true => Risk::AtMost(per_step),
                false => Risk::Exact(per_step),
            },
            ceiling: is_stationary.then(|| proved_ceiling(states, order, n)),
        })
    }
}
