//! The work on sequences that have been read: first the fit, then the race.

use std::rc::Rc;

use markov_risk::Incremental;
use markov_risk::estimator::{Estimator, EstimatorKind, Parameters, Racing};
use markov_risk::fit::{Counting, Race, highest_order};
use markov_risk::sequences::Sequences;
use serde::{Deserialize, Serialize};

use super::findings::{Findings, Fit, Overview};
use crate::scenario::{FitSettings, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyRequest {
    pub fit: FitSettings,
    kinds: Vec<EstimatorKind>,
    parameters: Parameters,
}

impl StudyRequest {
    pub fn of(scenario: &Scenario) -> Self {
        let runs = |kind: &EstimatorKind| match kind.description().racing {
            Racing::Always => true,
            Racing::IfChosen => scenario.estimators.contains(kind),
            Racing::Never => false,
        };
        let kinds: Vec<_> = EstimatorKind::ALL.into_iter().filter(runs).collect();
        Self {
            fit: scenario.fit,
            parameters: scenario.parameters(&kinds),
            kinds,
        }
    }

    /// The rules with n at the data's length. No two are the same.
    fn runners(&self, data: &Sequences) -> Vec<(EstimatorKind, Estimator)> {
        let mut runners: Vec<(EstimatorKind, Estimator)> = Vec::new();
        for &kind in &self.kinds {
            let estimator = kind.at(data.length().max(2) as u64, &self.parameters);
            if runners.iter().all(|(_, other)| *other != estimator) {
                runners.push((kind, estimator));
            }
        }
        runners
    }

    fn counting(&self, data: &Rc<Sequences>) -> Option<Counting> {
        let order = self.fit.order.min(highest_order(data.states.len()));
        Counting::new(data.clone(), order)
    }
}

fn race(data: &Rc<Sequences>, runners: &[(EstimatorKind, Estimator)]) -> Race {
    let estimators: Vec<_> = runners.iter().map(|runner| runner.1).collect();
    Race::new(data.clone(), &estimators)
}

pub(super) struct Study {
    data: Rc<Sequences>,
    overview: Rc<Overview>,
    asked: StudyRequest,
    /// `None` once the fit is made.
    counting: Option<Counting>,
    fit: Option<Rc<Fit>>,
    runners: Vec<(EstimatorKind, Estimator)>,
    race: Race,
}

impl Study {
    pub fn new(data: Sequences, overview: Overview, asked: StudyRequest) -> Self {
        let data = Rc::new(data);
        let runners = asked.runners(&data);
        Self {
            overview: Rc::new(overview),
            counting: asked.counting(&data),
            fit: None,
            race: race(&data, &runners),
            runners,
            asked,
            data,
        }
    }

    /// Keeps whatever work still answers the request.
    pub fn ask(&mut self, asked: StudyRequest) {
        if asked.fit != self.asked.fit {
            (self.counting, self.fit) = (asked.counting(&self.data), None);
        }
        let runners = asked.runners(&self.data);
        if runners != self.runners {
            self.race = race(&self.data, &runners);
            self.runners = runners;
        }
        self.asked = asked;
    }

    pub fn findings(&self) -> Option<Findings> {
        Some(Findings {
            overview: self.overview.clone(),
            fit: self.fit.clone()?,
            runners: self.runners.clone(),
            parameters: self.asked.parameters.clone(),
            standings: Rc::new(self.race.standings().clone()),
        })
    }
}

impl Incremental for Study {
    fn advance(&mut self) {
        if let Some(counting) = self.counting.take_if(|counting| counting.is_done()) {
            self.fit = Some(Rc::new(Fit::of(counting.finish(), self.asked.fit.rule)));
        } else if let Some(counting) = &mut self.counting {
            counting.advance();
        } else if !self.race.is_done() {
            self.race.advance();
        }
    }

    fn is_done(&self) -> bool {
        self.counting.is_none() && self.race.is_done()
    }
}
