//! One estimator's risk, split by last state, by the time since entry, and by the size of the loss.

use itertools::Itertools;

use super::bars::{Bar, Bars};
use crate::job::studies::WhyRequest;
use crate::plot::number::{grouped, short};
use crate::plot::{Axis, Dash, Ink, Kind, LineChart, Look, Marker, Point, Series};
use crate::risk::Risk;
use crate::risk::simulated::{LEAST_SCALED_LOSS, LossBin, Split};

/// Bars whose median is below this share of their mean have no level to show.
const LEAST_LEVEL: f64 = 0.2;
/// The tail is the losses past this multiple of the mean.
const TAIL_FACTOR: f64 = 5.0;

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
        let bins = || {
            split
                .by_loss
                .iter()
                .skip(1)
                .filter(|bin| bin.from_nats >= TAIL_FACTOR * mean)
        };
        Some(Self {
            factor: bins().next().filter(|_| mean > 0.0)?.from_nats / mean,
            share_of_paths: bins().map(|bin| bin.chance).sum(),
            share_of_risk: bins().map(|bin| bin.risk_nats).sum::<f64>() / mean,
        })
    }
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
            series: "part of n × risk",
            name,
            span,
            height: y,
            standard_error,
            ink,
        }
    }

    fn figure(&self, title: &str, x: Axis, measure: &str, kind: Kind, bars: Vec<Bar>) -> Bars {
        let label = format!("{measure}, {}, {}", self.0.kind.label(), kind.label());
        let chart = LineChart {
            y: Axis::linear_over(&label, bars.iter().map(|bar| bar.height)),
            ..LineChart::new(title, x, &label, false, Vec::new())
        };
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
        let bars = parts.iter().enumerate().map(|(context, &risk)| {
            let span = (context as f64 + MARGIN, context as f64 + 1.0 - MARGIN);
            self.part(
                table.context_name(context),
                span,
                risk,
                Ink::State(context % table.states()),
            )
        });
        let label = if table.order() == Some(1) {
            "last state"
        } else {
            "last context"
        };
        let x = Axis::linear(label, 0.0, parts.len() as f64);
        let kind = parts.first().map_or(Kind::Exact, |&risk| Kind::of(risk));
        Bars {
            are_named: true,
            ..self.figure(
                "Risk by last state",
                x,
                "part of n × risk",
                kind,
                bars.collect(),
            )
        }
    }

    pub fn by_age(&self, split: &Split) -> Bars {
        let bars = split.by_age.iter().map(|bin| {
            let (first, last) = (*bin.ages.start(), *bin.ages.end());
            let name = [first, last].into_iter().dedup().map(grouped).join(" to ");
            self.part(
                name,
                (first as f64, 2.0 * first as f64),
                bin.risk,
                self.ink(),
            )
        });
        let bars = bars.collect_vec();
        let end = bars.last().map_or(2.0, |bar| bar.span.1);
        let heights = bars
            .iter()
            .map(|bar| bar.height)
            .sorted_unstable_by(f64::total_cmp)
            .collect_vec();
        let (level, mean) = (
            heights[heights.len() / 2],
            heights.iter().sum::<f64>() / heights.len() as f64,
        );
        let x = Axis::log("steps ℓ since first entry", 1.0, end);
        let mut figure = self.figure(
            "Risk by time since entry",
            x,
            "part of n × risk",
            Kind::Simulated,
            bars,
        );
        if level > LEAST_LEVEL * mean {
            let guide = Series::new(
                "1/ℓ terms",
                Ink::Text,
                Kind::Guide,
                [1.0, end].map(|x| Point::new(x, level)),
            );
            figure
                .chart
                .series
                .push(guide.detail("shape guide").look(Look::Curve(Dash::Dashed)));
        }
        figure
    }

    pub fn by_loss(&self, split: &Split) -> Bars {
        const PATHS: &str = "share of the paths";
        const RISK: &str = "share of the risk";
        let (n, mean) = (self.0.n as f64, split.total.nats());
        let pair = |bin: &LossBin| {
            let (from, to) = (bin.from_nats * n, bin.to_nats * n);
            let middle = (from * to).sqrt();
            let name = if from < 1.001 * LEAST_SCALED_LOSS {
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
                ink,
            };
            let share_of_risk = if mean > 0.0 {
                bin.risk_nats / mean
            } else {
                0.0
            };
            [
                bar(PATHS, (from, middle), bin.chance, Ink::Muted),
                bar(RISK, (middle, to), share_of_risk, self.ink()),
            ]
        };
        let bars = split.by_loss.iter().flat_map(pair).collect_vec();
        // The axis reaches a loss of one nat, so that a narrow hump is seen to be narrow.
        let ends = bars
            .iter()
            .flat_map(|bar| [bar.span.0 * 1.001, bar.span.1])
            .chain([0.1, n]);
        let x = Axis::log_over("n × loss (nats)", ends);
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
