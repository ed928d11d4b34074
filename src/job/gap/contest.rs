//! A lower bound against the two-state upper bound along n or along 1/γ₀, and where the lower bound
//! is ahead.

use std::mem::discriminant;

use markov_risk::Incremental;
use markov_risk::chain::{Chain, MAX_LENGTH, significant};
use markov_risk::risk::Risk;
use markov_risk::risk::minimax::{two_state_lower_bound, two_state_prior};
use serde::{Deserialize, Serialize};

use super::{Bracket, BracketRequest, Conditions, Prior};
use crate::job::{Job, Urgency};
use crate::scenario::{GapFigure, RateFormulas, Scenario};

/// Both curves are so nearly straight over this factor in x that their chords cross within 0.1% of
/// where they do.
const CROSSING_BRACKET: f64 = 1.35;
/// The place where a curve stops being a lower bound is found to this factor.
const END_BRACKET: f64 = 1.04;
/// The curves bend at these x, and at these values of n·γ₀. Elsewhere a point a decade is enough.
const EARLY_BEND: [f64; 3] = [3.0, 30.0, 300.0];
const KNEE: [f64; 4] = [4.0, 6.0, 12.0, 30.0];

/// What x is, with the value of what is held still.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Along {
    Length { assumed_gap: Option<f64> },
    InverseGap { n: u64 },
}

impl Along {
    pub fn ends(self) -> (f64, f64) {
        match self {
            Self::Length { .. } => (10.0, MAX_LENGTH as f64),
            Self::InverseGap { .. } => (1.0, MAX_LENGTH as f64),
        }
    }

    fn at(self, x: f64) -> Conditions {
        let (n, assumed_gap) = match self {
            Self::Length { assumed_gap } => (x as u64, assumed_gap),
            Self::InverseGap { n } => (n, Some(x.recip())),
        };
        Conditions { n, assumed_gap }
    }

    /// A value near x that reads well. A length is whole.
    fn tidied(self, x: f64) -> f64 {
        let x = significant(x, 3);
        match self {
            Self::Length { .. } => x.round(),
            Self::InverseGap { .. } => x,
        }
    }

    /// In order of x.
    fn grid(self) -> Vec<f64> {
        let (low, high) = self.ends();
        let mut grid = EARLY_BEND.to_vec();
        grid.extend((0..=MAX_LENGTH.ilog10()).map(|decade| 10u64.pow(decade) as f64));
        for product in KNEE {
            let knee = match self {
                Self::Length { assumed_gap } => assumed_gap.map(|gap| product / gap),
                Self::InverseGap { n } => Some(n as f64 / product),
            };
            grid.extend(knee.map(|x| self.tidied(x)));
        }
        grid.retain(|x| (low..=high).contains(x));
        grid.sort_by(f64::total_cmp);
        grid.dedup();
        grid
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContestRequest {
    pub prior: Prior,
    pub rates: RateFormulas,
    pub along: Along,
    pub with_bounds: bool,
}

impl ContestRequest {
    /// `None` for a faulty link, and for the figure that is no contest.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let figure = scenario.gap.figure;
        let BracketRequest { prior, rates, at } = BracketRequest::of(scenario, Prior::of(figure))?;
        let Conditions { n, assumed_gap } = at;
        let along = match figure {
            GapFigure::Length | GapFigure::Order => Along::Length { assumed_gap },
            GapFigure::Assumption => Along::InverseGap { n },
            GapFigure::States => return None,
        };
        Some(Self {
            prior,
            rates,
            along,
            with_bounds: scenario.gap.shows_bounds,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub x: f64,
    pub bracket: Bracket,
    /// The two-state lower bound and a chain of its prior, if bounds are asked for and the prior
    /// has any.
    pub two_state_lower_bound: Option<(Risk, Chain)>,
}

impl Sample {
    /// n × the lower bound, if it is one, and n × the upper bound.
    pub fn heights(&self) -> Option<(f64, f64)> {
        let Bracket {
            at,
            lower_bound,
            upper_bound,
        } = &self.bracket;
        let n = at.n as f64;
        Some((
            lower_bound.proved()?.nats() * n,
            upper_bound.risk.nats() * n,
        ))
    }

    fn leads(&self) -> bool {
        self.heights()
            .is_some_and(|(lower_bound, upper_bound)| lower_bound > upper_bound)
    }
}

/// Where a lead begins or ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    /// The curves cross, at this x and this n × risk.
    Crossing(f64, f64),
    /// The lower bound is not there beyond this x, or the axis ends.
    End(f64),
}

impl Edge {
    pub fn x(self) -> f64 {
        match self {
            Self::Crossing(x, _) | Self::End(x) => x,
        }
    }

    fn beside(inside: &Sample, outside: Option<&Sample>) -> Self {
        let crossing = || {
            let ((lower_bound, upper_bound), outside) = (inside.heights()?, outside?);
            let (other_lower_bound, other_upper_bound) = outside.heights()?;
            let share = (lower_bound - upper_bound)
                / (lower_bound - upper_bound + other_upper_bound - other_lower_bound);
            Some(Self::Crossing(
                inside.x * (outside.x / inside.x).powf(share),
                lower_bound + share * (other_lower_bound - lower_bound),
            ))
        };
        crossing().unwrap_or(Self::End(inside.x))
    }
}

/// A stretch of x on which a proved lower bound is above the upper bound.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead<'a> {
    pub from: Edge,
    pub to: Edge,
    pub samples: &'a [Sample],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    /// In order of x, and close together wherever the standing changes.
    pub samples: Vec<Sample>,
}

impl Contest {
    pub fn leads(&self) -> Vec<Lead<'_>> {
        let (mut leads, mut start) = (Vec::new(), 0);
        for samples in self.samples.chunk_by(|a, b| a.leads() == b.leads()) {
            let end = start + samples.len();
            if samples[0].leads() {
                leads.push(Lead {
                    from: Edge::beside(&samples[0], self.samples[..start].last()),
                    to: Edge::beside(&self.samples[end - 1], self.samples.get(end)),
                    samples,
                });
            }
            start = end;
        }
        leads
    }
}

pub struct ContestJob {
    request: ContestRequest,
    grid: Vec<f64>,
    samples: Vec<Sample>,
    /// Those of the job before. Their upper bounds hold wherever the conditions are the same.
    earlier: Vec<Sample>,
}

impl ContestJob {
    /// The grid comes first. Then each change of standing is closed in on.
    fn next_x(&self) -> Option<f64> {
        let along = self.request.along;
        let halving = |[low, high]: &[Sample; 2]| {
            let close_enough = if discriminant(&low.bracket.lower_bound)
                != discriminant(&high.bracket.lower_bound)
            {
                END_BRACKET
            } else if low.leads() != high.leads() {
                CROSSING_BRACKET
            } else {
                return None;
            };
            let x = along.tidied((low.x * high.x).sqrt());
            (high.x > low.x * close_enough && low.x < x && x < high.x).then_some(x)
        };
        let on_grid = self.grid.get(self.samples.len()).copied();
        on_grid.or_else(|| self.samples.array_windows().find_map(halving))
    }

    fn sample(&self, x: f64) -> Sample {
        let request = &self.request;
        let at = request.along.at(x);
        let kept = self.earlier.iter().find(|sample| sample.bracket.at == at);
        let two_state_lower_bound = || {
            let member = two_state_prior(at.n, at.assumed_gap).into_iter().next()?;
            Some((two_state_lower_bound(at.n, at.assumed_gap)?, member))
        };
        Sample {
            x,
            bracket: Bracket {
                at,
                lower_bound: request.prior.lower_bound(&request.rates, at),
                upper_bound: kept
                    .map_or_else(|| at.upper_bound(), |kept| kept.bracket.upper_bound.clone()),
            },
            two_state_lower_bound: request.with_bounds.then(two_state_lower_bound).flatten(),
        }
    }
}

impl Job for ContestJob {
    const URGENCY: Urgency = Urgency::Curve;
    const AWAITS_ANSWER: bool = true;
    type Request = ContestRequest;
    type Output = Contest;

    fn start(request: ContestRequest, previous: Option<Self>) -> Self {
        Self {
            grid: request.along.grid(),
            request,
            samples: Vec::new(),
            earlier: previous.map(|job| job.samples).unwrap_or_default(),
        }
    }

    /// Only a whole contest is given, since a part of one could name the wrong winner.
    fn output(&self) -> Option<Contest> {
        self.next_x().is_none().then(|| Contest {
            samples: self.samples.clone(),
        })
    }
}

impl Incremental for ContestJob {
    fn advance(&mut self) {
        if let Some(x) = self.next_x() {
            let place = self.samples.partition_point(|sample| sample.x < x);
            self.samples.insert(place, self.sample(x));
        }
    }

    fn is_done(&self) -> bool {
        self.next_x().is_none()
    }
}
