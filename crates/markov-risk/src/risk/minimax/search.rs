//! A search for the chain on which an estimator does worst.
//!
//! A chain is a table of log-weights, normalised by rows. Under an assumed gap the table is
//! symmetric, since the paper's class (9) holds reversible chains only.

use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::Incremental;
use crate::chain::spectrum::Spectrum;
use crate::chain::structure::stationary_distribution;
use crate::chain::{Chain, MAX_LENGTH};
use crate::estimator::Estimator;
use crate::math::Climb;
use crate::risk::{Risk, exact};

pub const MAX_SEARCH_STATES: usize = 4;

const RANDOM_STARTS: usize = 6;
/// In the logarithm of a weight. The last leaves about 10⁻⁵ of the risk to gain.
const FIRST_STRIDE: f64 = 1.0;
const LEAST_STRIDE: f64 = 0.01;
/// Weights stay within e to the ± this of 1: far enough apart to act as zeros at any n.
const MAX_LOG_WEIGHT: f64 = 60.0;
/// The chains tried in one call of `advance`: 1 to 3 ms.
const PIECE_CHAINS: usize = 8;
/// A gap is raised this share above the assumption, which covers the error in its measure.
const GAP_MARGIN: f64 = 1e-6;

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

/// Climbs from several chains of order 1 in turn.
#[derive(Clone, Debug)]
pub struct WorstChainSearch {
    space: Space,
    n: u64,
    estimator: Estimator,
    /// The last is under way.
    climbs: Vec<Climb>,
    climb_count: usize,
    worst: Option<WorstChain>,
}

impl WorstChainSearch {
    /// `assumed_gap` limits the chains. What the hybrid is assumed is part of `estimator`.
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
        };
        let starts = space.starts(n).into_iter().rev();
        let climbs: Vec<_> = starts
            .map(|start| Climb::new(start, FIRST_STRIDE, LEAST_STRIDE))
            .collect();
        Ok(Self {
            space,
            n,
            estimator,
            climb_count: climbs.len(),
            climbs,
            worst: None,
        })
    }

    /// The share of the climbs that have ended.
    pub fn progress(&self) -> f64 {
        1.0 - self.climbs.len() as f64 / self.climb_count as f64
    }

    /// The worst chain so far.
    pub fn worst(&self) -> Option<&WorstChain> {
        self.worst.as_ref()
    }
}

impl Incremental for WorstChainSearch {
    fn advance(&mut self) {
        for _ in 0..PIECE_CHAINS {
            let Some(climb) = self.climbs.last_mut() else {
                return;
            };
            climb.advance(|point| {
                WorstChain::challenge(
                    &mut self.worst,
                    self.space.chain(point),
                    self.n,
                    self.estimator,
                )
            });
            self.climbs.pop_if(|climb| climb.is_done());
        }
    }

    fn is_done(&self) -> bool {
        self.climbs.is_empty()
    }
}

/// The chains that are searched.
#[derive(Clone, Copy, Debug)]
struct Space {
    states: usize,
    assumed_gap: Option<f64>,
}

impl Space {
    /// The entries whose log-weights are a point's coordinates.
    fn entries(self) -> impl Iterator<Item = (usize, usize)> {
        iproduct!(0..self.states, 0..self.states)
            .filter(move |(i, j)| i <= j || self.assumed_gap.is_none())
    }

    /// The uniform chain, the kinds that the paper's proofs use, and random ones.
    fn starts(self, n: u64) -> Vec<Vec<f64>> {
        let rare = -(n as f64).ln();
        let brief = self.assumed_gap.map_or(rare, |gap| rare.max(gap.ln()));
        let table = |weight: &dyn Fn(usize, usize) -> f64| {
            self.entries().map(|(i, j)| weight(i, j)).collect_vec()
        };
        // State 1 is entered rarely. The rest are left as slowly as the assumption allows.
        let beside_sticky_state = |i, j, inner: f64| match (i, j) {
            (0, 0) => 0.0,
            (0, _) | (_, 0) => rare,
            _ => rare - brief + inner,
        };
        let mut starts = vec![
            table(&|_, _| 0.0),
            table(&|i, j| beside_sticky_state(i, j, if i == j { 0.0 } else { brief })),
            table(&|i, j| beside_sticky_state(i, j, 0.0)),
            table(&|i, j| if i == 0 && j == 0 { 0.0 } else { rare }),
        ];
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut random = || self.entries().map(|_| rare * rng.random::<f64>()).collect();
        starts.extend((0..RANDOM_STARTS).map(|_| random()));
        starts
    }

    fn chain(self, point: &[f64]) -> Chain {
        let mut rows = vec![vec![0.0; self.states]; self.states];
        for ((i, j), log_weight) in self.entries().zip(point) {
            rows[i][j] = log_weight.clamp(-MAX_LOG_WEIGHT, MAX_LOG_WEIGHT).exp();
            if self.assumed_gap.is_some() {
                rows[j][i] = rows[i][j];
            }
        }
        let chain = normalised(rows);
        match self.assumed_gap {
            Some(assumption) => with_gap_at_least(chain, assumption),
            None => chain,
        }
    }
}

/// Redrawing the state from π with probability t keeps π and reversibility, and multiplies every
/// other eigenvalue by 1 − t.
fn with_gap_at_least(chain: Chain, assumption: f64) -> Chain {
    let wanted = (assumption * (1.0 + GAP_MARGIN)).min(1.0);
    let gap = Spectrum::of(&chain).absolute_gap;
    if gap >= wanted {
        return chain;
    }
    let (redraw, distribution) = (
        (wanted - gap) / (1.0 - gap),
        stationary_distribution(&chain),
    );
    let mixed = |row: &[f64]| {
        let pairs = row.iter().zip(&distribution);
        pairs
            .map(|(own, drawn)| (1.0 - redraw) * own + redraw * drawn)
            .collect()
    };
    normalised(chain.rows().map(mixed).collect())
}

fn normalised(mut rows: Vec<Vec<f64>>) -> Chain {
    for row in &mut rows {
        let total: f64 = row.iter().sum();
        row.iter_mut().for_each(|weight| *weight /= total);
    }
    Chain::from_rows(&rows).expect("normalised weights are distributions")
}
