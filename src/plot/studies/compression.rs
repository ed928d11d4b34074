//! Add-one's redundancy under the paper's bound, and Cesàro's risk under that redundancy.

use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::Risk;

use super::SweptRisks;
use super::sweep::{axis_of, marker_of};
use crate::job::studies::{Cell, Compression, SweepRequest};
use crate::plot::{Axis, Dash, Ink, Kind, LineChart, Look, Point, SCALED_RISK, Series};
use crate::scenario::Dial;

const ADD_ONE: Ink = Ink::Estimator(EstimatorKind::AddOne);

pub struct CompressionCurves<'a> {
    pub request: &'a SweepRequest,
    pub cells: &'a [Cell],
    pub n: u64,
    /// Where the axis ends.
    pub longest: u64,
}

impl CompressionCurves<'_> {
    /// `y` takes the reading and n.
    fn points(&self, y: &dyn Fn(Compression, f64) -> Option<f64>) -> Vec<Point> {
        let mut points = Vec::new();
        for (&n, cell) in self.request.across.values.iter().zip(self.cells) {
            if !cell.is_pending() && n <= self.longest as f64 {
                let y = cell.known().and_then(|swept| y(swept.compression()?, n));
                points.push(Point::new(n, y.unwrap_or(f64::NAN)));
            }
        }
        points
    }

    fn bound(&self, y: &dyn Fn(Compression, f64) -> Option<f64>) -> Series {
        let is_first_order = self.request.first.setup.chain.table.order() == Some(1);
        let name = if is_first_order {
            "Lemma 7"
        } else {
            "Lemma 23"
        };
        Series::new(name, Ink::Muted, Kind::UpperBound, self.points(y)).detail("proved upper bound")
    }

    fn chart(&self, title: &str, y_label: &str, series: Vec<Series>) -> LineChart {
        let mut x = axis_of(&self.request.across);
        x.high = self.longest as f64;
        let y = Axis::linear_over(y_label, &Series::heights(&series));
        let mut chart = LineChart::new(title, x, y, series);
        chart.marker = Some(marker_of(Dial::Length, self.n as f64));
        chart
    }

    pub fn redundancy(&self) -> LineChart {
        let exact = self.points(&|at, _| Some(at.redundancy));
        let series = vec![
            self.bound(&|at, _| Some(at.redundancy_bound)),
            Series::of_estimator(EstimatorKind::AddOne, Kind::Exact, exact).detail("exact"),
        ];
        self.chart(
            "Add-one’s redundancy",
            "redundancy over n symbols (nats)",
            series,
        )
    }

    pub fn risk(&self, simulated: Option<SweptRisks>) -> LineChart {
        let first = self
            .cells
            .iter()
            .find_map(|cell| cell.known()?.compression());
        let is_upper_bound = first.is_some_and(|at| matches!(at.per_step, Risk::AtMost(_)));
        let per_step = self.points(&|at, n| Some(n * at.per_step.nats()));
        let (kind, detail) = match is_upper_bound {
            true => (Kind::UpperBound, "proved upper bound"),
            false => (Kind::Exact, "no upper bound here"),
        };
        let per_step = Series::new("redundancy", ADD_ONE, kind, per_step);
        let cesaro = simulated.map(|sweep| sweep.points(0)).unwrap_or_default();
        let cesaro = Series::of_estimator(EstimatorKind::Cesaro, Kind::Simulated, cesaro);
        let series = vec![
            self.bound(&|at, n| Some(n * at.upper_bound?.nats())),
            per_step.detail(detail).look(Look::Curve(Dash::Solid)),
            cesaro.detail("simulated"),
        ];
        self.chart("Cesàro’s risk and the redundancy", SCALED_RISK, series)
    }
}
