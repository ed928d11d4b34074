//! The part of a scenario that a computation depends on, and nothing else, so that other changes
//! do not start it again.

use std::cell::RefCell;
use std::rc::Rc;

use markov_risk::chain::{Evaluated, Formulas, Letters, Place, Problem, Start, Table};
use markov_risk::estimator::{Estimator, EstimatorKind, Parameters};
use markov_risk::risk::Risk;
use serde::{Deserialize, Serialize};

use crate::scenario::Scenario;

type Parsed = Result<Rc<Formulas>, Vec<Problem>>;

thread_local! {
    /// A slider's move leaves the table as it was, and every job of that move has the same table.
    static LAST_PARSED: RefCell<Option<(Rc<Table>, Parsed)>> = const { RefCell::new(None) };
}

/// A chain for each n.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainSpec {
    pub table: Rc<Table>,
    pub letters: Letters,
    pub start: Start,
}

impl ChainSpec {
    fn formulas(&self) -> Parsed {
        LAST_PARSED.with_borrow_mut(|last| {
            let kept = last.take().filter(|(table, _)| *table == self.table);
            let parsed = kept.map_or_else(|| self.table.parse().map(Rc::new), |(_, parsed)| parsed);
            *last = Some((self.table.clone(), parsed.clone()));
            parsed
        })
    }

    pub fn depends_on_n(&self) -> bool {
        self.formulas()
            .is_ok_and(|formulas| formulas.depends_on_n())
    }

    /// The samples that a curve may take: enough for any curve but one that oscillates, and fewer
    /// where each takes a noticeable time.
    pub(super) fn most_samples(&self) -> usize {
        match self.table.cells.len() {
            ..=48 => 400,
            _ => 120,
        }
    }

    pub fn at(&self, n: u64) -> Result<Evaluated, Vec<Problem>> {
        let refusal = |message| {
            vec![Problem {
                place: Place::Table,
                message,
                repairs: Vec::new(),
            }]
        };
        let mut evaluated = self.formulas()?.evaluate(n, &self.letters)?;
        let (order, least) = (evaluated.chain.order(), evaluated.chain.min_length());
        if n < least {
            return Err(refusal(format!(
                "n is {n}, but a chain of order {order} needs n of at least {least}."
            )));
        }
        evaluated.chain = evaluated
            .chain
            .with_start(self.start)
            .map_err(|error| refusal(error.to_string()))?;
        Ok(evaluated)
    }
}

/// A chain, and the chosen estimators that apply to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub chain: ChainSpec,
    /// Every list of results is in this order.
    pub kinds: Vec<EstimatorKind>,
    pub parameters: Parameters,
}

impl Setup {
    /// `None` while the scenario comes from a faulty link.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        Self::of_kinds(scenario, scenario.applicable())
    }

    /// The chain with one estimator, chosen or not, which must apply to it.
    pub fn of_one(scenario: &Scenario, kind: EstimatorKind) -> Option<Self> {
        Self::of_kinds(scenario, vec![kind])
    }

    /// The chain with these estimators, which must apply to it.
    pub fn of_kinds(scenario: &Scenario, kinds: Vec<EstimatorKind>) -> Option<Self> {
        scenario.faults.is_empty().then(|| Self {
            chain: ChainSpec {
                table: scenario.table.clone(),
                letters: scenario.sliders().into_iter().collect(),
                start: scenario.start,
            },
            parameters: scenario.parameters(&kinds),
            kinds,
        })
    }

    /// The rules for paths of length n.
    pub fn estimators(&self, n: u64) -> Vec<Estimator> {
        self.estimators_where(n, |_| true)
    }

    pub(super) fn estimators_where(
        &self,
        n: u64,
        is_wanted: impl Fn(EstimatorKind) -> bool,
    ) -> Vec<Estimator> {
        let wanted = self.kinds.iter().filter(|&&kind| is_wanted(kind));
        wanted.map(|kind| kind.at(n, &self.parameters)).collect()
    }

    /// The risks of the wanted estimators, each in its place among all of them.
    pub(super) fn aligned(
        &self,
        risks: Vec<Option<Risk>>,
        is_wanted: impl Fn(EstimatorKind) -> bool,
    ) -> Vec<Option<Risk>> {
        let mut risks = risks.into_iter();
        let risk = |&kind| is_wanted(kind).then(|| risks.next()?)?;
        self.kinds.iter().map(risk).collect()
    }
}
