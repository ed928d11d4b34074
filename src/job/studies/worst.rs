//! The search for the worst chain at one length after another.

use markov_risk::Incremental;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::estimator::{EstimatorKind, Parameters};
use markov_risk::risk::minimax::{WorstChain, WorstChainSearch};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Urgency};
use crate::scenario::{Scenario, SearchStart};

/// Where an estimator's worst case is drawn, besides the chosen n.
const LENGTHS: [u64; 13] = [
    2,
    4,
    10,
    30,
    100,
    1_000,
    10_000,
    100_000,
    1_000_000,
    10u64.pow(8),
    10u64.pow(10),
    10u64.pow(12),
    10u64.pow(15),
];

/// An estimator, and the chains among which its worst is sought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstCase {
    pub kind: EstimatorKind,
    pub parameters: Parameters,
    pub states: usize,
    pub assumed_gap: Option<f64>,
    pub start: SearchStart,
}

impl WorstCase {
    /// `None` from a faulty link.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let study = &scenario.study;
        scenario.faults.is_empty().then(|| Self {
            kind: study.worst_for,
            parameters: scenario.parameters(&[study.worst_for]),
            states: study.searched_states(),
            assumed_gap: scenario.assumed_gap,
            start: study.worst_start,
        })
    }

    pub fn request(&self, effort: Effort) -> WorstRequest {
        WorstRequest {
            case: self.clone(),
            effort,
        }
    }

    fn search(&self, n: u64) -> WorstChainSearch {
        let estimator = self.kind.at(n, &self.parameters);
        let search = WorstChainSearch::new(self.states, n, estimator, self.assumed_gap)
            .expect("a scenario is within the search's limits");
        match self.start {
            SearchStart::Stationary => search,
            SearchStart::Fixed => search.starting_in_first_state(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effort {
    /// A quick search at each length of the curve.
    Curve,
    Quick {
        n: u64,
    },
    Thorough {
        n: u64,
    },
}

impl Effort {
    pub fn lengths(&self) -> &[u64] {
        match self {
            Self::Curve => &LENGTHS,
            Self::Quick { n } | Self::Thorough { n } => std::slice::from_ref(n),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstRequest {
    pub case: WorstCase,
    pub effort: Effort,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub n: u64,
    pub worst: WorstChain,
    pub gap: Option<f64>,
}

impl Found {
    /// n × risk
    pub fn height(&self) -> f64 {
        self.n as f64 * self.worst.risk.nats()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Searched {
    pub found: Vec<Found>,
    /// Of the search that is under way, from 0 to 1.
    pub progress: f64,
}

pub struct WorstJob {
    request: WorstRequest,
    /// One for each length that is finished.
    finished: Vec<Option<Found>>,
    running: Option<WorstChainSearch>,
}

impl WorstJob {
    fn length(&self) -> Option<u64> {
        self.request
            .effort
            .lengths()
            .get(self.finished.len())
            .copied()
    }

    fn begin(&self, n: u64) -> WorstChainSearch {
        let search = self.request.case.search(n);
        let neighbour = self.finished.iter().flatten().last();
        match self.request.effort {
            Effort::Thorough { .. } => search,
            _ => search.quick(neighbour.map(|found| (&found.worst.chain, found.n))),
        }
    }

    fn found_so_far(&self) -> Option<Found> {
        let worst = self.running.as_ref()?.worst()?.clone();
        Some(Found {
            n: self.length()?,
            gap: Spectrum::of(&worst.chain).trusted_gap(),
            worst,
        })
    }
}

impl Job for WorstJob {
    const URGENCY: Urgency = Urgency::Prompt;
    type Request = WorstRequest;
    type Output = Searched;

    /// A search that was stopped goes on where it was.
    fn start(request: WorstRequest, previous: Option<Self>) -> Self {
        previous
            .filter(|job| job.request == request)
            .unwrap_or(Self {
                request,
                finished: Vec::new(),
                running: None,
            })
    }

    fn output(&self) -> Option<Searched> {
        let mut found = Vec::from_iter(self.finished.iter().flatten().cloned());
        // A point that is still climbing would put a dent in the curve.
        if matches!(self.request.effort, Effort::Thorough { .. }) {
            found.extend(self.found_so_far());
        }
        let progress = self
            .running
            .as_ref()
            .map_or(1.0, WorstChainSearch::progress);
        (!found.is_empty()).then_some(Searched { found, progress })
    }
}

impl Incremental for WorstJob {
    fn advance(&mut self) {
        let Some(n) = self.length() else { return };
        self.running = self.running.take().or_else(|| Some(self.begin(n)));
        self.running.advance();
        if self.running.is_done() {
            self.finished.push(self.found_so_far());
            self.running = None;
        }
    }

    fn is_done(&self) -> bool {
        self.length().is_none()
    }
}
