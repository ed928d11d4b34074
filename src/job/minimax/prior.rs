//! The least favourable prior on two-state chains, and its Bayes rule's risk on each of them.

use markov_risk::Incremental;
use markov_risk::risk::Risk;
use markov_risk::risk::minimax::two_states::{TwoStateSolver, WeightedChain};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Urgency};

/// The cells along each side of the square.
const CELLS: usize = 48;
/// The square reaches flip probabilities this many times smaller than 1/n.
const REACH: f64 = 30.0;

/// The scale of the square's sides, which is logarithmic near both 0 and 1.
pub fn logit(probability: f64) -> f64 {
    (probability / (1.0 - probability)).ln()
}

pub fn flip_probability(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PriorRequest {
    pub n: u64,
    pub assumed_gap: Option<f64>,
}

impl PriorRequest {
    /// Each side runs from minus this logit to plus it.
    pub fn half_width(self) -> f64 {
        (REACH * self.n as f64).ln()
    }

    /// The logits of the cells' middles along a side.
    pub fn middles(self) -> Vec<f64> {
        let share = |cell: usize| (2 * cell + 1) as f64 / CELLS as f64 - 1.0;
        (0..CELLS)
            .map(|cell| self.half_width() * share(cell))
            .collect()
    }

    fn allows(self, [u, v]: [f64; 2]) -> bool {
        self.assumed_gap
            .is_none_or(|gap| (gap..=2.0 - gap).contains(&(u + v)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PriorMap {
    pub prior: Vec<WeightedChain>,
    pub bounds: (Risk, Risk),
    /// The rule's risk in nats, up to the diagonal of each row, since swapping the states changes
    /// nothing. It is `None` where the gap is below the assumed one.
    risks: Vec<Vec<Option<f64>>>,
}

impl PriorMap {
    pub fn risk(&self, row: usize, column: usize) -> Option<f64> {
        self.risks[row.max(column)][row.min(column)]
    }
}

pub struct PriorJob {
    request: PriorRequest,
    solver: TwoStateSolver,
    risks: Vec<Vec<Option<f64>>>,
}

impl Job for PriorJob {
    const URGENCY: Urgency = Urgency::Curve;
    const AWAITS_ANSWER: bool = true;
    type Request = PriorRequest;
    type Output = PriorMap;

    fn start(request: PriorRequest, _: Option<Self>) -> Self {
        Self {
            request,
            solver: TwoStateSolver::new(request.n, request.assumed_gap),
            risks: Vec::new(),
        }
    }

    fn output(&self) -> Option<PriorMap> {
        let bounds = self.solver.bounds().filter(|_| self.is_done())?;
        Some(PriorMap {
            prior: self.solver.prior(),
            bounds,
            risks: self.risks.clone(),
        })
    }
}

impl Incremental for PriorJob {
    fn advance(&mut self) {
        if !self.solver.is_done() {
            self.solver.advance();
        } else if !self.is_done() {
            let middles = &self.request.middles()[..=self.risks.len()];
            let risk = |&across: &f64| {
                let flips = [across, middles[middles.len() - 1]].map(flip_probability);
                self.request
                    .allows(flips)
                    .then(|| self.solver.rule_risk(flips))?
            };
            self.risks.push(middles.iter().map(risk).collect());
        }
    }

    fn is_done(&self) -> bool {
        self.risks.len() == CELLS
    }
}
