//! What a sweep can measure: exact risks, simulated risks, and add-one's redundancy.

use markov_risk::Incremental;
use markov_risk::chain::{Chain, Start};
use markov_risk::estimator::Estimator;
use markov_risk::risk::Risk;
use markov_risk::risk::exact::{ExactRisks, Redundancy};
use markov_risk::risk::minimax::{proved_upper_bound, redundancy_bound};
use markov_risk::risk::simulated::Simulation;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reading {
    /// One for each estimator of the request.
    Risks(Vec<Option<Risk>>),
    Compression(Compression),
}

/// A measurement of one chain at one n.
pub(super) trait Gauge: Incremental {
    fn reading(&self) -> Option<Reading>;
}

impl Gauge for ExactRisks {
    fn reading(&self) -> Option<Reading> {
        self.is_done().then(|| Reading::Risks(self.risks()))
    }
}

impl Gauge for Simulation {
    fn reading(&self) -> Option<Reading> {
        let risks = self.risks();
        (risks.iter().any(Option::is_some)).then_some(Reading::Risks(risks))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compression {
    /// Add-one's over n symbols, in nats.
    pub redundancy: f64,
    /// Lemma 7, or (99) at a higher order. It holds from any start.
    pub redundancy_bound: f64,
    /// The right side of (26): the redundancy over n + 1 symbols, divided by n + 1 − m. It is an
    /// upper bound on Cesàro's risk only from a stationary start.
    pub per_step: Risk,
    /// The same with the bound in the redundancy's place, from a stationary start.
    pub upper_bound: Option<Risk>,
    /// Add-one's own risk at n.
    pub add_one: Risk,
}

pub(super) struct CompressionGauge {
    chain: Chain,
    n: u64,
    redundancy: Redundancy,
    /// By the chain rule, what the next symbol adds to the redundancy.
    next_risk: ExactRisks,
}

impl CompressionGauge {
    pub fn new(chain: &Chain, n: u64) -> Option<Self> {
        Some(Self {
            chain: chain.clone(),
            n,
            redundancy: Redundancy::new(chain, n)?,
            next_risk: ExactRisks::new(chain, n, &[Estimator::ADD_ONE]),
        })
    }
}

impl Incremental for CompressionGauge {
    fn advance(&mut self) {
        self.redundancy.advance();
        self.next_risk.advance();
    }

    fn is_done(&self) -> bool {
        self.redundancy.is_done() && self.next_risk.is_done()
    }
}

impl Gauge for CompressionGauge {
    fn reading(&self) -> Option<Reading> {
        let (states, order, n) = (self.chain.states(), self.chain.order(), self.n);
        let redundancy = self.redundancy.nats()?;
        let add_one = self.next_risk.risks()[0]?;
        let per_step = (redundancy + add_one.nats()) / (n + 1 - order as u64) as f64;
        let is_stationary = self.chain.start() == Start::Stationary;
        Some(Reading::Compression(Compression {
            redundancy,
            add_one,
            redundancy_bound: redundancy_bound(states, order, n),
            per_step: match is_stationary {
                true => Risk::AtMost(per_step),
                false => Risk::Exact(per_step),
            },
            upper_bound: is_stationary.then(|| proved_upper_bound(states, order, n)),
        }))
    }
}
