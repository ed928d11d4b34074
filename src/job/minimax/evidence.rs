//! All the bounds behind a figure. Its curves, its table and its sentence are made from this one
//! value, so they cannot disagree.

use itertools::Itertools;
use markov_risk::risk::minimax::Class;

use super::comparison::{Comparison, Role};
use super::query::{Bound, Bracket, Method, Query, Side};

const BORROWED: &str = ", for a neighbouring class";

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub x: f64,
    pub query: Query,
    pub bracket: Bracket,
}

impl Sample {
    /// n × one of its bounds.
    pub fn height(&self, side: Side) -> Option<f64> {
        Some(self.bracket.side(side)?.risk.nats() * self.query.n as f64)
    }
}

/// The samples of one curve, in order of x.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub role: Role,
    pub samples: Vec<Sample>,
}

impl Trace {
    pub fn at(&self, x: f64) -> Option<&Sample> {
        self.samples.iter().find(|sample| sample.x == x)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    pub comparison: Comparison,
    pub traces: Vec<Trace>,
}

/// Whether no chain of `inner` is harder than the hardest of `outer`. For the states, that is
/// Lemma 19.
fn is_within(inner: Class, outer: Class) -> bool {
    inner.states <= outer.states
        && inner.order <= outer.order
        && inner.assumed_gap >= outer.assumed_gap
}

impl Evidence {
    pub fn new(comparison: &Comparison, brackets: &[Bracket]) -> Self {
        let traces = comparison
            .roles
            .iter()
            .zip(brackets.chunks(comparison.xs.len()))
            .map(|(&role, brackets)| {
                let sample = |(&x, bracket): (&f64, &Bracket)| Sample {
                    x,
                    query: comparison.query(role, x),
                    bracket: bracket.clone(),
                };
                Trace {
                    role,
                    samples: comparison.xs.iter().zip(brackets).map(sample).collect(),
                }
            });
        let mut evidence = Self {
            comparison: comparison.clone(),
            traces: traces.collect(),
        };
        evidence.tighten(&evidence.clone());
        evidence
    }

    pub fn trace(&self, role: Role) -> Option<&Trace> {
        self.traces.iter().find(|trace| trace.role == role)
    }

    /// Runs the curves through the marker's points, if those are of the same comparison. Each then
    /// has the bounds that the other implies.
    pub fn join(&mut self, marker: &mut Self) {
        if self.is_comparable(marker) {
            marker.tighten(self);
            for trace in &mut self.traces {
                let marked = marker
                    .trace(trace.role)
                    .into_iter()
                    .flat_map(|marked| &marked.samples);
                for sample in marked.filter(|sample| sample.x.is_finite()) {
                    trace.samples.retain(|other| other.x != sample.x);
                    let place = trace.samples.partition_point(|other| other.x < sample.x);
                    trace.samples.insert(place, sample.clone());
                }
            }
            self.tighten(marker);
        }
    }

    fn is_comparable(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.comparison, &other.comparison);
        (ours.figure, ours.along, &ours.rates) == (theirs.figure, theirs.along, &theirs.rates)
    }

    /// The slope of a curve of n × risk against ln x, between the points of the grid on either side
    /// of the marker's.
    pub fn slope(&self, marker: &Self, role: Role, side: Side) -> Option<f64> {
        let &[x] = &marker.comparison.xs[..] else {
            return None;
        };
        let (trace, grid) = (
            self.trace(role)
                .filter(|_| self.is_comparable(marker) && x.is_finite())?,
            &self.comparison.xs,
        );
        let before = *grid.iter().rfind(|&&other| other < x).unwrap_or(&x);
        let after = *grid.iter().find(|&&other| other > x).unwrap_or(&x);
        Some(
            (trace.at(after)?.height(side)? - trace.at(before)?.height(side)?)
                / (after / before).ln(),
        )
    }

    /// A lower bound on a class holds for each wider one, and an upper bound for each narrower one.
    fn tighten(&mut self, known: &Self) {
        let known = known
            .traces
            .iter()
            .flat_map(|trace| &trace.samples)
            .collect_vec();
        let samples = self.traces.iter_mut().flat_map(|trace| &mut trace.samples);
        for Sample { query, bracket, .. } in
            samples.filter(|sample| sample.query.method == Method::Best)
        {
            for other in known
                .iter()
                .filter(|other| other.query.n == query.n && other.query.method == Method::Best)
            {
                if is_within(other.query.class, query.class) {
                    improve(&mut bracket.lower, &other.bracket.lower, |new, old| {
                        new > old
                    });
                }
                if is_within(query.class, other.query.class) {
                    improve(&mut bracket.upper, &other.bracket.upper, |new, old| {
                        new < old
                    });
                }
            }
        }
    }
}

/// The bound keeps its own chain, since the other class's may lie outside its class.
fn improve(bound: &mut Option<Bound>, other: &Option<Bound>, is_better: fn(f64, f64) -> bool) {
    if let (Some(bound), Some(other)) = (bound, other)
        && is_better(other.risk.nats(), bound.risk.nats())
    {
        bound.risk = other.risk;
        bound.source = format!("{}{BORROWED}", other.source.trim_end_matches(BORROWED));
    }
}
