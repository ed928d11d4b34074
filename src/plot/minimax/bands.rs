//! The minimax risk as bands between a lower and an upper bound, with the paper's constructions.

use std::f64::consts::E;

use super::links;
use crate::job::minimax::{
    Along, Evidence, Method, Query, Role, Sample, Side, Trace, rate_formulas,
};
use crate::plot::caption::assumption;
use crate::plot::number::count;
use crate::plot::{
    Axis, Band, Dash, Ink, KeyEntry, Kind, LENGTH, LineChart, Look, Point, SCALED_RISK, STATES,
    Series,
};
use crate::scenario::{MinimaxFigure, Named};

const DIVIDED_RISK: &str = "risk ÷ (free parameters / 2n)";
/// The logarithmic axis stops here, since the hidden coin's bound can be as near to 0 as its rates
/// make it.
const LEAST_SHOWN: f64 = 0.3;

/// What a curve is called, and its colour.
pub fn describe(role: Role) -> (&'static str, Ink) {
    match role {
        Role::TwoStates => ("two states", Ink::TwoStates),
        Role::ThreeStates => ("three states", Ink::MoreStates),
        Role::LongThreeStates => ("three states, n = 10¹²", Ink::Muted),
        Role::FourStates => ("four states", Ink::MoreStates),
        Role::OrderTwo => ("order 2", Ink::MoreStates),
        Role::Independent => ("independent draws", Ink::Independent),
        Role::AnyStates => ("minimax risk", Ink::MoreStates),
        Role::HiddenCoin => ("hidden coin", Ink::MoreStates),
        Role::Hybrid => ("hybrid", Ink::TwoStates),
        Role::Cesaro => ("Cesàro", Ink::MoreStates),
    }
}

/// Theorem 1 needs k well below √n, and k² ln(n/k²) rises with k only this far.
pub fn is_below_root(states: f64, n: u64) -> bool {
    E * states * states <= n as f64
}

/// The free parameters of a class. With an assumed gap its chains are reversible.
fn parameters(Query { class, .. }: &Query) -> f64 {
    let states = class.states as f64;
    match class.assumed_gap {
        Some(_) => states * (states + 1.0) / 2.0 - 1.0,
        None => class.parameters() as f64,
    }
}

/// One side of a band, or a construction's only curve.
fn outline(trace: &Trace, side: Side, is_divided: bool) -> Option<Series> {
    let point = |sample: &Sample| {
        let unit = if is_divided {
            parameters(&sample.query) / 2.0
        } else {
            1.0
        };
        Point {
            link: sample
                .bracket
                .side(side)
                .and_then(|bound| links::of_bound(&sample.query, bound)),
            ..Point::new(
                sample.x,
                sample.height(side).map_or(f64::NAN, |height| height / unit),
            )
        }
    };
    // A curve is only as sure as its least sure point.
    let kinds = trace
        .samples
        .iter()
        .filter_map(|sample| Some(Kind::of(sample.bracket.side(side)?.risk)));
    let kind = kinds.max_by_key(|&kind| kind == Kind::Searched)?;
    let (name, ink) = describe(trace.role);
    let series = Series::new(name, ink, kind, trace.samples.iter().map(point).collect());
    Some(match (side, &trace.samples[0].query.method) {
        (Side::Lower, Method::Best) => series.look(Look::Curve(Dash::Solid)),
        (Side::Upper, Method::Best) => series.look(Look::Curve(Dash::Dashed)),
        _ => series.detail(kind.label()).look(Look::Curve(Dash::Dotted)),
    })
}

/// Theorem 1's rate through the middle of the band at the largest k that it covers, and the bound
/// ln k if the band comes near it.
fn guides_in_k(trace: &Trace, n: u64, top: f64) -> Vec<Series> {
    let rate = |k: f64| k * k * (n as f64 / (k * k)).ln();
    let covered = trace
        .samples
        .iter()
        .filter(|sample| sample.x >= 3.0 && is_below_root(sample.x, n));
    let factor = covered.clone().next_back().and_then(|last| {
        Some((last.height(Side::Lower)? * last.height(Side::Upper)?).sqrt() / rate(last.x))
    });
    let guide = covered.filter_map(|sample| Some(Point::new(sample.x, factor? * rate(sample.x))));
    let uniform = Vec::from_iter(
        trace
            .samples
            .iter()
            .map(|sample| Point::new(sample.x, n as f64 * sample.x.ln())),
    );
    let mut guides =
        vec![Series::new("k² log(n/k²)", Ink::Text, Kind::Guide, guide.collect()).unnamed()];
    if uniform.iter().all(|point| point.y <= top) {
        guides.push(
            Series::new("n ln k", Ink::Muted, Kind::UpperBound, uniform).detail("a uniform guess"),
        );
    }
    guides
}

pub fn bands_chart(evidence: &Evidence, is_divided: bool) -> LineChart {
    let (comparison, mut series, mut bands) = (&evidence.comparison, Vec::new(), Vec::new());
    for trace in &evidence.traces {
        let mut sides = Vec::from_iter(
            Side::BOTH
                .into_iter()
                .filter_map(|side| outline(trace, side, is_divided)),
        );
        if let [lower, upper] = &mut sides[..] {
            let corners = |side: &Series| side.known().map(|point| (point.x, point.y)).collect();
            bands.push(Band {
                lower: corners(lower),
                upper: corners(upper),
                ink: lower.ink,
            });
            // One name serves the band.
            lower.named = false;
            if trace.role != Role::LongThreeStates
                && evidence.trace(Role::LongThreeStates).is_some()
            {
                upper.detail = "at the chosen n";
            }
        }
        series.extend(sides);
    }
    let has_constructions = comparison.roles.contains(&Role::HiddenCoin);
    let is_log = has_constructions || comparison.figure == MinimaxFigure::States;
    let mut y = Axis::over(
        if is_divided {
            DIVIDED_RISK
        } else {
            SCALED_RISK
        },
        is_log,
        &Series::heights(&series),
    );
    if is_log {
        y.low = LEAST_SHOWN;
    }
    let mut key = vec![
        KeyEntry::new(Look::Curve(Dash::Solid), "lower bound, proved"),
        KeyEntry::new(Look::Curve(Dash::Dashed), "upper bound, searched"),
    ];
    let (x_label, held) = match comparison.along {
        Along::Length { assumed_gap } => (
            LENGTH,
            assumed_gap.map_or("no assumed gap".into(), assumption),
        ),
        Along::InverseGap { n } => (
            "1/γ₀, where γ₀ is the assumed spectral gap",
            format!("n = {}", count(n)),
        ),
        Along::States { n } => {
            series.extend(guides_in_k(&evidence.traces[0], n, y.high));
            key[1].words = "upper bound";
            if is_below_root(3.0, n) {
                key.push(KeyEntry::new(
                    Look::Curve(Dash::Dotted),
                    "k² log(n/k²), a shape guide",
                ));
            }
            (STATES, format!("n = {}", count(n)))
        }
    };
    Series::keep_known(&mut series);
    let (low, high) = comparison.along.ends();
    let mut chart = LineChart::new(
        comparison.figure.label(),
        Axis::log(x_label, low, high),
        y,
        series,
    );
    let mut settings = vec![format!("The minimax risk lies in each band,  {held}")];
    if let Some(coin) = evidence.trace(Role::HiddenCoin) {
        let [enter, leave] = rate_formulas(coin.samples[0].query.class.order, &comparison.rates);
        settings.push(format!(
            "The hidden coin’s chains enter at {enter} and leave at {leave}"
        ));
        for obstacle in coin
            .samples
            .iter()
            .filter_map(|sample| sample.bracket.obstacle.as_ref())
        {
            let remark = (Ink::Muted, format!("No hidden coin where {obstacle}"));
            if !chart.remarks.contains(&remark) {
                chart.remarks.push(remark);
            }
        }
    }
    (chart.key, chart.bands, chart.settings) = (key, bands, Some(settings));
    chart
}
