//! All that the page learns of the data. The symbols stay in the worker.

use std::rc::Rc;

use markov_io::import::{Arrangement, Column, Layout, Notice};
use markov_io::wording::empty_rows_remark;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::{Chain, Letters, MAX_LENGTH};
use markov_risk::estimator::{Estimator, EstimatorKind, Parameters};
use markov_risk::fit::{Counts, Fitted, Lane, MAX_ORDER, NeverLeft, Standings};
use markov_risk::sequences::Sequences;
use serde::{Deserialize, Serialize};

use crate::scenario::{Edit, FitRule, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub overview: Rc<Overview>,
    pub fit: Rc<Fit>,
    pub runners: Vec<(EstimatorKind, Estimator)>,
    pub parameters: Parameters,
    pub standings: Rc<Standings>,
}

impl Findings {
    /// The symbols that the race has come through.
    pub fn raced(&self) -> u64 {
        self.standings.steps.last().copied().unwrap_or(0)
    }

    pub fn is_race_over(&self) -> bool {
        self.raced() == self.overview.length
    }

    /// By order, and then in the order of the runners.
    pub fn lanes(&self) -> impl Iterator<Item = (EstimatorKind, &Lane)> {
        self.standings.lanes.iter().filter_map(|lane| {
            let (kind, _) = self.runners.iter().find(|it| it.1 == lane.estimator)?;
            Some((*kind, lane))
        })
    }

    /// `scenario` with the fitted chain in Explore, and n at the data's length.
    pub fn explored(&self, scenario: &Scenario) -> Option<Scenario> {
        let chain = &self.fit.chain.as_ref()?.0;
        let table = Rc::new(fitted(&self.fit.counts, self.fit.rule).table);
        Some(Scenario {
            n: self.overview.length.max(chain.min_length()),
            ..scenario.edited(&Edit::Open(table)).ok()?
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub states: Vec<String>,
    pub length: u64,
    /// The stretches that no missing value or new sequence interrupts.
    pub runs: u64,
    /// The end of the last stretch, as far back as any order looks.
    pub ending: Vec<u8>,
    pub columns: Vec<Column>,
    /// The one that was read, if the states ran down a column.
    pub column: Option<usize>,
    pub notices: Vec<Notice>,
}

impl Overview {
    pub(super) fn of(data: &Sequences, arrangement: Arrangement, notices: Vec<Notice>) -> Self {
        let (runs, last) = (data.runs()).fold((0, &[][..]), |(runs, _), run| (runs + 1, run));
        Self {
            states: data.states.clone(),
            length: data.length() as u64,
            runs,
            ending: last[last.len().saturating_sub(MAX_ORDER)..].to_vec(),
            columns: arrangement.columns,
            column: match arrangement.layout {
                Layout::Column(column) => Some(column),
                Layout::Rows | Layout::Joined => None,
            },
            notices,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    pub counts: Counts,
    pub rule: FitRule,
    /// A name for each row of counts.
    pub contexts: Vec<String>,
    /// `None` if there is only one state.
    pub chain: Option<(Chain, Spectrum)>,
    /// What became of the rows without counts.
    pub remark: Option<String>,
}

/// A row without counts is uniform, as the empirical estimator guesses it. Were it absorbing, the
/// stationary chain would never leave it.
fn fitted(counts: &Counts, rule: FitRule) -> Fitted {
    let mut counts = counts.clone();
    for count in counts.rows.iter_mut().flatten() {
        *count += u64::from(rule == FitRule::AddOne);
    }
    counts.fitted(NeverLeft::Uniform)
}

impl Fit {
    pub(super) fn of(counts: Counts, rule: FitRule) -> Self {
        let fitted = fitted(&counts, rule);
        let (table, remark) = (
            &fitted.table,
            empty_rows_remark(&fitted, NeverLeft::Uniform),
        );
        let evaluated = table
            .parse()
            .and_then(|formulas| formulas.evaluate(MAX_LENGTH, &Letters::new()));
        let context = |row: usize| match counts.order {
            0 => "any".into(),
            _ if counts.states.len() == 1 => counts.states[0].clone(),
            _ => table.context_name(row),
        };
        Self {
            contexts: (0..counts.rows.len()).map(context).collect(),
            chain: evaluated.ok().map(|evaluated| {
                let spectrum = Spectrum::of(&evaluated.chain);
                (evaluated.chain, spectrum)
            }),
            counts,
            rule,
            remark,
        }
    }
}
