//! One estimator's risk, split by last state, by the time since entry, and by the size of the loss.

use itertools::Itertools;
use markov_risk::risk::Risk;
use markov_risk::risk::simulated::{AgeBin, LEAST_SCALED_LOSS, Split};

use super::bars::{Bar, Bars};
use crate::job::studies::WhyRequest;
use crate::plot::number::{approximate, grouped, short};
use crate::plot::{Axis, Ink, Kind, LineChart, Marker, Point};

/// Bars are level if a third of them, and at least this many, are within this share of their median.
const LEAST_LEVEL_BARS: usize = 4;
const LEVEL_SHARE: f64 = 0.2;
/// Lifts the edge of a bin past the rounding in n × loss.
const EDGE_RATIO: f64 = 1.001;
/// The tail is the losses past this multiple of the mean.
const TAIL_FACTOR: f64 = 5.0;

const PART: &str = "part of n × risk";
const LIKELY_PART: &str = "of that, the loss among likely steps";
const SOLID: f64 = 0.85;

/// The paths whose loss is far above the mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tail {
    /// Where it starts, as a multiple of the mean.
    pub factor: f64,
    pub share_of_paths: f64,
    pub share_of_risk: f64,
}

impl Tail {
    /// `None` if no path is in it.
    pub fn of(split: &Split) -> Option<Self> {
        let mean = split.total.nats();
        // The first bin takes in every smaller loss, so its lower edge means nothing.
        let bins = split.by_loss.get(1..).filter(|_| mean > 0.0)?;
        let bins = &bins[bins.partition_point(|bin| bin.from_nats < TAIL_FACTOR * mean)..];
        Some(Self {
            factor: bins.first()?.from_nats / mean,
            share_of_paths: bins.iter().map(|bin| bin.probability).sum(),
            share_of_risk: bins.iter().map(|bin| bin.risk_nats).sum::<f64>() / mean,
        })
    }
}

/// What most of the bars come to, if they are level.
fn level(heights: impl Iterator<Item = f64>) -> Option<f64> {
    let heights = heights.sorted_by(f64::total_cmp).collect_vec();
    let median = heights[heights.len() / 2];
    let near = heights
        .iter()
        .filter(|height| (*height - median).abs() < LEVEL_SHARE * median);
    (near.count() >= LEAST_LEVEL_BARS.max(heights.len() / 3)).then_some(median)
}

pub struct WhyFigures<'a>(pub &'a WhyRequest);

impl WhyFigures<'_> {
    fn ink(&self) -> Ink {
        Ink::Estimator(self.0.kind)
    }

    fn part(&self, name: String, span: (f64, f64), risk: Risk, ink: Ink) -> Bar {
        let Point {
            y, standard_error, ..
        } = Point::of_risk(0.0, Some(risk), self.0.n as f64);
        Bar {
            series: PART,
            name,
            span,
            height: y,
            opacity: SOLID,
            standard_error,
            ink,
        }
    }

    fn figure(&self, title: &str, x: Axis, measure: &str, kind: Kind, bars: Vec<Bar>) -> Bars {
        let label = format!("{measure}, {}, {}", self.0.kind.label(), kind.label());
        let y = Axis::linear_over(&label, &bars.iter().map(|bar| bar.height).collect_vec());
        let chart = LineChart::new(title, x, y, Vec::new());
        Bars {
            chart,
            kind,
            bars,
            are_named: false,
        }
    }

    pub fn by_state(&self, parts: &[Risk]) -> Bars {
        const MARGIN: f64 = 0.14;
        let table = &self.0.chain.table;
        let mut bars = Vec::new();
        for (context, &risk) in parts.iter().enumerate() {
            let span = (context as f64 + MARGIN, context as f64 + 1.0 - MARGIN);
            let ink = Ink::State(context % table.states());
            bars.push(self.part(table.context_name(context), span, risk, ink));
        }
        let label = if table.order() == Some(1) {
            "last state"
        } else {
            "last context"
        };
        let x = Bars::names_axis(label);
        let kind = parts.first().map_or(Kind::Exact, |&risk| Kind::of(risk));
        Bars {
            are_named: true,
            ..self.figure("Risk by last state", x, PART, kind, bars)
        }
    }

    /// Each bar is grey, with its loss among likely steps drawn over it in colour.
    pub fn by_age(&self, split: &Split) -> Bars {
        let bar = |bin: &AgeBin, risk, ink| {
            let (first, last) = (*bin.ages.start(), *bin.ages.end());
            let name = match first == last {
                true => grouped(first),
                false => format!("{} to {}", grouped(first), grouped(last)),
            };
            self.part(name, (first as f64, 2.0 * first as f64), risk, ink)
        };
        let whole = split.by_age.iter().map(|bin| Bar {
            opacity: 0.3,
            ..bar(bin, bin.risk, Ink::Muted)
        });
        let likely = split.by_age.iter().map(|bin| Bar {
            series: LIKELY_PART,
            ..bar(bin, bin.on_likely_steps, self.ink())
        });
        let bars = whole.chain(likely).collect_vec();
        let end = bars.last().map_or(2.0, |bar| bar.span.1);
        let x = Axis::log("steps ℓ since first entry", 1.0, end);
        let mut figure = self.figure("Risk by time since entry", x, PART, Kind::Simulated, bars);

        let n = self.0.n as f64;
        let legend = |words: &str, part: fn(&AgeBin) -> f64| {
            let heights = split.by_age.iter().map(|bin| n * part(bin));
            let each =
                level(heights.clone()).map(|level| format!(", {} a bar", approximate(level)));
            format!(
                "■ {words}: {} in all{}",
                approximate(heights.sum()),
                each.unwrap_or_default()
            )
        };
        figure.chart.remarks = vec![
            (
                Ink::Text,
                format!("n × risk: {}", approximate(n * split.total.nats())),
            ),
            (
                Ink::Muted,
                legend("on rare steps", |bin| {
                    (bin.risk.nats() - bin.on_likely_steps.nats()).max(0.0)
                }),
            ),
            (
                self.ink(),
                legend("among likely steps", |bin| bin.on_likely_steps.nats()),
            ),
        ];
        figure.chart.clear_remarks();
        figure
    }

    pub fn by_loss(&self, split: &Split) -> Bars {
        const PATHS: &str = "share of the paths";
        const RISK: &str = "share of the risk";
        let (n, mean) = (self.0.n as f64, split.total.nats());
        // The axis reaches a loss of one nat, so that a narrow hump is seen to be narrow.
        let (mut bars, mut ends) = (Vec::new(), vec![0.1, n]);
        for bin in &split.by_loss {
            let (from, to) = (bin.from_nats * n, bin.to_nats * n);
            let middle = (from * to).sqrt();
            let name = if from < EDGE_RATIO * LEAST_SCALED_LOSS {
                format!("below {}", short(to))
            } else {
                format!("{} to {}", short(from), short(to))
            };
            let bar = |series, span, height, ink| Bar {
                series,
                name: name.clone(),
                span,
                height,
                standard_error: None,
                opacity: 0.55,
                ink,
            };
            let share_of_risk = if mean > 0.0 {
                bin.risk_nats / mean
            } else {
                0.0
            };
            bars.push(bar(PATHS, (from, middle), bin.probability, Ink::Muted));
            bars.push(bar(RISK, (middle, to), share_of_risk, self.ink()));
            ends.push(from * EDGE_RATIO);
            ends.push(to);
        }
        let x = Axis::log_over("n × loss (nats)", &ends);
        let mut figure = self.figure("The loss over paths", x, "share", Kind::Simulated, bars);
        figure.chart.marker = Some(Marker {
            x: n * mean,
            label: "mean".into(),
        });
        figure.chart.remarks = vec![
            (Ink::Muted, format!("■ {PATHS}")),
            (self.ink(), format!("■ {RISK}")),
        ];
        figure.chart.clear_remarks();
        figure
    }
}
