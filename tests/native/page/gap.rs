//! The view "The gap": its links, its curves, and the sentences that are computed from them.

use itertools::{Itertools, iproduct};
use markov_risk::Incremental;
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::exact;
use markov_risk_lab::job::Job;
use markov_risk_lab::job::gap::{
    Bracket, BracketJob, BracketRequest, Contest, ContestJob, ContestRequest, GrowthJob,
    LowerBound, Prior,
};
use markov_risk_lab::plot::gap::{
    Verdict, contest_chart, contest_verdict, growth_chart, growth_verdict,
};
use markov_risk_lab::plot::{Figure, Kind, LineChart, Series};
use markov_risk_lab::scenario::Scenario;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use test_support::assert_close;

use super::at_length;
use super::figures::assert_legible;

/// Between them, every figure and every way in which a lower bound can fail.
const CASES: [&str; 10] = [
    "",
    "gamma0=1e-6",
    "gamma0=1",
    "gamma0=1e-12&enter=1/n&leave=1/n",
    "leave=5000/n",
    "enter=0",
    "figure=gamma0&n=1e12",
    "figure=gamma0&n=2",
    "figure=order",
    "figure=order&enter=1/n&leave=1/n",
];

fn scenario(link: &str) -> Scenario {
    let scenario = Scenario::from_link(&format!("view=gap&{link}"));
    assert_eq!(scenario.faults, [""; 0], "{link}");
    scenario
}

fn request(link: &str) -> ContestRequest {
    ContestRequest::of(&scenario(link)).unwrap()
}

fn contest(link: &str) -> Contest {
    ContestJob::complete(request(link)).unwrap()
}

fn chart(link: &str) -> LineChart {
    contest_chart(&request(link), &contest(link))
}

fn verdict(link: &str) -> Verdict {
    contest_verdict(&request(link), &contest(link))
}

fn bracket(link: &str) -> Bracket {
    let scenario = scenario(link);
    let request = BracketRequest::of(&scenario, Prior::of(scenario.gap.figure));
    BracketJob::complete(request.unwrap()).unwrap()
}

fn series<'a>(chart: &'a LineChart, name: &str) -> &'a Series {
    let mut all = chart.series.iter();
    all.find(|series| series.name == name).expect(name)
}

fn height(chart: &LineChart, name: &str, x: f64) -> f64 {
    let mut points = series(chart, name).points.iter();
    points.find(|point| point.x == x).expect("x is drawn").y
}

/// The expected values are from tilted matrix powers in 320-bit arithmetic.
#[test]
fn the_curves_are_n_times_the_lower_bound_and_the_upper_bound() {
    for (link, x, name, expected) in [
        ("", 1e15, "3-state lower bound", 4.927474571),
        ("", 1e15, "2-state upper bound", 2.390904833),
        (
            "enter=2/n&leave=1/n",
            1e9,
            "3-state lower bound",
            1.332132067,
        ),
        ("gamma0=1e-4", 1e12, "3-state lower bound", 1.676308913),
        ("gamma0=1e-4", 1e12, "2-state upper bound", 1.412163913),
        (
            "figure=gamma0&n=1e12",
            1e8,
            "3-state lower bound",
            3.370112264,
        ),
        (
            "figure=gamma0&n=1e12",
            1e8,
            "2-state upper bound",
            1.624430943,
        ),
        (
            "figure=order&gamma0=0.1",
            1e6,
            "order-2 lower bound",
            1.818332929,
        ),
        (
            "figure=order&leave=1/n",
            1e6,
            "order-2 lower bound",
            0.960481705,
        ),
    ] {
        let tolerance = if name.ends_with("lower bound") {
            1e-5
        } else {
            1e-3
        };
        let actual = height(&chart(link), name, x);
        assert_close(actual, expected, tolerance, (link, name));
    }
}

#[test]
fn the_default_rates_are_the_formulas_that_the_page_shows() {
    for (prior, link) in [
        (Prior::ThreeStates, "n=1e6"),
        (Prior::ThreeStates, "n=1e6&gamma0=0.001"),
        (Prior::OrderTwo, "n=1e6&figure=order"),
    ] {
        let defaults = scenario(link).gap.rates;
        let [enter, leave] = prior.formulas(&defaults);
        let typed = bracket(&format!("{link}&enter={enter}&leave={leave}"));
        assert_eq!(typed, bracket(link), "{link}");
    }
}

#[test]
fn the_sentence_says_where_the_lower_bound_leads() {
    for (link, stretch) in [
        ("", "For n above 1.6×10⁶,"),
        ("enter=1/n&leave=1/n", "For n above 2.5×10⁹,"),
        ("figure=gamma0&n=1e12", "For γ₀ below "),
        // The rates are a lower bound only while 1/n ≥ γ₀.
        ("enter=1/n&leave=1/n&gamma0=1e-12", " to 10¹²,"),
    ] {
        let meaning = verdict(link).meaning;
        assert!(meaning.contains(stretch), "{link}: {meaning}");
    }
}

#[test]
fn the_lead_changes_hands_within_one_percent_of_the_marked_crossing() {
    for link in [
        "",
        "leave=1/n",
        "gamma0=1e-6",
        "figure=order",
        "figure=gamma0&n=1e12",
    ] {
        let x = chart(link).notes[0].x;
        let leads = [0.99, 1.01].map(|factor| {
            let Bracket {
                lower_bound,
                upper_bound,
                ..
            } = bracket(&match link.contains("figure=gamma0") {
                true => format!("{link}&gamma0={}", 1.0 / (x * factor)),
                false => format!("{link}&n={}", (x * factor).round()),
            });
            lower_bound.proved().unwrap().nats() > upper_bound.risk.nats()
        });
        assert_eq!(leads, [false, true], "{link}");
    }
}

#[test]
fn without_a_crossing_nothing_is_claimed_marked_or_shaded() {
    for (link, claim) in [
        ("enter=2/n&leave=1/n", "never passes"),
        ("gamma0=0.01", "never passes"),
        ("figure=gamma0&n=1e4", "never passes"),
        ("leave=1/n&gamma0=0.5", "give no lower bound"),
        ("leave=n", "give no lower bound"),
    ] {
        let chart = chart(link);
        assert!(verdict(link).claim.contains(claim), "{link}");
        assert!(chart.notes.is_empty() && chart.bands.is_empty(), "{link}");
    }
}

#[test]
fn a_prior_that_breaks_the_assumption_is_not_drawn_as_a_lower_bound() {
    let link = "leave=1/n&gamma0=1e-6";
    let chart = chart(link);
    assert!(height(&chart, "3-state lower bound", 1e6) > 0.0);
    assert!(height(&chart, "3-state lower bound", 1e7).is_nan());
    assert!(height(&chart, "no lower bound", 1e7) > 0.0);
    let lower_bound = bracket(&format!("{link}&n=1e7")).lower_bound;
    assert!(matches!(lower_bound, LowerBound::BreaksAssumption(..)));
}

#[test]
fn the_lower_bound_has_a_hole_where_a_rate_is_no_probability() {
    let chart = chart("leave=5000/n");
    assert!(height(&chart, "3-state lower bound", 1e3).is_nan());
    assert!(height(&chart, "3-state lower bound", 1e4) > 0.0);
    assert!(chart.remarks[0].1.contains("no probability"));
    assert_eq!(
        bracket("leave=5000/n&n=4999").lower_bound,
        LowerBound::RatesAreNoProbabilities
    );
}

#[test]
fn every_lower_bound_is_under_its_own_upper_bound_wherever_both_are_drawn() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for figure in ["n", "gamma0", "order"].repeat(6) {
        let mut power = |low: f64, high: f64| 10f64.powf(rng.random_range(low..high));
        let link = format!(
            "figure={figure}&bounds=on&n={}&gamma0={}&enter={}/n&leave=max(g,{}/n)",
            power(0.4, 15.0).round(),
            power(-15.0, 0.0),
            power(-2.0, 2.0),
            power(-2.0, 2.0),
        );
        let chart = chart(&link);
        for lower_bound in chart.series.iter().filter(|it| it.kind == Kind::LowerBound) {
            let upper_bound = series(
                &chart,
                &lower_bound.name.replace("lower bound", "upper bound"),
            );
            for (low, high) in lower_bound.points.iter().zip_eq(&upper_bound.points) {
                let is_in_order = low.y.is_nan() || (0.0..=high.y).contains(&low.y);
                assert!(is_in_order, "{link}: {} at {}", lower_bound.name, low.x);
            }
        }
    }
}

#[test]
fn the_chain_behind_a_upper_bound_has_that_risk_under_the_hybrid() {
    for link in [
        "",
        "gamma0=1e-4",
        "figure=gamma0&n=1e12",
        "figure=gamma0&n=2",
    ] {
        for point in &series(&chart(link), "2-state upper bound").points {
            let link = point.link.as_ref().unwrap();
            let opened = at_length(link);
            let chain = opened.setup.chain.at(opened.n).unwrap().chain;
            let hybrid = Scenario::from_link(link).estimator(EstimatorKind::Hybrid);
            assert!(opened.setup.estimators(opened.n).contains(&hybrid));
            let risk = exact::risk(&chain, opened.n, hybrid).unwrap();
            assert_close(risk.nats() * opened.n as f64, point.y, 1e-7, link);
        }
    }
}

#[test]
fn every_linked_point_opens_a_chain() {
    let growth = growth_chart(10_000, &GrowthJob::complete(10_000).unwrap());
    let contests = CASES.map(|link| chart(&format!("{link}&bounds=on")));
    let all = contests.iter().chain([&growth]).flat_map(|it| &it.series);
    for link in all.flat_map(|it| &it.points).flat_map(|it| &it.link) {
        let opened = at_length(link);
        assert!(opened.setup.chain.at(opened.n).is_ok(), "{link}");
    }
}

#[test]
fn kept_upper_bounds_give_the_same_contest_as_a_fresh_start() {
    let mut job = None;
    for link in ["", "leave=1/n", "leave=1/n&gamma0=1e-3", "figure=order"] {
        let mut next = ContestJob::start(request(link), job);
        next.run_to_end();
        assert_eq!(next.output(), Some(contest(link)), "{link}");
        job = Some(next);
    }
}

#[test]
fn moving_a_marker_or_changing_the_table_asks_for_no_new_curves() {
    assert_eq!(request("n=1e9&matrix=1,oops"), request(""));
    assert_eq!(
        request("figure=gamma0&gamma0=0.1"),
        request("figure=gamma0")
    );
}

#[test]
fn no_label_touches_another_or_is_cut() {
    for (link, bounds) in iproduct!(CASES, ["off", "on"]) {
        let link = format!("{link}&bounds={bounds}");
        assert_legible(&chart(&link), 340.0, &link);
    }
    for n in [2, 1000, 10u64.pow(15)] {
        let chart = growth_chart(n, &GrowthJob::complete(n).unwrap());
        assert_legible(&chart, 340.0, &n.to_string());
    }
}

#[test]
fn the_rate_in_k_is_claimed_and_drawn_only_where_n_is_well_above_k_squared() {
    let shown = |n| {
        let points = GrowthJob::complete(n).unwrap();
        let chart = growth_chart(n, &points);
        let guide = chart.series.iter().find(|it| it.kind == Kind::Guide);
        let reach = guide.and_then(|guide| Some(guide.points.last()?.x));
        (growth_verdict(n, &points).claim.contains("grows"), reach)
    };
    assert_eq!(shown(20), (false, None));
    assert_eq!(shown(1000), (true, Some(17.0)));
}

#[test]
fn settings_survive_their_link_and_are_left_out_at_their_defaults() {
    let set = scenario("figure=order&enter=n^-0.5&leave=max(8/n, γ₀)&bounds=on");
    assert_eq!(Scenario::from_link(&set.to_link()).gap, set.gap);
    let link = scenario("figure=n&enter=&bounds=off").to_link();
    assert_eq!(link, scenario("").to_link());
    assert!(!link.contains("figure") && !link.contains("bounds"));
}

#[test]
fn a_wrong_rate_is_a_fault_that_names_its_cause_and_stops_all_results() {
    for (link, cause) in [
        ("leave=4/", "leave is “4/”, but it ends where"),
        ("enter=1/2n", "could mean"),
        ("enter=p/n", "the letter p"),
    ] {
        let scenario = Scenario::from_link(link);
        assert!(scenario.faults[0].contains(cause), "{:?}", scenario.faults);
        assert_eq!(ContestRequest::of(&scenario), None);
        assert_eq!(BracketRequest::of(&scenario, Prior::ThreeStates), None);
    }
}

#[test]
fn a_saved_picture_names_the_rates_and_the_assumption() {
    let caption = chart("leave=7/n&gamma0=0.01").caption(Vec::new()).join(" ");
    assert!(caption.contains("leave at 7/n") && caption.contains("γ₀ = 0.01"));
}
