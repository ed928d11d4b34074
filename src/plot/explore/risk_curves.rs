//! Risk against n: exact lines, simulated points, and Cesàro's ceiling past the last of them.

use itertools::Itertools;

use crate::chain::MAX_LENGTH;
use crate::estimator::EstimatorKind;
use crate::job::explore::{Curves, RiskPoint, SimulatedPoint};
use crate::plot::number::count;
use crate::plot::{Axis, Dash, Ink, Kind, LineChart, Look, Marker, Point, Series};
use crate::risk::Risk;
use crate::risk::simulated::MAX_SIMULATED_LENGTH;

/// Where the curves are simulated, besides the chosen n.
pub const SIMULATED_LENGTHS: [u64; 9] = [3, 10, 30, 100, 300, 1_000, 10_000, 100_000, 1_000_000];

pub struct RiskCurves<'a> {
    pub kinds: &'a [EstimatorKind],
    pub curves: &'a Curves,
    pub simulated: &'a [SimulatedPoint],
    pub n: u64,
    pub plain: bool,
}

impl RiskCurves<'_> {
    pub fn chart(&self) -> LineChart {
        let series = self
            .kinds
            .iter()
            .enumerate()
            .flat_map(|(index, &kind)| self.series(index, kind));
        let mut series = series
            .filter(|series| series.points.iter().any(|point| !point.y.is_nan()))
            .collect_vec();
        let mut remarks = Series::infinite_remarks(&series);
        remarks.extend(self.set_far_ceiling_aside(&mut series));
        let drawn = |look| series.iter().any(|series| series.look == look);
        let key = [
            (
                Look::Curve(Dash::Solid),
                if self.is_retuned() {
                    "exact, re-tuned to each n"
                } else {
                    "exact"
                },
            ),
            (Look::Curve(Dash::Dashed), "exact, frozen at this n"),
            (Look::Dots, "simulated, 95% bar"),
        ];
        let key = key
            .into_iter()
            .filter(|&(look, _)| look == Look::Dots || drawn(look));
        let key = key.map(|(look, words)| (look, words.to_owned())).collect();
        let y_label = if self.plain {
            "risk (nats)"
        } else {
            "n × risk (nats)"
        };
        let x = Axis::log("trajectory length n", 2.0, MAX_LENGTH as f64);
        let y = self.y_axis(y_label, &series);
        let mut chart = LineChart {
            y,
            key,
            remarks,
            marker: Some(Marker {
                x: self.n as f64,
                label: format!("n = {}", count(self.n)),
            }),
            ..LineChart::new("Prediction risk against n", x, y_label, self.plain, series)
        };
        chart.clear_remarks();
        chart
    }

    /// On a chain that mixes, Cesàro's ceiling is ten times the exact curves and would flatten
    /// them. It then waits for an n that cannot be simulated.
    fn set_far_ceiling_aside(&self, series: &mut Vec<Series>) -> Option<(Ink, String)> {
        const MOST_TIMES_EXACT: f64 = 4.0;
        let heights = |kind| {
            let points = series
                .iter()
                .filter(move |series| series.kind == kind)
                .flat_map(|series| &series.points);
            points.map(|point| point.y).filter(|y| y.is_finite())
        };
        let is_far = heights(Kind::Ceiling).next()?
            > MOST_TIMES_EXACT * heights(Kind::Exact).reduce(f64::max)?;
        (is_far && !self.plain && self.n <= MAX_SIMULATED_LENGTH).then(|| {
            series.retain(|series| series.kind != Kind::Ceiling);
            (
                Ink::Estimator(EstimatorKind::Cesaro),
                "Cesàro’s ceiling: far above, shown past n = 10⁸".into(),
            )
        })
    }

    /// Cesàro's ceiling would flatten the other curves, so it may leave the chart past the marker.
    fn y_axis(&self, label: &str, series: &[Series]) -> Axis {
        let reach = self.n.max(MAX_SIMULATED_LENGTH) as f64;
        let values = series.iter().flat_map(|series| {
            let points = series.points.iter();
            let kept = points.filter(move |point| {
                series.kind != Kind::Ceiling || self.plain || point.x <= reach
            });
            kept.map(|point| point.y)
        });
        if self.plain {
            Axis::log_over(label, values)
        } else {
            Axis::linear_over(label, values)
        }
    }

    fn is_retuned(&self) -> bool {
        !self.curves.frozen.is_empty()
    }

    fn point(&self, n: u64, risk: Option<Risk>) -> Point {
        Point::of_risk(n as f64, risk, if self.plain { 1.0 } else { n as f64 })
    }

    fn series(&self, index: usize, kind: EstimatorKind) -> Vec<Series> {
        let series = |of: Kind, points: Vec<Point>| {
            Series::new(kind.label(), Ink::Estimator(kind), of, points)
        };
        let exact = |curve: &[RiskPoint], from: u64| {
            let points = curve.iter().filter(|(n, _)| *n >= from);
            points
                .map(|(n, risks)| self.point(*n, risks[index]))
                .collect_vec()
        };
        let simulated = self
            .simulated
            .iter()
            .sorted_by_key(|point| point.n)
            .dedup_by(|a, b| a.n == b.n);
        let simulated = simulated.filter_map(|point| {
            let risk = point.risks[index].filter(|risk| risk.standard_error().is_some())?;
            Some(self.point(point.n, Some(risk)))
        });
        let simulated = series(Kind::Simulated, simulated.collect());
        if kind == EstimatorKind::Cesaro {
            let ceiling = exact(
                &self.curves.retuned,
                SIMULATED_LENGTHS[SIMULATED_LENGTHS.len() - 1],
            );
            return vec![
                series(Kind::Ceiling, ceiling).detail("proved ceiling"),
                simulated.look(Look::JoinedDots),
            ];
        }
        let frozen = series(Kind::Exact, exact(&self.curves.frozen, 0));
        let retuned = series(Kind::Exact, exact(&self.curves.retuned, 0));
        vec![
            frozen.look(Look::Curve(Dash::Dashed)).detail("frozen"),
            retuned.detail(if self.is_retuned() { "re-tuned" } else { "" }),
            simulated.unnamed(),
        ]
    }
}
