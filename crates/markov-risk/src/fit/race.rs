//! Each estimator's cumulative log-loss Σ_t −ln Q(x_t | x_1 … x_{t−1}) on the data.
//!
//! Every lane is scored on every symbol, so that orders can be compared. Just after a break there
//! are fewer than m symbols of context, and a lane of order m guesses as its estimator does at the
//! highest order that has one. Counts carry over a break; transitions do not.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::highest_order;
use crate::Incremental;
use crate::estimator::{CesaroScorer, Estimator, Evidence, Learner};
use crate::sequences::{BREAK, Sequences};

/// As many as a chart can show.
const MAX_POINTS: usize = 400;
/// A few milliseconds of work.
const PIECE_SYMBOLS: usize = 1 << 12;
/// Probabilities are multiplied until they fall below this, which saves a logarithm for each. No
/// probability but 0 is small enough to underflow from here.
const LEAST_PRODUCT: f64 = 1e-200;

/// One estimator at one order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub estimator: Estimator,
    pub order: usize,
    /// The loss so far, at each of [`Standings::steps`].
    pub loss_nats: Vec<f64>,
    /// The first step that was given probability 0. The loss is infinite from there on.
    pub impossible_step: Option<u64>,
    /// The guessed distribution of the symbol after the last of [`Standings::steps`], once the
    /// race is over.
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

/// What the estimators know at one order.
struct Memory {
    learner: Learner,
    cesaro: Option<CesaroScorer>,
    /// What Cesàro gave the symbol that is being scored.
    cesaro_probability: f64,
}

impl Memory {
    fn guess(&self, estimator: Estimator) -> Vec<f64> {
        match (estimator, &self.cesaro, self.learner.transitions()) {
            (Estimator::Cesaro, Some(cesaro), Some(time)) => {
                cesaro.guess(self.learner.last_context(), time)
            }
            _ => self.learner.predict(estimator),
        }
    }
}

/// A lane's loss so far is `loss_nats` − ln `product`.
#[derive(Clone)]
struct Score {
    loss_nats: f64,
    product: f64,
}

impl Score {
    fn settle(&mut self) -> f64 {
        self.loss_nats -= std::mem::replace(&mut self.product, 1.0).ln();
        self.loss_nats
    }
}

/// Scores estimators on long data a piece at a time.
pub struct Race {
    data: Rc<Sequences>,
    /// One for each order.
    memories: Vec<Memory>,
    standings: Standings,
    /// One for each lane.
    scores: Vec<Score>,
    position: usize,
    step: usize,
    length: usize,
    /// The symbols since the last break.
    run: usize,
}

impl Race {
    /// A lane for each of `estimators` at each order from 0 to [`highest_order`] where it applies.
    pub fn new(data: Rc<Sequences>, estimators: &[Estimator]) -> Self {
        let (states, length) = (data.states.len(), data.length());
        let (mut memories, mut lanes) = (Vec::new(), Vec::new());
        for order in 0..=highest_order(states) {
            memories.push(Memory {
                learner: Learner::new(states, order, &[]),
                cesaro: (estimators.contains(&Estimator::Cesaro))
                    .then(|| CesaroScorer::new(states, order, length)),
                cesaro_probability: 1.0,
            });
            for &estimator in estimators {
                if estimator.objection(states, order).is_none() {
                    lanes.push(Lane {
                        estimator,
                        order,
                        loss_nats: vec![0.0],
                        impossible_step: None,
                        next: None,
                    });
                }
            }
        }
        let no_loss = Score {
            loss_nats: 0.0,
            product: 1.0,
        };
        Self {
            data,
            memories,
            scores: vec![no_loss; lanes.len()],
            standings: Standings {
                steps: vec![0],
                lanes,
            },
            position: 0,
            step: 0,
            length,
            run: 0,
        }
    }

    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// The counts and the rule that make a lane's next guess.
    fn guesser(&self, lane: &Lane) -> (&Memory, Estimator) {
        let order = lane.order.min(self.run);
        let is_one_path = self.run == self.step;
        let estimator = match lane.estimator {
            // Its special case is a single path that changed state once.
            Estimator::Hybrid { .. } if order == 0 || !is_one_path => Estimator::ADD_HALF,
            estimator => estimator,
        };
        (&self.memories[order], estimator)
    }

    fn interrupt(&mut self) {
        for memory in &mut self.memories {
            memory.learner.interrupt();
        }
        self.run = 0;
    }

    fn observe(&mut self, symbol: u8) {
        for memory in &mut self.memories {
            if let (Some(cesaro), Some(time)) = (&mut memory.cesaro, memory.learner.transitions()) {
                let context = memory.learner.last_context();
                memory.cesaro_probability = cesaro.observe(context, time, symbol.into());
            }
        }
        for lane in 0..self.scores.len() {
            self.score(lane, symbol);
        }
        for memory in &mut self.memories {
            memory.learner.observe(symbol);
        }
        self.step += 1;
        self.run += 1;
        if self.step.is_multiple_of(self.length.div_ceil(MAX_POINTS)) || self.step == self.length {
            self.standings.steps.push(self.step as u64);
            for (lane, score) in self.standings.lanes.iter_mut().zip(&mut self.scores) {
                lane.loss_nats.push(score.settle());
            }
        }
    }

    fn score(&mut self, lane: usize, symbol: u8) {
        if self.scores[lane].loss_nats == f64::INFINITY {
            return;
        }
        let probability = match self.guesser(&self.standings.lanes[lane]) {
            (memory, Estimator::Cesaro) => memory.cesaro_probability,
            (memory, estimator) => estimator.probability(&memory.learner, symbol.into()),
        };
        let score = &mut self.scores[lane];
        score.product *= probability;
        if score.product < LEAST_PRODUCT && score.settle() == f64::INFINITY {
            self.standings.lanes[lane].impossible_step = Some(self.step as u64 + 1);
        }
    }
}

impl Incremental for Race {
    fn advance(&mut self) {
        let end = self.data.symbols.len().min(self.position + PIECE_SYMBOLS);
        for position in self.position..end {
            match self.data.symbols[position] {
                BREAK => self.interrupt(),
                symbol => self.observe(symbol),
            }
        }
        self.position = end;
        if self.is_done() {
            for lane in 0..self.scores.len() {
                let (memory, estimator) = self.guesser(&self.standings.lanes[lane]);
                self.standings.lanes[lane].next = Some(memory.guess(estimator));
            }
        }
    }

    fn is_done(&self) -> bool {
        self.position == self.data.symbols.len()
    }
}
