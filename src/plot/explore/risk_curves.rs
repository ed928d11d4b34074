//! Risk against n: exact lines, simulated points, and upper bounds past the last of those.

use itertools::Itertools;
use markov_risk::chain::MAX_LENGTH;
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::Risk;
use markov_risk::risk::simulated::MAX_SIMULATED_LENGTH;

use crate::job::explore::{Curves, RiskPoint, SimulatedPoint};
use crate::plot::number::count;
use crate::plot::{
    Axis, Dash, Ink, KeyEntry, Kind, LENGTH, LineChart, Look, Marker, Point, SCALED_RISK, Series,
    extremes,
};

/// Where the curves are simulated, besides the chosen n.
pub const SIMULATED_LENGTHS: [u64; 9] = [3, 10, 30, 100, 300, 1_000, 10_000, 100_000, 1_000_000];

const VARYING: KeyEntry = KeyEntry::new(Look::Curve(Dash::Solid), "exact, chain depends on n");
const FIXED: KeyEntry = KeyEntry::new(Look::Curve(Dash::Dashed), "exact, fixed at this n");

pub struct RiskCurves<'a> {
    pub kinds: &'a [EstimatorKind],
    pub curves: &'a Curves,
    pub simulated: &'a [SimulatedPoint],
    pub n: u64,
    pub plain: bool,
}

impl RiskCurves<'_> {
    pub fn chart(&self) -> LineChart {
        let simulated = self
            .simulated
            .iter()
            .sorted_by_key(|point| point.n)
            .dedup_by(|a, b| a.n == b.n)
            .collect_vec();
        let mut series = Vec::new();
        for index in 0..self.kinds.len() {
            self.add_series(&mut series, index, &simulated);
        }
        Series::keep_known(&mut series);
        let mut remarks = Series::infinite_remarks(&series);
        remarks.extend(self.set_far_upper_bounds_aside(&mut series));
        remarks.extend(self.curves.is_rough.then(Series::rough_remark));
        let solid = if self.is_varying() {
            VARYING
        } else {
            KeyEntry::EXACT
        };
        let mut key = vec![solid, FIXED];
        key.retain(|entry| series.iter().any(|series| series.look == entry.look));
        key.push(KeyEntry::SIMULATED);

        let (x, y) = (
            Axis::log(LENGTH, 2.0, MAX_LENGTH as f64),
            self.y_axis(&series),
        );
        let mut chart = LineChart::new("Prediction risk against n", x, y, series);
        (chart.key, chart.remarks) = (key, remarks);
        chart.marker = Some(Marker {
            x: self.n as f64,
            label: format!("n = {}", count(self.n)),
        });
        chart.clear_remarks();
        chart
    }

    /// On a chain that mixes, an upper bound can be ten times the exact curves and would flatten
    /// them. It then waits for an n that cannot be simulated, and a remark says so.
    fn set_far_upper_bounds_aside(&self, series: &mut Vec<Series>) -> Vec<(Ink, String)> {
        const MOST_TIMES_EXACT: f64 = 4.0;
        let exact = series.iter().filter(|series| series.kind == Kind::Exact);
        let Some((_, highest)) = extremes(&Series::heights(exact)) else {
            return Vec::new();
        };
        if self.plain || self.n > MAX_SIMULATED_LENGTH {
            return Vec::new();
        }
        let is_far = |series: &mut Series| {
            series.kind == Kind::UpperBound
                && series
                    .known()
                    .all(|point| point.y > MOST_TIMES_EXACT * highest)
        };
        let remark = |bound: Series| {
            let (name, past) = (bound.name, count(MAX_SIMULATED_LENGTH));
            (
                bound.ink,
                format!("{name}’s upper bound: far above, shown past n = {past}"),
            )
        };
        series.extract_if(.., is_far).map(remark).collect()
    }

    /// An upper bound would flatten the other curves, so it may leave the chart past the marker.
    fn y_axis(&self, series: &[Series]) -> Axis {
        let reach = self.n.max(MAX_SIMULATED_LENGTH) as f64;
        let held = series.iter().flat_map(|series| {
            let may_leave = series.kind == Kind::UpperBound && !self.plain;
            (series.points.iter()).filter(move |point| !may_leave || point.x <= reach)
        });
        let held = held.map(|point| point.y).collect_vec();
        let label = if self.plain {
            "risk (nats)"
        } else {
            SCALED_RISK
        };
        Axis::over(label, self.plain, &held)
    }

    fn is_varying(&self) -> bool {
        !self.curves.fixed.is_empty()
    }

    fn point(&self, n: u64, risk: Option<Risk>) -> Point {
        Point::of_risk(n as f64, risk, if self.plain { 1.0 } else { n as f64 })
    }

    fn add_series(&self, all: &mut Vec<Series>, index: usize, simulated: &[&SimulatedPoint]) {
        let estimator = self.kinds[index];
        let curve = |kind, points: &[RiskPoint]| {
            let points = points.iter().map(|(n, risks)| self.point(*n, risks[index]));
            Series::of_estimator(estimator, kind, points.collect())
        };
        let dots = simulated
            .iter()
            .map(|point| self.point(point.n, point.risks[index]));
        let dots = dots.filter(|point| point.standard_error.is_some());
        let dots = Series::of_estimator(estimator, Kind::Simulated, dots.collect());
        let Curves { varying, fixed, .. } = self.curves;
        if !estimator.has_exact_risk() {
            let [.., last_simulated] = SIMULATED_LENGTHS;
            let beyond = &varying[varying.partition_point(|point| point.0 < last_simulated)..];
            all.push(curve(Kind::UpperBound, beyond).detail(Kind::UpperBound.label()));
            all.push(dots.look(Look::JoinedDots));
        } else {
            all.push(curve(Kind::Exact, fixed).look(FIXED.look).detail("fixed"));
            all.push(curve(Kind::Exact, varying).detail(if self.is_varying() {
                "depends on n"
            } else {
                ""
            }));
            all.push(dots.unnamed());
        }
    }
}
