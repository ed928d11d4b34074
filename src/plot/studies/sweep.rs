//! n × risk against one slider, or against the spectral gap that the slider gives.

use itertools::Itertools;

use super::SCALED_RISK;
use crate::estimator::EstimatorKind;
use crate::job::studies::{Cell, Grid, SweepRequest, Swept};
use crate::plot::number::{setting, short};
use crate::plot::{Axis, Dash, Ink, Kind, LineChart, Look, Marker, Point, Series};
use crate::scenario::Dial;

/// Gaps further apart than this ratio are drawn by decades.
const WIDE_RATIO: f64 = 300.0;

/// A sweep's request and its cells.
#[derive(Clone, Copy)]
pub struct SweptRisks<'a>(pub &'a SweepRequest, pub &'a [Cell]);

impl SweptRisks<'_> {
    /// The slider's values that have been reached, and what is there.
    fn reached(&self) -> impl Iterator<Item = (f64, Option<&Swept>)> {
        let cells = self.0.across.values.iter().zip(self.1);
        cells
            .filter(|(_, cell)| !cell.is_pending())
            .map(|(&value, cell)| (value, cell.known()))
    }

    pub fn has_holes(&self) -> bool {
        self.reached().any(|(_, swept)| swept.is_none())
    }

    fn gaps(&self) -> impl Iterator<Item = (f64, f64)> {
        self.reached()
            .filter_map(|(value, swept)| Some((value, swept?.gap?)))
    }

    /// The slider's value whose gap is nearest to `gap`, by ratio.
    pub fn value_with_gap(&self, gap: f64) -> Option<f64> {
        let decades = |gap: f64| gap.max(f64::MIN_POSITIVE).log10();
        let distance = |other: f64| (decades(other) - decades(gap)).abs();
        let nearest = self
            .gaps()
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        nearest.map(|(value, _)| value)
    }

    /// n × risk of the estimator at `index`, against the gap if the sweep has gaps.
    pub(super) fn points(&self, index: usize) -> Vec<Point> {
        let mut last_gap = f64::NAN;
        let point = |(value, swept): (f64, Option<&Swept>)| {
            // A hole has no gap, and stands at the one before it.
            let swept = swept.filter(|swept| swept.gap.is_some() || !self.0.wants_gaps);
            last_gap = swept.and_then(|swept| swept.gap).unwrap_or(last_gap);
            let x = if self.0.wants_gaps { last_gap } else { value };
            let (risk, n) = swept.map_or((None, 1), |swept| (swept.risk(index), swept.n));
            Point::of_risk(x, risk, n as f64)
        };
        self.reached().map(point).collect()
    }
}

pub(super) fn axis_of(grid: &Grid) -> Axis {
    Axis {
        label: match grid.dial {
            Dial::Length => "trajectory length n".into(),
            Dial::States => "number of states k".into(),
            Dial::PromisedGap => "promised gap γ₀".into(),
            dial => dial.symbol(),
        },
        log: grid.range.log,
        low: grid.range.low,
        high: grid.range.high,
    }
}

pub(super) fn marker_of(dial: Dial, value: f64) -> Marker {
    Marker {
        x: value,
        label: format!("{} = {}", dial.symbol(), setting(value)),
    }
}

pub struct SweepCurves<'a> {
    pub exact: SweptRisks<'a>,
    /// Cesàro alone.
    pub simulated: Option<SweptRisks<'a>>,
    /// The slider's value and the chain's gap, for the marker.
    pub value: Option<f64>,
    pub gap: Option<f64>,
}

impl SweepCurves<'_> {
    pub fn chart(&self) -> LineChart {
        let request = self.exact.0;
        let dial = request.across.dial;
        let kinds = request.first.setup.kinds.iter().enumerate();
        let mut series = kinds
            .flat_map(|(index, &kind)| self.series(index, kind))
            .collect_vec();
        if request.wants_gaps {
            series = series.into_iter().flat_map(ending_rightmost).collect();
        }
        series.extend(self.guide());
        series.retain(|series| series.points.iter().any(|point| !point.y.is_nan()));
        let (x, marker) = match request.wants_gaps {
            true => (
                self.gap_axis(),
                self.gap.map(|x| Marker {
                    x,
                    label: format!("gap {}", short(x)),
                }),
            ),
            false => (
                axis_of(&request.across),
                self.value.map(|value| marker_of(dial, value)),
            ),
        };
        let mut key = vec![(Look::Curve(Dash::Solid), "exact".to_owned())];
        key.retain(|_| series.iter().any(|series| series.kind == Kind::Exact));
        key.extend(
            self.simulated
                .map(|_| (Look::Dots, "simulated, 95% bar".to_owned())),
        );
        let remarks = Series::infinite_remarks(&series);
        let title = format!("Risk against {}", dial.symbol());
        let log_y = matches!(dial, Dial::States | Dial::Smoothing);
        let mut chart = LineChart {
            key,
            marker,
            remarks,
            ..LineChart::new(title, x, SCALED_RISK, log_y, series)
        };
        chart.clear_remarks();
        chart
    }

    fn gap_axis(&self) -> Axis {
        let gaps = || self.exact.gaps().map(|(_, gap)| gap);
        let label = format!(
            "gap 1 − max |λ|, as {} moves",
            self.exact.0.across.dial.symbol()
        );
        let widest = gaps().fold(0.0, f64::max);
        match gaps().any(|gap| gap > 0.0 && gap * WIDE_RATIO < widest) {
            true => Axis::log_over(label, gaps()),
            false => Axis::linear(
                label,
                0.0,
                if widest > 0.0 {
                    (1.05 * widest).min(1.0)
                } else {
                    1.0
                },
            ),
        }
    }

    fn series(&self, index: usize, kind: EstimatorKind) -> Vec<Series> {
        let series = |of, points| Series::new(kind.label(), Ink::Estimator(kind), of, points);
        let exact = self.exact.points(index);
        if kind != EstimatorKind::Cesaro {
            return vec![series(Kind::Exact, exact)];
        }
        let simulated = self
            .simulated
            .map(|sweep| sweep.points(0))
            .unwrap_or_default();
        let named = exact.iter().all(|point| point.y.is_nan());
        vec![
            series(Kind::Ceiling, exact).detail("proved ceiling"),
            Series {
                named,
                ..series(Kind::Simulated, simulated)
            },
        ]
    }

    /// Theorem 3 is for order 1, and has no constant.
    fn guide(&self) -> Option<Series> {
        let SweepRequest {
            across,
            first,
            wants_gaps,
            ..
        } = self.exact.0;
        let applies = across.dial == Dial::States
            && first.setup.chain.table.order() == Some(1)
            && !wants_gaps;
        let points = across.values.iter().map(|&k| Point::new(k, k * k));
        applies.then(|| {
            let guide = Series::new("risk = k²/n", Ink::Muted, Kind::Guide, points);
            guide.detail("shape guide").look(Look::Curve(Dash::Dashed))
        })
    }
}

/// A gap may fall as the slider rises, or turn back. A name stands at a curve's last point, so the
/// curve is cut into two that both end at its rightmost.
fn ending_rightmost(mut series: Series) -> Vec<Series> {
    let reach = |point: &Point| if point.y.is_nan() { f64::MIN } else { point.x };
    let rightmost = series
        .points
        .iter()
        .map(reach)
        .position_max_by(f64::total_cmp);
    let Some(turn) = rightmost.filter(|turn| turn + 1 < series.points.len()) else {
        return vec![series];
    };
    let points = series.points[turn..].iter().rev().cloned().collect();
    series.points.truncate(turn + 1);
    let rest = Series {
        points,
        ..series.clone()
    };
    match turn {
        0 => vec![rest],
        _ => vec![series, rest.unnamed()],
    }
}
