//! A search for the chain on which an estimator does worst.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::space::Space;
use super::starts;
use crate::Incremental;
use crate::chain::{Chain, MAX_LENGTH, Start};
use crate::estimator::Estimator;
use crate::math::Climb;
use crate::risk::{Risk, exact};

pub const MAX_SEARCH_STATES: usize = 4;

/// A full search tries this many random chains, and climbs from the worst few of them.
const RANDOM_STARTS: usize = 300;
const RANDOM_CLIMBS: usize = 10;
/// In the logarithm of a weight. The last leaves about 10⁻⁵ of the risk to gain.
const FIRST_STRIDE: f64 = 1.0;
const LEAST_STRIDE: f64 = 0.01;
/// A quick search climbs from this many of its starts, and stops about 10⁻³ short of each peak.
const QUICK_CLIMBS: usize = 5;
const QUICK_LEAST_STRIDE: f64 = 0.1;
/// Risks that differ by a smaller share are taken to be equal.
const SAME_RISK: f64 = 1e-6;
/// The chains tried in one call of `advance`: 1 to 3 ms.
const PIECE_CHAINS: usize = 8;

/// The worst chain that a search found, with its exact risk as `Risk::WorstFound`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstChain {
    pub chain: Chain,
    pub risk: Risk,
}

impl WorstChain {
    /// Keeps `chain` in `worst` if it does worse, and returns its risk: 0 if it has no exact one.
    pub(super) fn challenge(
        worst: &mut Option<Self>,
        chain: Chain,
        n: u64,
        rule: Estimator,
    ) -> f64 {
        let nats = exact::risk(&chain, n, rule).map_or(0.0, Risk::nats);
        if nats > worst.as_ref().map_or(0.0, |worst| worst.risk.nats()) {
            let risk = Risk::WorstFound(nats);
            *worst = Some(Self { chain, risk });
        }
        nats
    }
}

#[derive(Clone, Debug, Error, PartialEq, Serialize, Deserialize)]
pub enum SearchError {
    #[error("The search takes 2 to {MAX_SEARCH_STATES} states, not {0}.")]
    States(usize),
    #[error("The search takes n from 2 to 10¹⁵, not {0}.")]
    Length(u64),
    #[error("An assumed gap lies between 0 and 1, and {0} does not.")]
    Gap(f64),
    #[error("The search needs an exact risk: choose add-c, or the hybrid with two states.")]
    Estimator,
}

/// Tries many chains of order 1, and then climbs from the worst of them and from structured ones.
#[derive(Clone, Debug)]
pub struct WorstChainSearch {
    space: Space,
    n: u64,
    estimator: Estimator,
    /// The starts still to be tried, and those that have been, with their risks.
    untried: Vec<Vec<f64>>,
    tried: Vec<(Vec<f64>, f64)>,
    /// How many of those starts are climbed from.
    kept: usize,
    /// The last is under way.
    climbs: Vec<Climb>,
    climb_count: usize,
    least_stride: f64,
    worst: Option<WorstChain>,
}

impl WorstChainSearch {
    /// `assumed_gap` limits the chains. The gap that the hybrid assumes is part of `estimator`.
    pub fn new(
        states: usize,
        n: u64,
        estimator: Estimator,
        assumed_gap: Option<f64>,
    ) -> Result<Self, SearchError> {
        if !(2..=MAX_SEARCH_STATES).contains(&states) {
            return Err(SearchError::States(states));
        }
        if !(2..=MAX_LENGTH).contains(&n) {
            return Err(SearchError::Length(n));
        }
        if let Some(gap) = assumed_gap.filter(|gap| !(0.0..=1.0).contains(gap)) {
            return Err(SearchError::Gap(gap));
        }
        let is_exact = matches!(estimator, Estimator::AddC(_) | Estimator::Hybrid { .. });
        if !is_exact || estimator.objection(states, 1).is_some() {
            return Err(SearchError::Estimator);
        }
        let space = Space {
            states,
            assumed_gap,
            start: Start::Stationary,
        };
        let climb = |point| Climb::new(point, FIRST_STRIDE, LEAST_STRIDE);
        let climbs = Vec::from_iter(starts::structured(space, n).into_iter().map(climb));
        Ok(Self {
            untried: starts::assorted(space, n, RANDOM_STARTS),
            climb_count: climbs.len() + RANDOM_CLIMBS,
            climbs,
            least_stride: LEAST_STRIDE,
            ..Self::among(space, n, estimator, Vec::new(), RANDOM_CLIMBS)
        })
    }

    /// A quick search that climbs from the `kept` worst of these points.
    pub(super) fn among(
        space: Space,
        n: u64,
        estimator: Estimator,
        points: Vec<Vec<f64>>,
        kept: usize,
    ) -> Self {
        Self {
            space,
            n,
            estimator,
            untried: points,
            tried: Vec::new(),
            kept,
            climbs: Vec::new(),
            climb_count: kept,
            least_stride: QUICK_LEAST_STRIDE,
            worst: None,
        }
    }

    /// Makes a new search start every chain in state 1, and not in its stationary distribution.
    #[must_use]
    pub fn starting_in_first_state(mut self) -> Self {
        self.space.start = Start::Fixed(0);
        self
    }

    /// Makes a new search about ten times as quick: it climbs only from the worst few of the
    /// structured chains and `neighbour`, the worst chain at another length, with that length.
    #[must_use]
    pub fn quick(self, neighbour: Option<(&Chain, u64)>) -> Self {
        let mut points = starts::quick(self.space, self.n);
        let fitting = neighbour
            .filter(|(chain, _)| chain.order() == 1 && chain.states() == self.space.states);
        points.extend(fitting.map(|(chain, length)| starts::rescaled(chain, length, self.n)));
        Self::among(self.space, self.n, self.estimator, points, QUICK_CLIMBS)
    }

    /// The share of the climbs that have ended.
    pub fn progress(&self) -> f64 {
        match self.untried[..] {
            [] => 1.0 - self.climbs.len() as f64 / self.climb_count as f64,
            _ => 0.0,
        }
    }

    /// The worst chain so far.
    pub fn worst(&self) -> Option<&WorstChain> {
        self.worst.as_ref()
    }

    fn try_one_chain(&mut self) {
        let mut risk_at = |point: &[f64]| {
            let chain = self.space.chain(point);
            WorstChain::challenge(&mut self.worst, chain, self.n, self.estimator)
        };
        if let Some(point) = self.untried.pop() {
            let risk = risk_at(&point);
            self.tried.push((point, risk));
            if self.untried.is_empty() {
                // Starts that differ in the names of their states have one risk, and one peak.
                let in_order = (self.tried.drain(..))
                    .sorted_by(|a, b| a.1.total_cmp(&b.1))
                    .dedup_by(|a, b| b.1 - a.1 < SAME_RISK * b.1);
                let climb = |(point, _)| Climb::new(point, FIRST_STRIDE, self.least_stride);
                self.climbs.extend(in_order.tail(self.kept).map(climb));
            }
        } else if let Some(climb) = self.climbs.last_mut() {
            climb.try_next_point(risk_at);
            self.climbs.pop_if(|climb| climb.is_done());
        }
    }
}

impl Incremental for WorstChainSearch {
    fn advance(&mut self) {
        for _ in 0..PIECE_CHAINS {
            self.try_one_chain();
        }
    }

    fn is_done(&self) -> bool {
        self.untried.is_empty() && self.climbs.is_empty()
    }
}
