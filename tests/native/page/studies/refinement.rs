//! Every exact curve is right between its samples: the risk at a value that was not sampled lies on
//! the line that is drawn.

use itertools::Itertools;
use markov_risk::chain::gallery::GALLERY;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::risk::exact;
use markov_risk_lab::job::explore::{AtLength, CurvesJob};
use markov_risk_lab::job::studies::{Detail, Grid, SweepJob, SweepRequest};
use markov_risk_lab::job::{Job, Setup};
use markov_risk_lab::plot::explore::RiskCurves;
use markov_risk_lab::plot::studies::{CompressionCurves, SweepCurves, SweptRisks};
use markov_risk_lab::plot::{Dash, Drawing, Kind, LineChart, Look, Series, Shape, Xy};
use markov_risk_lab::scenario::{Dial, Edit, Scenario};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::page::at_length;

/// On a chart as large as a slide's, where a line is 2.3 px wide.
const TOLERANCE_PX: f64 = 1.2;
const PROBES: usize = 40;

/// Fails unless each point of `truth` that the chart has room for is on the line of the series that
/// `is_meant` picks. Returns how many points that is.
fn assert_on_line(
    chart: &LineChart,
    is_meant: impl Fn(&Series) -> bool,
    truth: &[Xy],
    case: &str,
) -> usize {
    let mut alone = chart.clone();
    alone.series.retain(is_meant);
    // A dashed line follows the same path.
    for series in &mut alone.series {
        series.look = Look::Curve(Dash::Solid);
    }
    let mut drawing = Drawing::new(900.0, 480.0);
    let area = drawing.area;
    let frame = alone.draw_in(&mut drawing, area);
    let (x, y) = (
        chart.x.onto(frame.left, frame.right),
        chart.y.onto(frame.bottom, frame.top),
    );
    let is_curve = |ink| alone.series.iter().any(|series| series.ink == ink);
    let mut segments: Vec<(Xy, Xy)> = Vec::new();
    for shape in &drawing.shapes {
        if let Shape::Line(points, stroke) = shape
            && is_curve(stroke.ink)
            && stroke.width_px > 2.0
        {
            segments.extend(points.iter().copied().tuple_windows::<(_, _)>());
        }
    }
    // A curve that is shorter than a pixel is drawn as a dot.
    let samples = alone
        .series
        .iter()
        .flat_map(Series::known)
        .map(|at| (x.px(at.x), y.px(at.y)));
    segments.extend(samples.map(|at| (at, at)));
    let shown = truth
        .iter()
        .filter(|at| x.holds(at.0) && y.holds(at.1))
        .collect_vec();
    for at in &shown {
        let distances = segments
            .iter()
            .map(|&ends| distance((x.px(at.0), y.px(at.1)), ends));
        let nearest = distances.fold(f64::INFINITY, f64::min);
        assert!(
            nearest < TOLERANCE_PX,
            "{case}: {at:?} is {nearest:.1} px off the line"
        );
    }
    let highest = truth
        .iter()
        .filter(|at| x.holds(at.0) && at.1.is_finite())
        .map(|at| at.1);
    assert!(
        y.px(highest.fold(chart.y.low, f64::max)) > frame.top - TOLERANCE_PX,
        "{case}: the axis is too short"
    );
    shown.len()
}

fn distance(at: Xy, (from, to): (Xy, Xy)) -> f64 {
    let (run, rise) = (to.0 - from.0, to.1 - from.1);
    let along = ((at.0 - from.0) * run + (at.1 - from.1) * rise) / (run * run + rise * rise);
    let share = if along.is_finite() {
        along.clamp(0.0, 1.0)
    } else {
        0.0
    };
    (from.0 + share * run - at.0).hypot(from.1 + share * rise - at.1)
}

/// The gallery's smaller chains, and random tables with entries that are tiny, vanish or depend on n.
fn links() -> Vec<String> {
    const ENTRIES: [&str; 10] = [
        "0",
        "p/3",
        "p^2/3",
        "(1-p)/3",
        "1/n",
        "p/n",
        "1e-3",
        "1e-7",
        "0.3",
        "(p-0.37)^2/2",
    ];
    let small = GALLERY
        .iter()
        .filter(|entry| entry.table(entry.default_states).cells.len() <= 6);
    let mut links = small
        .map(|entry| format!("chain={}", entry.key))
        .collect_vec();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..16 {
        let states = rng.random_range(2..=3);
        let mut cell = |i, j| {
            if i == j {
                "*"
            } else {
                ENTRIES.choose(&mut rng).unwrap()
            }
        };
        let matrix = (0..states)
            .map(|i| (0..states).map(|j| cell(i, j)).join(","))
            .join(";");
        links.push(format!("matrix={matrix}&n=1e{}", rng.random_range(1..=9)));
    }
    links
}

/// Half are spread evenly along the slider. The rest crowd its ends, at every scale.
fn probes(scenario: &Scenario, dial: Dial) -> Vec<f64> {
    let (range, mut rng) = (dial.range(scenario), Xoshiro256PlusPlus::seed_from_u64(2));
    let (from, to) = (range.position(range.low), range.position(range.high));
    let probe = |index| {
        let toss: f64 = rng.random();
        let tiny = (0.01 / scenario.n as f64).powf(toss);
        let position = from + (to - from) * [toss, tiny, toss, 1.0 - tiny][index % 4];
        let value = if range.log {
            10f64.powf(position)
        } else {
            position
        };
        let value = value.clamp(range.low, range.high);
        if dial.is_whole() {
            value.round()
        } else {
            value
        }
    };
    (0..PROBES).map(probe).collect()
}

/// The first estimator's n × risk and the gap, with one slider moved.
fn measured(scenario: &Scenario, dial: Dial, value: f64) -> Option<(f64, Option<f64>)> {
    let moved = scenario.edited(&Edit::Turn(dial, value)).unwrap();
    let (setup, n) = (Setup::of(&moved)?, moved.n);
    let chain = setup.chain.at(n).ok()?.chain;
    let risk = exact::risk(&chain, n, setup.estimators(n)[0])?;
    Some((n as f64 * risk.nats(), Spectrum::of(&chain).trusted_gap()))
}

fn sweep_chart(scenario: &Scenario, dial: Dial, wants_gaps: bool) -> LineChart {
    let grid = Grid::new(scenario, dial, Detail::Curve);
    let request = SweepRequest {
        wants_gaps,
        ..SweepRequest::new(scenario, Setup::of(scenario).unwrap(), grid, None)
    };
    let sweep = SweepJob::complete(request.clone()).unwrap();
    assert!(!sweep.is_rough, "{}", scenario.to_link());
    SweepCurves {
        exact: SweptRisks(&request, &sweep),
        simulated: None,
        value: None,
        gap: None,
    }
    .chart()
}

fn is_exact(series: &Series) -> bool {
    series.kind == Kind::Exact
}

#[test]
fn risk_against_n_is_right_between_its_samples_on_either_axes() {
    for link in links() {
        let link = format!("{link}&estimators=add-one");
        let (scenario, at) = (Scenario::from_link(&link), at_length(&link));
        let curves = CurvesJob::complete(at.clone()).unwrap();
        assert!(!curves.is_rough, "{link}");
        let AtLength { setup, n: fixed_n } = &at;
        for is_fixed in [false, true]
            .into_iter()
            .take(1 + usize::from(setup.chain.depends_on_n()))
        {
            let risk_at = |n: f64| {
                let chain = setup
                    .chain
                    .at(if is_fixed { *fixed_n } else { n as u64 })
                    .ok()?
                    .chain;
                Some((
                    n,
                    exact::risk(&chain, n as u64, setup.estimators(n as u64)[0])?.nats(),
                ))
            };
            let risks = probes(&scenario, Dial::Length)
                .into_iter()
                .filter_map(risk_at)
                .collect_vec();
            for plain in [false, true] {
                let chart = RiskCurves {
                    kinds: &setup.kinds,
                    curves: &curves,
                    simulated: &[],
                    n: at.n,
                    plain,
                }
                .chart();
                let truth = risks
                    .iter()
                    .map(|&(n, risk)| (n, if plain { risk } else { n * risk }));
                let is_meant = |series: &Series| (series.detail == "fixed") == is_fixed;
                assert!(assert_on_line(&chart, is_meant, &truth.collect_vec(), &link) > PROBES / 2);
            }
        }
    }
}

#[test]
fn a_sweep_is_right_between_its_samples_against_its_slider_and_against_the_gap() {
    let mut links = links()
        .into_iter()
        .map(|link| link + "&estimators=add-one")
        .collect_vec();
    links.push("chain=lazy-2&estimators=add-c&sweep=smoothing".into());
    links.push("chain=two-state-sticky&estimators=hybrid&sweep=gamma0".into());
    let mut checked = 0;
    for link in links {
        let scenario = Scenario::from_link(&link);
        let dial = scenario.swept().0;
        if dial == Dial::States {
            continue;
        }
        let truth = |value| Some((value, measured(&scenario, dial, value)?));
        let truth = probes(&scenario, dial)
            .into_iter()
            .filter_map(truth)
            .collect_vec();
        let against_slider = truth
            .iter()
            .map(|&(value, (risk, _))| (value, risk))
            .collect_vec();
        checked += assert_on_line(
            &sweep_chart(&scenario, dial, false),
            is_exact,
            &against_slider,
            &link,
        );
        if dial.parameter().is_none() {
            let against_gap = truth
                .iter()
                .filter_map(|&(_, (risk, gap))| Some((gap?, risk)))
                .collect_vec();
            let case = format!("{link}&sweep-axis=gap");
            checked += assert_on_line(
                &sweep_chart(&scenario, dial, true),
                is_exact,
                &against_gap,
                &case,
            );
        }
    }
    assert!(checked > 40 * PROBES, "{checked}");
}

#[test]
fn a_sweep_against_the_gap_finds_the_peak_where_a_probability_is_about_one_in_n() {
    for (link, value) in [
        ("estimators=add-one", 5e-5),
        ("chain=ehrenfest&estimators=add-one", 0.9999),
    ] {
        let scenario = Scenario::from_link(link);
        let dial = scenario.swept().0;
        let (risk, gap) = measured(&scenario, dial, value).unwrap();
        let chart = sweep_chart(&scenario, dial, true);
        assert_eq!(
            assert_on_line(&chart, is_exact, &[(gap.unwrap(), risk)], link),
            1
        );
    }
}

#[test]
fn the_redundancy_is_right_between_its_samples() {
    for link in links() {
        let scenario = Scenario::from_link(&link);
        let request = |grid| SweepRequest {
            wants_compression: true,
            ..SweepRequest::new(&scenario, Setup::of(&scenario).unwrap(), grid, None)
        };
        let alone = |n: f64| {
            let sweep = SweepJob::complete(request(Grid::of_lengths(&[n as u64])))?;
            Some((n, sweep.cells[0].known()?.compression()?.redundancy))
        };
        let truth = probes(&scenario, Dial::Length)
            .into_iter()
            .step_by(2)
            .filter_map(alone)
            .collect_vec();
        let request = request(Grid::of_decades(10u64.pow(15)));
        let sweep = SweepJob::complete(request.clone()).unwrap();
        let chart = CompressionCurves {
            request: &request,
            sweep: &sweep,
            n: 2,
            at_marker: None,
        }
        .redundancy();
        assert!(assert_on_line(&chart, is_exact, &truth, &link) > PROBES / 4);
    }
}

#[test]
fn a_curve_that_swings_with_the_parity_of_n_says_that_it_is_rough() {
    let link = "matrix=0,0.5,0.5;1,0,0;1,0,0&start=1&estimators=add-one";
    assert!(CurvesJob::complete(at_length(link)).unwrap().is_rough);
}

#[test]
fn the_curves_stay_when_the_table_is_no_chain_at_the_chosen_n() {
    let curves = |n| CurvesJob::complete(at_length(&format!("matrix=*,50/n;0.5,*&n={n}")));
    assert_eq!(curves(10).unwrap().varying, curves(1000).unwrap().varying);
    assert_eq!(CurvesJob::complete(at_length("matrix=*,2;0.5,*")), None);
}
