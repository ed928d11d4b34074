//! All that the searches for one worst case have found. Its curve, its sentence and its chain are
//! made from this one value.

use std::collections::BTreeMap;
use std::rc::Rc;

use markov_risk::chain::{Start, Table};

use super::worst::{Effort, Found, Searched, WorstCase, WorstRequest};
use crate::scenario::{Edit, Scenario, SearchStart, Tab};

/// At a peak, rounding the probabilities to this many digits leaves six digits of the risk.
const READABLE_DIGITS: usize = 4;
/// Growth is judged by the slope between the first two of these lengths and between the last two.
pub const GROWTH_LENGTHS: [u64; 3] = [10u64.pow(6), 10u64.pow(10), 10u64.pow(15)];
/// A curve is level if it changes by less than this share of its height between the last two.
const LEVEL_SHARE: f64 = 0.01;
/// It is straight if its slope changes by less than this share. That of log log n falls by 36%.
const STRAIGHT_SHARE: f64 = 0.08;

/// The shape of n × risk against ln n.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    Level,
    Falling,
    Slowing,
    Straight,
    Quickening,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorstRecord {
    pub case: WorstCase,
    /// The worst chain that any search has met at each n.
    found: BTreeMap<u64, Found>,
    finished: Vec<Effort>,
}

impl WorstRecord {
    pub fn new(case: WorstCase) -> Self {
        Self {
            case,
            found: BTreeMap::new(),
            finished: Vec::new(),
        }
    }

    /// Takes in a search's answer, unless it is of another case.
    pub fn add(&mut self, request: &WorstRequest, searched: &Searched, is_final: bool) {
        if request.case != self.case {
            return;
        }
        for found in &searched.found {
            if self
                .at(found.n)
                .is_none_or(|known| known.height() < found.height())
            {
                self.found.insert(found.n, found.clone());
            }
        }
        if is_final && !self.has_finished(request.effort) {
            self.finished.push(request.effort);
        }
    }

    pub fn has_finished(&self, effort: Effort) -> bool {
        self.finished.contains(&effort)
    }

    /// The request for a search that has yet to be finished.
    pub fn wanted(&self, effort: Effort) -> Option<WorstRequest> {
        (!self.has_finished(effort)).then(|| self.case.request(effort))
    }

    pub fn at(&self, n: u64) -> Option<&Found> {
        self.found.get(&n)
    }

    /// The curve's points so far, with the one at `n`, in order.
    pub fn curve(&self, n: u64) -> impl Iterator<Item = &Found> {
        let is_drawn =
            move |found: &&Found| found.n == n || Effort::Curve.lengths().contains(&found.n);
        self.found.values().filter(is_drawn)
    }

    fn slope_between(&self, from: u64, to: u64) -> Option<f64> {
        Some((self.at(to)?.height() - self.at(from)?.height()) / (to as f64 / from as f64).ln())
    }

    /// Of n × risk against ln n, between the curve's lengths on either side of `n`.
    pub fn slope(&self, n: u64) -> Option<f64> {
        let lengths = Effort::Curve.lengths().iter().copied();
        let before = lengths.clone().rfind(|&other| other < n).unwrap_or(n);
        self.slope_between(
            before,
            lengths.clone().find(|&other| other > n).unwrap_or(n),
        )
    }

    pub fn growth(&self) -> Option<Growth> {
        let [first, middle, last] = GROWTH_LENGTHS;
        let (earlier, later) = (
            self.slope_between(first, middle)?,
            self.slope_between(middle, last)?,
        );
        let rise = self.at(last)?.height() / self.at(middle)?.height() - 1.0;
        Some(match () {
            _ if rise.abs() < LEVEL_SHARE => Growth::Level,
            _ if rise < 0.0 => Growth::Falling,
            _ if later < (1.0 - STRAIGHT_SHARE) * earlier => Growth::Slowing,
            _ if later > (1.0 + STRAIGHT_SHARE) * earlier => Growth::Quickening,
            _ => Growth::Straight,
        })
    }

    /// Explore on the chain found at the scenario's n, with the estimator that it is worst for.
    pub fn opened(&self, scenario: &Scenario) -> Option<Scenario> {
        // Rounding would break an assumed gap, and reversibility with it.
        let digits = self.case.assumed_gap.is_none().then_some(READABLE_DIGITS);
        let table = Table::with_rests(&self.at(scenario.n)?.worst.chain, digits);
        let mut opened = scenario.edited(&Edit::Open(Rc::new(table))).ok()?;
        if !opened.estimators.contains(&self.case.kind) {
            opened = opened.edited(&Edit::ToggleEstimator(self.case.kind)).ok()?;
        }
        if self.case.start == SearchStart::Fixed {
            opened.start = Start::Fixed(0);
        }
        opened.study.tab = Tab::Risk;
        Some(opened)
    }
}
