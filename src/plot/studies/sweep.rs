//! n × risk against one slider, or against the spectral gap that the slider gives.

use itertools::Itertools;
use markov_risk::estimator::EstimatorKind;

use crate::job::refine::shortest_decimal;
use crate::job::studies::{Grid, Sweep, SweepRequest};
use crate::plot::number::{setting, short};
use crate::plot::{
    Axis, Dash, Ink, KeyEntry, Kind, LENGTH, LineChart, Look, Marker, Point, SCALED_RISK, STATES,
    Series, extremes,
};
use crate::scenario::Dial;

/// Gaps further apart than this ratio are drawn by decades.
const WIDE_RATIO: f64 = 300.0;

/// Gaps within this ratio are equal but for the solver's error.
const LEVEL_RATIO: f64 = 1.001;

/// A sweep's request and what it found.
#[derive(Clone, Copy)]
pub struct SweptRisks<'a>(pub &'a SweepRequest, pub &'a Sweep);

impl SweptRisks<'_> {
    /// The slider's value that gives `gap`, or comes nearest, without passing a turn of the curve
    /// on the way from the value `from`. A drag that keeps to one `from` keeps to one branch.
    pub fn value_with_gap(&self, gap: f64, from: f64) -> Option<f64> {
        let known = self.1.measured();
        let known = known
            .filter_map(|(value, swept)| Some((value, swept?.gap?)))
            .collect_vec();
        let start = known
            .iter()
            .map(|at| (at.0 - from).abs())
            .position_min_by(f64::total_cmp)?;
        let value = followed(known[..=start].iter().rev(), gap)
            .or_else(|| followed(known[start..].iter(), gap))
            .unwrap_or(from);
        Some(if self.0.across.dial.is_whole() {
            value.round()
        } else {
            value
        })
    }

    /// n × risk of the estimator at `index`, against the gap if the sweep has gaps.
    pub(super) fn points(&self, index: usize) -> Vec<Point> {
        let (mut points, mut last_gap) = (Vec::new(), f64::NAN);
        for (value, swept) in self.1.measured() {
            // A hole has no gap, and stands at the one before it.
            let swept = swept.filter(|swept| swept.gap.is_some() || !self.0.wants_gaps);
            last_gap = swept.and_then(|swept| swept.gap).unwrap_or(last_gap);
            let x = if self.0.wants_gaps { last_gap } else { value };
            let (risk, n) = swept.map_or((None, 1), |swept| (swept.risk(index), swept.n));
            points.push(Point::of_risk(x, risk, n as f64));
        }
        points
    }
}

/// Follows samples of a value and its gap for as long as the gap moves towards `target` or stays
/// level. `None` if it comes no nearer.
fn followed<'a>(samples: impl Iterator<Item = &'a (f64, f64)>, target: f64) -> Option<f64> {
    let mut nearest = None;
    for (&(value, gap), &(next_value, next_gap)) in samples.tuple_windows() {
        if gap.max(next_gap) <= LEVEL_RATIO * gap.min(next_gap) {
            continue;
        }
        let (share, step) = ((target - gap) / (next_gap - gap), next_value - value);
        match share {
            ..0.0 => break,
            ..=1.0 => return Some(shortest_decimal(value + share * step, step.abs() / 500.0)),
            _ => nearest = Some(next_value),
        }
    }
    nearest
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
        let y = Axis::over(
            SCALED_RISK,
            request.has_log_risks(),
            &Series::heights(&series),
        );
        let mut chart = LineChart::new(&format!("Risk against {}", dial.symbol()), x, y, series);
        if chart.series.iter().any(|series| series.kind == Kind::Exact) {
            chart.key.push(KeyEntry::EXACT);
        }
        if self.simulated.is_some() {
            chart.key.push(KeyEntry::SIMULATED);
        }
        chart.marker = marker;
        chart.remarks = Series::infinite_remarks(&chart.series);
        chart
            .remarks
            .extend(self.exact.1.is_rough.then(Series::rough_remark));
        chart.clear_remarks();
        chart
    }

    fn gap_axis(&self) -> Axis {
        let label = format!(
            "gap 1 − max |λ|, as {} moves",
            self.exact.0.across.dial.symbol()
        );
        let mut gaps = self.exact.1.gaps();
        gaps.retain(|&gap| gap > 0.0);
        match extremes(&gaps) {
            Some((least, widest)) if least * WIDE_RATIO < widest => Axis {
                low: least,
                ..Axis::log_over(&label, &gaps)
            },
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
    let known = series
        .points
        .iter()
        .enumerate()
        .filter(|(_, point)| !point.y.is_nan());
    let turn = known
        .max_by(|a, b| a.1.x.total_cmp(&b.1.x))
        .map(|(index, _)| index);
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
