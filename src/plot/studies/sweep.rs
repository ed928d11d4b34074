//! n × risk against one slider, or against the spectral gap that the slider gives.

use markov_risk::estimator::EstimatorKind;

use crate::job::studies::{Cell, Grid, SweepRequest};
use crate::plot::number::{setting, short};
use crate::plot::{
    Axis, Dash, Ink, KeyEntry, Kind, LENGTH, LineChart, Look, Marker, Point, SCALED_RISK, STATES,
    Series, extremes,
};
use crate::scenario::Dial;

/// Gaps further apart than this ratio are drawn by decades.
const WIDE_RATIO: f64 = 300.0;

/// A sweep's request and its cells.
#[derive(Clone, Copy)]
pub struct SweptRisks<'a>(pub &'a SweepRequest, pub &'a [Cell]);

impl SweptRisks<'_> {
    pub fn has_holes(&self) -> bool {
        self.1.iter().any(|cell| matches!(cell, Cell::Hole))
    }

    /// One for each of the slider's values, or NaN.
    fn gaps(&self) -> Vec<f64> {
        let gap = |cell: &Cell| cell.known().and_then(|swept| swept.gap).unwrap_or(f64::NAN);
        self.1.iter().map(gap).collect()
    }

    /// The slider's value whose gap is nearest to `gap`, by ratio.
    pub fn value_with_gap(&self, gap: f64) -> Option<f64> {
        let decades = |gap: f64| gap.max(f64::MIN_POSITIVE).log10();
        let (mut nearest, mut least) = (None, f64::INFINITY);
        for (index, other) in self.gaps().into_iter().enumerate() {
            let distance = (decades(other) - decades(gap)).abs();
            if !other.is_nan() && distance < least {
                (nearest, least) = (Some(self.0.across.values[index]), distance);
            }
        }
        nearest
    }

    /// n × risk of the estimator at `index`, against the gap if the sweep has gaps.
    pub(super) fn points(&self, index: usize) -> Vec<Point> {
        let (mut points, mut last_gap) = (Vec::new(), f64::NAN);
        for (&value, cell) in self.0.across.values.iter().zip(self.1) {
            if cell.is_pending() {
                continue;
            }
            // A hole has no gap, and stands at the one before it.
            let swept = cell
                .known()
                .filter(|swept| swept.gap.is_some() || !self.0.wants_gaps);
            last_gap = swept.and_then(|swept| swept.gap).unwrap_or(last_gap);
            let x = if self.0.wants_gaps { last_gap } else { value };
            let (risk, n) = swept.map_or((None, 1), |swept| (swept.risk(index), swept.n));
            points.push(Point::of_risk(x, risk, n as f64));
        }
        points
    }
}

pub(super) fn axis_of(grid: &Grid) -> Axis {
    Axis {
        label: match grid.dial {
            Dial::Length => LENGTH.into(),
            Dial::States => STATES.into(),
            Dial::AssumedGap => "assumed gap γ₀".into(),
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
    /// Of estimators that have no exact risk.
    pub simulated: Option<SweptRisks<'a>>,
    /// The slider's value and the chain's gap, for the marker.
    pub value: Option<f64>,
    pub gap: Option<f64>,
}

impl SweepCurves<'_> {
    pub fn chart(&self) -> LineChart {
        let request = self.exact.0;
        let dial = request.across.dial;
        let mut series = Vec::new();
        for (index, &kind) in request.first.setup.kinds.iter().enumerate() {
            self.add_series(&mut series, index, kind);
        }
        series.extend(self.guide());
        Series::keep_known(&mut series);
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
        let is_log = matches!(dial, Dial::States | Dial::Smoothing);
        let y = Axis::over(SCALED_RISK, is_log, &Series::heights(&series));
        let mut chart = LineChart::new(&format!("Risk against {}", dial.symbol()), x, y, series);
        if chart.series.iter().any(|series| series.kind == Kind::Exact) {
            chart.key.push(KeyEntry::EXACT);
        }
        if self.simulated.is_some() {
            chart.key.push(KeyEntry::SIMULATED);
        }
        chart.marker = marker;
        chart.remarks = Series::infinite_remarks(&chart.series);
        chart.clear_remarks();
        chart
    }

    fn gap_axis(&self) -> Axis {
        let label = format!(
            "gap 1 − max |λ|, as {} moves",
            self.exact.0.across.dial.symbol()
        );
        let mut gaps = self.exact.gaps();
        gaps.retain(|&gap| gap > 0.0);
        match extremes(&gaps) {
            Some((least, widest)) if least * WIDE_RATIO < widest => Axis::log_over(&label, &gaps),
            Some((_, widest)) => Axis::linear(&label, 0.0, (1.05 * widest).min(1.0)),
            None => Axis::linear(&label, 0.0, 1.0),
        }
    }

    fn add_series(&self, all: &mut Vec<Series>, index: usize, kind: EstimatorKind) {
        let mut add = |series| match self.exact.0.wants_gaps {
            true => add_ending_rightmost(all, series),
            false => all.push(series),
        };
        let exact = self.exact.points(index);
        if kind.has_exact_risk() {
            return add(Series::of_estimator(kind, Kind::Exact, exact));
        }
        let upper_bound = Series::of_estimator(kind, Kind::UpperBound, exact);
        let dots = self.simulated.and_then(|sweep| {
            let kinds = &sweep.0.first.setup.kinds;
            Some(sweep.points(kinds.iter().position(|&other| other == kind)?))
        });
        let mut dots = Series::of_estimator(kind, Kind::Simulated, dots.unwrap_or_default());
        dots.named = upper_bound.known().next().is_none();
        add(upper_bound.detail(Kind::UpperBound.label()));
        add(dots);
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
            let guide = Series::new("risk = k²/n", Ink::Muted, Kind::Guide, points.collect());
            guide.detail("shape guide").look(Look::Curve(Dash::Dashed))
        })
    }
}

/// A gap may fall as the slider rises, or turn back. A name stands at a curve's last point, so the
/// curve is cut into two that both end at its rightmost.
fn add_ending_rightmost(all: &mut Vec<Series>, mut series: Series) {
    let (mut turn, mut rightmost) = (None, f64::MIN);
    for (index, point) in series.points.iter().enumerate() {
        if !point.y.is_nan() && point.x >= rightmost {
            (turn, rightmost) = (Some(index), point.x);
        }
    }
    let Some(turn) = turn.filter(|turn| turn + 1 < series.points.len()) else {
        return all.push(series);
    };
    let mut rest = series.clone();
    rest.points.reverse();
    rest.points.truncate(series.points.len() - turn);
    if turn > 0 {
        series.points.truncate(turn + 1);
        rest.named = false;
        all.push(series);
    }
    all.push(rest);
}
