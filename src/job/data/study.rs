//! The work on sequences that have been read: first the fit, then the race.

use std::rc::Rc;

use markov_io::fit::{Counting, Race, highest_order};
use markov_io::import::{Notice, Sequences};
use markov_risk::Incremental;
use markov_risk::estimator::{Estimator, EstimatorKind};
use serde::{Deserialize, Serialize};

use super::{Findings, Fit, Overview};
use crate::scenario::{FitSettings, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyRequest {
    pub fit: FitSettings,
    /// No two are the same rule.
    pub runners: Vec<(EstimatorKind, Estimator)>,
}

impl StudyRequest {
    /// Every estimator runs, except that add-c does only if the user has chosen it.
    pub fn of(scenario: &Scenario) -> Self {
        let mut runners: Vec<(EstimatorKind, Estimator)> = Vec::new();
        for kind in EstimatorKind::ALL {
            let estimator = scenario.estimator(kind);
            let is_wanted = kind != EstimatorKind::AddC || scenario.estimators.contains(&kind);
            if is_wanted && runners.iter().all(|(_, other)| *other != estimator) {
                runners.push((kind, estimator));
            }
        }
        Self {
            fit: scenario.fit,
            runners,
        }
    }

    fn counting(&self, data: &Rc<Sequences>) -> Option<Counting> {
        let order = self.fit.order.min(highest_order(data.states.len()));
        Counting::new(data.clone(), order)
    }

    fn race(&self, data: &Rc<Sequences>) -> Race {
        let estimators: Vec<_> = self.runners.iter().map(|runner| runner.1).collect();
        Race::new(data.clone(), &estimators)
    }
}

pub(super) struct Study {
    data: Rc<Sequences>,
    overview: Rc<Overview>,
    asked: StudyRequest,
    /// Until the fit is made.
    counting: Option<Counting>,
    fit: Option<Rc<Fit>>,
    race: Race,
}

impl Study {
    pub fn new(data: Sequences, notices: Vec<Notice>, asked: StudyRequest) -> Self {
        let data = Rc::new(data);
        Self {
            overview: Rc::new(Overview::of(&data, notices)),
            counting: asked.counting(&data),
            fit: None,
            race: asked.race(&data),
            asked,
            data,
        }
    }

    /// Keeps whatever work still answers the request.
    pub fn ask(&mut self, asked: StudyRequest) {
        if asked.fit != self.asked.fit {
            (self.counting, self.fit) = (asked.counting(&self.data), None);
        }
        if asked.runners != self.asked.runners {
            self.race = asked.race(&self.data);
        }
        self.asked = asked;
    }

    pub fn findings(&self) -> Option<Findings> {
        Some(Findings {
            overview: self.overview.clone(),
            fit: self.fit.clone()?,
            runners: self.asked.runners.clone(),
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
