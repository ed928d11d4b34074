//! Each estimator's cumulative log-loss Σ_t −ln Q(x_t | x_1 … x_{t−1}) on the data.
//!
//! Every lane is scored on every symbol, so that orders can be compared. Just after a break there
//! are fewer than m symbols of context, and a lane of order m guesses as its estimator does at the
//! highest order that has one. Counts carry over a break; transitions do not.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::highest_order;
use crate::estimator::{Estimator, Learner};
use crate::import::{BREAK, Sequences};

/// As many as a chart can show.
const MAX_POINTS: usize = 400;
/// A symbol costs about this much in each lane, besides a unit for each state.
const LANE_WORK: usize = 12;
/// In all of Cesàro's lanes.
const CESARO_WORK: usize = 300;
const PIECE_WORK: usize = 400_000;

/// One estimator at one order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub estimator: Estimator,
    pub order: usize,
    /// The loss so far, at each of [`Standings::steps`].
    pub loss_nats: Vec<f64>,
    /// The first step that was given chance 0. The loss is infinite from there on.
    pub impossible_step: Option<u64>,
    /// The guessed law of the symbol after the last of [`Standings::steps`], once the race is over.
    pub next: Option<Vec<f64>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    /// Numbers of symbols, evenly spaced from 0. When the race is over, the last is all of them.
    pub steps: Vec<u64>,
    /// By order, and then in the order of the estimators.
    pub lanes: Vec<Lane>,
}

impl Standings {
    /// The lane with the least loss so far, and of equal ones the first.
    pub fn leader(&self) -> Option<&Lane> {
        let loss = |lane: &Lane| lane.loss_nats.last().copied().unwrap_or(0.0);
        self.lanes.iter().min_by(|a, b| loss(a).total_cmp(&loss(b)))
    }
}

pub struct Race {
    data: Rc<Sequences>,
    /// One for each order.
    learners: Vec<Learner>,
    /// What a symbol costs, at most.
    symbol_work: usize,
    standings: Standings,
    /// For each lane.
    loss_nats: Vec<f64>,
    position: usize,
    step: usize,
    length: usize,
    /// The symbols since the last break.
    run: usize,
}

impl Race {
    /// A lane for each of `estimators` at each order from 0 to [`highest_order`] where it applies.
    pub fn new(data: Rc<Sequences>, estimators: &[Estimator]) -> Self {
        let states = data.states.len();
        let orders = 0..=highest_order(states);
        let cesaro_work = usize::from(estimators.contains(&Estimator::Cesaro)) * CESARO_WORK;
        let lanes: Vec<_> = (orders.clone())
            .flat_map(|order| estimators.iter().map(move |&estimator| (estimator, order)))
            .filter(|&(estimator, order)| estimator.objection(states, order).is_none())
            .map(|(estimator, order)| Lane {
                estimator,
                order,
                loss_nats: vec![0.0],
                impossible_step: None,
                next: None,
            })
            .collect();
        Self {
            learners: orders
                .map(|order| Learner::for_every_step(states, order, estimators))
                .collect(),
            symbol_work: (lanes.len() + 1) * (LANE_WORK + states) + cesaro_work,
            loss_nats: vec![0.0; lanes.len()],
            standings: Standings {
                steps: vec![0],

                lanes,
            },
            position: 0,
            step: 0,
            length: data.length(),
            run: 0,
            data,
        }
    }

    pub fn advance(&mut self) {
        let end = self
            .data
            .symbols
            .len()
            .min(self.position + PIECE_WORK.div_ceil(self.symbol_work));
        for position in self.position..end {
            match self.data.symbols[position] {
                BREAK => {
                    self.learners.iter_mut().for_each(Learner::interrupt);
                    self.run = 0;
                }
                symbol => self.score(symbol),
            }
        }
        self.position = end;
        if self.is_done() {
            for lane in 0..self.loss_nats.len() {
                let (learner, estimator) = self.guesser(&self.standings.lanes[lane]);
                self.standings.lanes[lane].next = Some(learner.predict(estimator));
            }
        }
    }

    pub fn is_done(&self) -> bool {
        self.position == self.data.symbols.len()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.position as f64 / self.data.symbols.len() as f64
    }

    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Who makes a lane's next guess.
    fn guesser(&self, lane: &Lane) -> (&Learner, Estimator) {
        let order = lane.order.min(self.run);
        let is_one_path = self.run == self.step;
        let estimator = match lane.estimator {
            // Its special case is a single path that changed state once.
            Estimator::Hybrid { .. } if order == 0 || !is_one_path => Estimator::ADD_HALF,
            estimator => estimator,
        };
        (&self.learners[order], estimator)
    }

    fn score(&mut self, symbol: u8) {
        for lane in 0..self.loss_nats.len() {
            if self.loss_nats[lane].is_infinite() {
                continue;
            }
            let (learner, estimator) = self.guesser(&self.standings.lanes[lane]);
            let chance = learner.chance(estimator, symbol);
            self.loss_nats[lane] -= libm::log(chance);
            if chance == 0.0 {
                self.standings.lanes[lane].impossible_step = Some(self.step as u64 + 1);
            }
        }

        self.learners
            .iter_mut()
            .for_each(|learner| learner.observe(symbol));
        self.step += 1;
        self.run += 1;
        if self.step.is_multiple_of(self.length.div_ceil(MAX_POINTS)) || self.step == self.length {
            self.standings.steps.push(self.step as u64);
            for (lane, &loss) in self.standings.lanes.iter_mut().zip(&self.loss_nats) {
                lane.loss_nats.push(loss);
            }
        }
    }
}
