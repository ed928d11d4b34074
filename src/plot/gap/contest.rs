//! A lower bound that overtakes the two-state upper bound, with the gap between them shaded.

use markov_risk::risk::Risk;
use markov_risk::risk::minimax::proved_upper_bound;

use super::links;
use crate::job::gap::{
    Along, Bracket, Contest, ContestRequest, Edge, Lead, LowerBound, Prior, Sample,
};
use crate::plot::caption::assumption;
use crate::plot::number::{approximate, count};
use crate::plot::{
    Axis, Band, Dash, Ink, Kind, LENGTH, LineChart, Look, Note, Point, SCALED_RISK, Series,
};

/// The linear axis reaches at least this high, which holds the default lower bounds at every n.
const LEAST_TOP_NATS: f64 = 5.5;
/// The logarithmic axis stops here, since a lower bound can be as near to 0 as the rates make it.
const LEAST_SHOWN_NATS: f64 = 0.01;

/// n × the risk of independent draws tends to (k − 1)/2.
const INDEPENDENT: [(&str, &str, f64); 2] = [
    ("i.i.d., k = 2", "proved limit, 0.5", 0.5),
    ("i.i.d., k = 3", "proved limit, 1", 1.0),
];

pub fn contest_chart(request: &ContestRequest, contest: &Contest) -> LineChart {
    let curves = Curves {
        request,
        samples: &contest.samples,
    };
    let mut series = curves.contenders();
    if request.with_bounds {
        curves.add_bounds(&mut series);
    }
    Series::keep_known(&mut series);

    let (title, x_label) = match (request.prior, request.along) {
        (Prior::OrderTwo, _) => ("Order 1 against order 2", LENGTH),
        (_, Along::Length { .. }) => ("Two states against three", LENGTH),
        (_, Along::InverseGap { .. }) => ("The gap under an assumption", "1/γ₀"),
    };
    let (low, high) = request.along.ends();
    let heights = Series::heights(&series);
    let mut y = Axis::over(SCALED_RISK, request.with_bounds, &heights);
    if request.with_bounds {
        y.low = y.low.max(LEAST_SHOWN_NATS);
    } else {
        y.high = y.high.max(LEAST_TOP_NATS);
    }
    let mut chart = LineChart::new(title, Axis::log(x_label, low, high), y, series);
    for lead in &contest.leads() {
        chart.bands.push(band(lead));
        for edge in [lead.from, lead.to] {
            chart.notes.extend(curves.note(edge));
        }
    }
    chart.remarks = curves.remarks();
    chart.settings = Some(settings(request));
    chart
}

fn settings(request: &ContestRequest) -> Vec<String> {
    let [enter, leave] = request.prior.formulas(&request.rates);
    let held = match request.along {
        Along::Length { assumed_gap } => assumed_gap.map_or("no assumed gap".into(), assumption),
        Along::InverseGap { n } => format!("n = {}", count(n)),
    };
    vec![
        format!("Lower bound: the Bayes risk of chains that enter at {enter} and leave at {leave}"),
        format!("Upper bound: the hybrid’s exact risk on the worst chain found,  {held}"),
    ]
}

fn band(lead: &Lead) -> Band {
    let (mut upper, mut lower) = (Vec::new(), Vec::new());
    let mut span = |x, lower_bound, upper_bound| {
        upper.push((x, lower_bound));
        lower.push((x, upper_bound));
    };
    if let Edge::Crossing(x, y) = lead.from {
        span(x, y, y);
    }
    for sample in lead.samples {
        if let Some((lower_bound, upper_bound)) = sample.heights() {
            span(sample.x, lower_bound, upper_bound);
        }
    }
    if let Edge::Crossing(x, y) = lead.to {
        span(x, y, y);
    }
    Band {
        upper,
        lower,
        ink: Ink::LowerBound,
        words: "the gap",
    }
}

type LinkedRisk = (Risk, Option<String>);

struct Curves<'a> {
    request: &'a ContestRequest,
    samples: &'a [Sample],
}

impl Curves<'_> {
    /// n × a risk at each sample, with its link.
    fn points(&self, of: &dyn Fn(&Sample) -> Option<LinkedRisk>) -> Vec<Point> {
        let point = |sample: &Sample| {
            let (risk, link) = of(sample).unzip();
            Point {
                link: link.flatten(),
                ..Point::of_risk(sample.x, risk, sample.bracket.at.n as f64)
            }
        };
        self.samples.iter().map(point).collect()
    }

    /// What the lower bound's chains and the upper bound's are called.
    fn names(&self) -> [&'static str; 2] {
        match self.request.prior {
            Prior::ThreeStates => ["3-state", "2-state"],
            Prior::OrderTwo => ["order-2", "order-1"],
        }
    }

    fn contenders(&self) -> Vec<Series> {
        let [hard, easy] = self.names();
        let member =
            |Bracket {
                 at, lower_bound, ..
             }: &Bracket| links::member(self.request.prior, *lower_bound, at.n);
        let lower_bound = self.points(&|Sample { bracket, .. }| {
            Some((bracket.lower_bound.proved()?, member(bracket)))
        });
        let no_lower_bound = self.points(&|Sample { bracket, .. }| match bracket.lower_bound {
            LowerBound::BreaksAssumption(risk, _) => Some((risk, member(bracket))),
            _ => None,
        });
        let upper_bound = self.points(&|sample| {
            let Bracket {
                at, upper_bound, ..
            } = &sample.bracket;
            Some((
                upper_bound.risk,
                Some(links::two_states(&upper_bound.chain, *at)),
            ))
        });
        vec![
            Series::new(
                &format!("{hard} lower bound"),
                Ink::LowerBound,
                Kind::LowerBound,
                lower_bound,
            )
            .detail("proved"),
            Series::new("no lower bound", Ink::Muted, Kind::Exact, no_lower_bound)
                .detail("exact Bayes risk")
                .look(Look::Curve(Dash::Dashed)),
            Series::new(
                &format!("{easy} upper bound"),
                Ink::UpperBound,
                Kind::Searched,
                upper_bound,
            )
            .detail(Kind::Searched.label()),
        ]
    }

    /// The other side of each bracket, and the level of independent draws.
    fn add_bounds(&self, series: &mut Vec<Series>) {
        let [hard, easy] = self.names();
        let (states, order) = match self.request.prior {
            Prior::ThreeStates => (3, 1),
            Prior::OrderTwo => (2, 2),
        };
        let upper_bound = self
            .points(&|sample| Some((proved_upper_bound(states, order, sample.bracket.at.n), None)));
        let lower_bound = self.points(&|sample| {
            let (risk, member) = sample.two_state_lower_bound.as_ref()?;
            Some((*risk, Some(links::two_states(member, sample.bracket.at))))
        });
        let upper_bound = Series::new(
            &format!("{hard} upper bound"),
            Ink::LowerBound,
            Kind::UpperBound,
            upper_bound,
        );
        let lower_bound = Series::new(
            &format!("{easy} lower bound"),
            Ink::UpperBound,
            Kind::LowerBound,
            lower_bound,
        );
        series.push(upper_bound.detail("proved"));
        series.push(lower_bound.detail("proved").look(Look::Trace));
        for &(name, detail, level) in &INDEPENDENT[..states - 1] {
            let ends = Point::level(self.request.along.ends(), level);
            series.push(Series::new(name, Ink::Muted, Kind::Limit, ends).detail(detail));
        }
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
        let remark = |sample: &Sample| match sample.bracket.lower_bound {
            LowerBound::Proved(..) => None,
            LowerBound::BreaksAssumption(..) => Some("Dashed: spectral gaps below γ₀"),
            LowerBound::RatesAreNoProbabilities => {
                Some("No lower bound where a rate is no probability")
            }
            LowerBound::Unknown => Some("No lower bound where it is too small to compute"),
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
