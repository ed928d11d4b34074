//! The bounds for a comparison: first rough ones at every point, and then each as narrow as it gets.

use std::collections::VecDeque;

use markov_risk::Incremental;

use super::comparison::Comparison;
use super::query::{Bracket, Query, Solver};
use crate::job::{Job, Urgency};

/// Enough for every figure, so that a return to one costs nothing.
const MOST_KEPT: usize = 400;

struct Known {
    query: Query,
    bracket: Bracket,
    is_final: bool,
}

/// One solver runs at a time, since each holds megabytes.
pub struct BoundsJob<const IS_MARKER: bool> {
    queries: Vec<Query>,
    /// The newest last, with those of earlier requests.
    known: VecDeque<Known>,
    running: Option<(Query, Solver)>,
}

pub type BandsJob = BoundsJob<false>;
pub type MarkerJob = BoundsJob<true>;

impl<const IS_MARKER: bool> BoundsJob<IS_MARKER> {
    fn known(&self, query: &Query) -> Option<&Known> {
        self.known.iter().find(|known| known.query == *query)
    }

    fn first_unknown(&self) -> Option<&Query> {
        self.queries
            .iter()
            .find(|query| self.known(query).is_none())
    }

    fn next_query(&self) -> Option<&Query> {
        let is_rough = |query: &&Query| self.known(query).is_some_and(|known| !known.is_final);
        self.first_unknown()
            .or_else(|| self.queries.iter().find(is_rough))
    }
}

impl<const IS_MARKER: bool> Job for BoundsJob<IS_MARKER>
where
    Self: crate::job::Listed,
{
    const URGENCY: Urgency = if IS_MARKER {
        Urgency::Readout
    } else {
        Urgency::Curve
    };
    const AWAITS_ANSWER: bool = true;
    type Request = Comparison;
    /// One for each of [`Comparison::queries`].
    type Output = Vec<Bracket>;

    fn start(request: Comparison, previous: Option<Self>) -> Self {
        let mut known = previous.map(|job| job.known).unwrap_or_default();
        known.drain(..known.len().saturating_sub(MOST_KEPT));
        Self {
            queries: request.queries(),
            known,
            running: None,
        }
    }

    fn output(&self) -> Option<Vec<Bracket>> {
        self.queries
            .iter()
            .map(|query| Some(self.known(query)?.bracket.clone()))
            .collect()
    }
}

impl<const IS_MARKER: bool> Incremental for BoundsJob<IS_MARKER> {
    fn advance(&mut self) {
        let start = |query: &Query| (query.clone(), Solver::new(query));
        let Some((query, mut solver)) =
            self.running.take().or_else(|| self.next_query().map(start))
        else {
            return;
        };
        solver.advance();
        let is_final = solver.is_done();
        if is_final || (self.known(&query).is_none() && solver.bracket().is_two_sided()) {
            self.known.retain(|known| known.query != query);
            self.known.push_back(Known {
                query,
                bracket: solver.bracket(),
                is_final,
            });
        } else {
            self.running = Some((query, solver));
        }
    }

    fn is_done(&self) -> bool {
        self.next_query().is_none()
    }
}
