//! A change to every cell of a table, which is too slow for the page when the table is large.

use std::rc::Rc;

use markov_risk::Incremental;
use markov_risk::chain::transform::Transform;
use markov_risk::chain::{Letters, Table};
use serde::{Deserialize, Serialize};

use super::{Job, Urgency};
use crate::scenario::Scenario;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransformRequest {
    pub transform: Transform,
    pub table: Rc<Table>,
    n: u64,
    letters: Letters,
}

impl TransformRequest {
    pub fn new(scenario: &Scenario, transform: Transform) -> Self {
        Self {
            transform,
            table: scenario.table.clone(),
            n: scenario.n,
            letters: scenario.letters.clone(),
        }
    }
}

/// The changed table, or why there is none.
pub struct TransformJob(Result<Rc<Table>, String>);

impl Job for TransformJob {
    const URGENCY: Urgency = Urgency::Readout;
    type Request = TransformRequest;
    type Output = Result<Rc<Table>, String>;

    fn start(request: TransformRequest, _previous: Option<Self>) -> Self {
        let changed = request
            .transform
            .apply(&request.table, request.n, &request.letters);
        Self(changed.map(Rc::new).map_err(|cause| cause.to_string()))
    }

    fn output(&self) -> Option<Self::Output> {
        Some(self.0.clone())
    }
}

impl Incremental for TransformJob {
    fn advance(&mut self) {}

    fn is_done(&self) -> bool {
        true
    }
}
