//! A floor that overtakes the two-state ceiling, with the gap between them shaded.

use super::{SCALED_RISK, links};
use crate::job::gap::{Along, Bracket, Contest, ContestRequest, Edge, Floor, Lead, Prior, Sample};
use crate::plot::number::{approximate, count, setting, short};
use crate::plot::{Axis, Band, Dash, Ink, Kind, LineChart, Look, Note, Point, Series};
use crate::risk::Risk;
use crate::risk::minimax::proved_ceiling;

/// The linear axis reaches at least this high, which holds the default floors at every n.
const LEAST_TOP_NATS: f64 = 4.9;
/// The logarithmic axis stops here, since a floor can be as near to 0 as the rates make it.
const LEAST_SHOWN_NATS: f64 = 0.01;

pub fn contest_chart(request: &ContestRequest, contest: &Contest) -> LineChart {
    let curves = Curves {
        request,
        samples: &contest.samples,
    };
    let mut series = curves.contenders();
    if request.with_bounds {
        series.extend(curves.bounds());
    }
    series.retain(|series| series.points.iter().any(|point| !point.y.is_nan()));

    let (title, x_label) = match (request.prior, request.along) {
        (Prior::OrderTwo, _) => ("Order 1 against order 2", "trajectory length n"),
        (_, Along::Length { .. }) => ("Two states against three", "trajectory length n"),
        (_, Along::InverseGap { .. }) => ("The gap under a promise", "1/γ₀"),
    };
    let (low, high) = request.along.ends();
    let heights = series.iter().flat_map(|series| &series.points);
    let heights = heights.map(|point| point.y).filter(|y| !y.is_nan());
    let y = match request.with_bounds {
        true => Axis::log_over(SCALED_RISK, heights.map(|y| y.max(LEAST_SHOWN_NATS))),
        false => Axis::linear_over(SCALED_RISK, heights.chain([LEAST_TOP_NATS])),
    };
    let leads = contest.leads();
    let edges = leads.iter().flat_map(|lead| [lead.from, lead.to]);
    let x = Axis::log(x_label, low, high);
    LineChart {
        y,
        bands: leads.iter().map(band).collect(),
        notes: edges.filter_map(|edge| curves.note(edge)).collect(),
        remarks: curves.remarks(),
        settings: Some(settings(request)),
        ..LineChart::new(title, x, SCALED_RISK, request.with_bounds, series)
    }
}

fn settings(request: &ContestRequest) -> Vec<String> {
    let [enter, leave] = request.prior.formulas(&request.rates);
    let held = match request.along {
        Along::Length { promised_gap } => promised_gap.map_or("no promised gap".into(), |gap| {
            format!("promised gap γ₀ = {}", setting(gap))
        }),
        Along::InverseGap { n } => format!("n = {}", count(n)),
    };
    vec![
        format!("Floor: the Bayes risk of chains that enter at {enter} and leave at {leave}"),
        format!("Ceiling: the hybrid’s exact risk on the worst chain found,  {held}"),
    ]
}

fn band(lead: &Lead) -> Band {
    let crossing = |edge| match edge {
        Edge::Crossing(x, y) => Some((x, (y, y))),
        Edge::End(_) => None,
    };
    let inside = lead.samples.iter();
    let inside = inside.filter_map(|sample| Some((sample.x, sample.heights()?)));
    let spans = crossing(lead.from).into_iter().chain(inside);
    let spans = spans.chain(crossing(lead.to));
    let (upper, lower) = spans
        .map(|(x, (floor, ceiling))| ((x, floor), (x, ceiling)))
        .unzip();
    Band {
        upper,
        lower,
        ink: Ink::Floor,
        words: "the gap".into(),
    }
}

struct Curves<'a> {
    request: &'a ContestRequest,
    samples: &'a [Sample],
}

impl Curves<'_> {
    /// n × a risk at each sample, with its link.
    fn points(&self, of: impl Fn(&Sample) -> Option<(Risk, Option<String>)>) -> Vec<Point> {
        let point = |sample: &Sample| {
            let (risk, link) = of(sample).unzip();
            Point {
                link: link.flatten(),
                ..Point::of_risk(sample.x, risk, sample.bracket.at.n as f64)
            }
        };
        self.samples.iter().map(point).collect()
    }

    /// What the floor's chains and the ceiling's are called.
    fn names(&self) -> [&'static str; 2] {
        match self.request.prior {
            Prior::ThreeStates => ["3-state", "2-state"],
            Prior::OrderTwo => ["order-2", "order-1"],
        }
    }

    fn contenders(&self) -> Vec<Series> {
        let [hard, easy] = self.names();
        let member =
            |Bracket { at, floor, .. }: &Bracket| links::member(self.request.prior, *floor, at.n);
        let floor =
            self.points(|Sample { bracket, .. }| Some((bracket.floor.proved()?, member(bracket))));
        let no_floor = self.points(|Sample { bracket, .. }| match bracket.floor {
            Floor::BreaksPromise(risk, _) => Some((risk, member(bracket))),
            _ => None,
        });
        let ceiling = self.points(|sample| {
            let Bracket { at, ceiling, .. } = &sample.bracket;
            Some((ceiling.risk, Some(links::two_states(&ceiling.chain, *at))))
        });
        vec![
            Series::new(format!("{hard} floor"), Ink::Floor, Kind::Floor, floor).detail("proved"),
            Series::new("no floor", Ink::Muted, Kind::Exact, no_floor)
                .detail("exact Bayes risk")
                .look(Look::Curve(Dash::Dashed)),
            Series::new(
                format!("{easy} ceiling"),
                Ink::Ceiling,
                Kind::Searched,
                ceiling,
            )
            .detail(Kind::Searched.label()),
        ]
    }

    /// The other side of each bracket, and the level (k − 1)/2 of independent draws.
    fn bounds(&self) -> Vec<Series> {
        let [hard, easy] = self.names();
        let (states, order) = match self.request.prior {
            Prior::ThreeStates => (3, 1),
            Prior::OrderTwo => (2, 2),
        };
        let ceiling =
            self.points(|sample| Some((proved_ceiling(states, order, sample.bracket.at.n), None)));
        let floor = self.points(|sample| {
            let (risk, member) = sample.two_state_floor.as_ref()?;
            Some((*risk, Some(links::two_states(member, sample.bracket.at))))
        });
        let (low, high) = self.request.along.ends();
        let independent = (2..=states).map(|states| {
            let level = (states - 1) as f64 / 2.0;
            let ends = [low, high].map(|x| Point::new(x, level));
            Series::new(
                format!("i.i.d., k = {states}"),
                Ink::Muted,
                Kind::Limit,
                ends,
            )
            .detail(format!("proved limit, {}", short(level)))
        });
        let mut series = vec![
            Series::new(
                format!("{hard} ceiling"),
                Ink::Floor,
                Kind::Ceiling,
                ceiling,
            )
            .detail("proved"),
            Series::new(format!("{easy} floor"), Ink::Ceiling, Kind::Floor, floor)
                .detail("proved")
                .look(Look::Trace),
        ];
        series.extend(independent);
        series
    }

    fn note(&self, edge: Edge) -> Option<Note> {
        let Edge::Crossing(x, y) = edge else {
            return None;
        };
        let words = match self.request.along {
            Along::Length { .. } => format!("cross at n ≈ {}", approximate(x)),
            Along::InverseGap { .. } => format!("cross at γ₀ ≈ {}", approximate(x.recip())),
        };
        Some(Note { x, y, words })
    }

    fn remarks(&self) -> Vec<(Ink, String)> {
        let remark = |sample: &Sample| match sample.bracket.floor {
            Floor::Proved(..) => None,
            Floor::BreaksPromise(..) => Some("Dashed: spectral gaps below γ₀"),
            Floor::RatesAreNoChances => Some("No floor where a rate is no chance"),
            Floor::Unknown => Some("No floor where it is too small to compute"),
        };
        let mut remarks = Vec::new();
        for words in self.samples.iter().filter_map(remark) {
            let remark = (Ink::Muted, words.to_owned());
            if !remarks.contains(&remark) {
                remarks.push(remark);
            }
        }
        remarks
    }
}
