//! The rule's guesses on the cells of a quadrature, from which its risk on any chain is a short sum.

use crate::Incremental;
use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::estimator::minimax::cell::{Ending, logs};
use crate::estimator::minimax::class::Class;
use crate::estimator::minimax::design::add_half_exits;
use crate::estimator::minimax::quadrature::Quadrature;
use crate::estimator::minimax::rule::Rule;
use crate::risk::exact;

/// The guesses in one call of `advance`: 1 to 3 ms.
const PIECE_CELLS: usize = 600;

#[derive(Clone, Debug)]
pub struct RuleTable {
    class: Class,
    rule: Rule,
    quadrature: Quadrature,
    log_guesses: Vec<[f64; 2]>,
}

impl RuleTable {
    pub fn new(class: Class, rule: Rule, quadrature: Quadrature) -> Self {
        Self {
            class,
            rule,
            quadrature,
            log_guesses: Vec::new(),
        }
    }

    /// In nats, from a stationary start, once the table is done. It is `None` if add-½'s exact risk
    /// is needed and withheld.
    pub fn risk(&self, flips @ [a, b]: [f64; 2]) -> Option<f64> {
        if self.class.mean_exits(flips) > add_half_exits(self.class.n) {
            let chain = Chain::from_rows(&[[1.0 - a, a], [b, 1.0 - b]]).ok()?;
            return Some(exact::risk(&chain, self.class.n, Estimator::ADD_HALF)?.nats());
        }
        let risk = |ending: &Ending| self.quadrature.likelihood(ending).risk(&self.log_guesses);
        Some(Ending::both(flips).iter().map(risk).sum())
    }
}

impl Incremental for RuleTable {
    fn advance(&mut self) {
        let missing = self
            .quadrature
            .cells()
            .skip(self.log_guesses.len())
            .take(PIECE_CELLS);
        self.log_guesses
            .extend(missing.map(|cell| logs(self.rule.guess(cell))));
    }

    fn is_done(&self) -> bool {
        self.log_guesses.len() == self.quadrature.cells().len()
    }
}
