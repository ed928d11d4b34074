//! Add-one's redundancy under the paper's bound, and Cesàro's risk under that redundancy.

use markov_risk::chain::Start;
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::Risk;

use super::SweptRisks;
use super::sweep::{axis_of, marker_of};
use crate::job::studies::{Compression, Sweep, SweepRequest};
use crate::plot::number::{rounded, with_error};
use crate::plot::{Axis, Dash, Ink, Kind, LineChart, Look, Note, Point, SCALED_RISK, Series};
use crate::scenario::Dial;

pub struct CompressionCurves<'a> {
    pub request: &'a SweepRequest,
    pub sweep: &'a Sweep,
    pub n: u64,
    /// What was measured at `n`.
    pub at_marker: Option<Compression>,
}

/// A curve, and its point at the marker.
type Marked = (Series, Point);

impl CompressionCurves<'_> {
    /// `height` takes what was measured, and n.
    fn curve(
        &self,
        (name, ink, kind): (&str, Ink, Kind),
        detail: &'static str,
        height: impl Fn(Compression, f64) -> Option<f64>,
    ) -> Marked {
        let point =
            |n, at: Option<_>| Point::new(n, at.and_then(|at| height(at, n)).unwrap_or(f64::NAN));
        let measured = self.sweep.measured();
        let points =
            measured.map(|(n, swept)| point(n, swept.and_then(|swept| swept.compression())));
        let series = Series::new(name, ink, kind, points.collect());
        (series.detail(detail), point(self.n as f64, self.at_marker))
    }

    fn bound(&self, height: impl Fn(Compression, f64) -> Option<f64>) -> Marked {
        let name = match self.request.first.setup.chain.table.order() {
            Some(1) => "Lemma 7",
            _ => "Lemma 23",
        };
        self.curve(
            (name, Ink::Muted, Kind::UpperBound),
            Kind::UpperBound.label(),
            height,
        )
    }

    fn add_one(&self, height: impl Fn(Compression, f64) -> Option<f64>) -> Marked {
        let kind = EstimatorKind::AddOne;
        self.curve(
            (kind.label(), Ink::Estimator(kind), Kind::Exact),
            "exact",
            height,
        )
    }

    fn chart(&self, title: &str, y_label: &str, curves: Vec<Marked>) -> LineChart {
        let y = Axis::linear_over(
            y_label,
            &Series::heights(curves.iter().map(|curve| &curve.0)),
        );
        let mut chart = LineChart::new(title, axis_of(&self.request.across), y, Vec::new());
        for (series, marked) in curves {
            let Point {
                x,
                y,
                standard_error,
                ..
            } = marked;
            if y.is_finite() {
                let value =
                    standard_error.map_or_else(|| rounded(y, 3), |error| with_error(y, error));
                chart.remarks.push((
                    series.ink,
                    format!("{} at the marker: {value}", series.name),
                ));
                chart.notes.push(Note {
                    x,
                    y,
                    words: String::new(),
                });
            }
            chart.series.push(series);
        }
        chart
            .remarks
            .extend(self.sweep.is_rough.then(Series::rough_remark));
        chart.marker = Some(marker_of(Dial::Length, self.n as f64));
        chart
    }

    pub fn redundancy(&self) -> LineChart {
        let curves = vec![
            self.bound(|at, _| Some(at.redundancy_bound)),
            self.add_one(|at, _| Some(at.redundancy)),
        ];
        self.chart(
            "Add-one’s redundancy",
            "redundancy over n symbols (nats)",
            curves,
        )
    }

    /// Both arguments are Cesàro's simulated risk: along the axis, and at the marker.
    pub fn risk(&self, simulated: Option<SweptRisks>, at_marker: Option<Risk>) -> LineChart {
        let (kind, detail) = match self.request.first.setup.chain.start {
            Start::Stationary => (Kind::UpperBound, Kind::UpperBound.label()),
            Start::Fixed(_) => (Kind::Exact, "no upper bound here"),
        };
        let (per_step, marked) = self.curve(("redundancy", Ink::Text, kind), detail, |at, n| {
            Some(n * at.per_step.nats())
        });
        let cesaro = simulated.map(|sweep| sweep.points(0)).unwrap_or_default();
        let cesaro = Series::of_estimator(EstimatorKind::Cesaro, Kind::Simulated, cesaro);
        let n = self.n as f64;
        let curves = vec![
            self.bound(|at, n| Some(n * at.upper_bound?.nats())),
            (per_step.look(Look::Curve(Dash::Solid)), marked),
            (cesaro.detail("simulated"), Point::of_risk(n, at_marker, n)),
            self.add_one(|at, n| Some(n * at.add_one.nats())),
        ];
        self.chart("Cesàro’s risk and the redundancy", SCALED_RISK, curves)
    }
}
