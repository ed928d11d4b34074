//! Each test computes a figure from the link that the text gives, and finds it in the text.

use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::chain::Chain;
use markov_risk::chain::sampler::Trajectory;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::structure::stationary_distribution;
use markov_risk::estimator::EstimatorKind::{self, AddC, AddHalf, AddOne, Empirical, Hybrid};
use markov_risk::risk::exact;
use markov_risk_lab::deck::{Deck, LECTURE, ROUNDS};
use markov_risk_lab::job::minimax::{Comparison, Evidence, MarkerJob, Role, Side};
use markov_risk_lab::job::{Job, Setup};
use markov_risk_lab::scenario::{Edit, Scenario};

const TEACHING: &str = include_str!("../../../docs/teaching.md");

#[track_caller]
fn assert_says(text: &str, words: &str) {
    let in_one_line = text.split_whitespace().join(" ");
    assert!(
        in_one_line.contains(words),
        "the text does not say “{words}”"
    );
}

fn slide(number: usize) -> Scenario {
    let slide = Deck::read(LECTURE).unwrap().slides.remove(number - 1);
    Scenario::clone(&slide.figure.unwrap().scenario)
}

fn linked(text: &str) -> Vec<Scenario> {
    let links = text.split("](http://127.0.0.1:8080/").skip(1);
    links
        .map(|rest| Scenario::from_link(rest.split(')').next().unwrap()))
        .collect()
}

/// An exercise's text, and what its links open.
fn exercise(number: usize) -> (&'static str, Vec<Scenario>) {
    let text = TEACHING.split("\n### ").nth(number).unwrap();
    (text, linked(text))
}

fn with(scenario: &Scenario, key: &str, value: impl ToString) -> Scenario {
    scenario.edited(&Edit::typed(key, value)).unwrap()
}

fn chain(scenario: &Scenario) -> Chain {
    Setup::of(scenario)
        .unwrap()
        .chain
        .at(scenario.n)
        .unwrap()
        .chain
}

/// n × risk
fn scaled(scenario: &Scenario, kind: EstimatorKind) -> f64 {
    let risk = exact::risk(&chain(scenario), scenario.n, scenario.estimator(kind));
    risk.unwrap().nats() * scenario.n as f64
}

fn add_one_at(scenario: &Scenario, n: f64) -> f64 {
    scaled(&with(scenario, "n", n.round()), AddOne)
}

/// n × a bound in the table of the view "Two against three".
fn tabled(scenario: &Scenario, role: Role, side: Side) -> f64 {
    let marker = Comparison::of_marker(scenario).unwrap();
    let evidence = Evidence::new(&marker, &MarkerJob::complete(marker.clone()).unwrap());
    evidence.trace(role).unwrap().samples[0]
        .height(side)
        .unwrap()
}

/// A bound to one decimal, rounded so that it stays one.
fn quoted_bound(scenario: &Scenario, role: Role, side: Side) -> String {
    let tenths = 10.0 * tabled(scenario, role, side);
    format!(
        "{:.1}",
        if side == Side::Lower {
            tenths.floor()
        } else {
            tenths.ceil()
        } / 10.0
    )
}

#[test]
fn every_slide_has_a_chain_and_a_question_with_an_answer() {
    let Deck { slides, flaws } = Deck::read(LECTURE).unwrap();
    assert_eq!(flaws, [""; 0]);
    assert_says(TEACHING, &format!("It has {} slides", slides.len()));
    assert_says(TEACHING, &format!("Play all {ROUNDS} rounds"));
    for slide in slides {
        chain(&slide.figure.unwrap().scenario);
        assert!(!slide.questions[0].answer.is_empty(), "{}", slide.title);
    }
}

#[test]
fn every_link_of_the_teaching_notes_is_sound() {
    let scenarios = linked(TEACHING);
    assert!(scenarios.len() > 10);
    assert_eq!(scenarios.iter().flat_map(|it| &it.faults).next(), None);
}

#[test]
fn plain_counting_has_infinite_risk_at_any_length() {
    for n in [40.0, 1e15] {
        assert_eq!(scaled(&with(&slide(2), "n", n), Empirical), f64::INFINITY);
    }
}

#[test]
fn the_level_of_a_mixing_chain_moves_only_at_the_ends_of_its_slider() {
    let range = slide(3).range('p');
    let level = |p| add_one_at(&with(&slide(3), "p", p), 1e15);
    for p in [range.low, range.high] {
        assert_says(LECTURE, &format!("the level is {:.1}.", level(p)));
    }
    for p in [range.step(), 0.3, 0.799] {
        assert!((level(p) - 3.0).abs() < 1e-3);
    }
}

#[test]
fn the_bump_of_a_lazy_chain_grows_as_quoted_and_comes_back_to_three() {
    for exponent in [-3, -8] {
        let gap = 10f64.powi(exponent);
        let lazy = with(&slide(4), "g", gap);
        let near_relaxation = (-10..30).map(|step| 10f64.powf(f64::from(step) / 20.0) / gap);
        let top = near_relaxation
            .map(|n| add_one_at(&lazy, n))
            .fold(0.0, f64::max);
        assert_says(
            LECTURE,
            &format!("about {top:.0} at $g = 10^{{{exponent}}}$"),
        );
        assert!((add_one_at(&lazy, 1e15) - 3.0).abs() < 1e-3);
    }
}

#[test]
fn the_logarithms_are_as_quoted() {
    let (from, to) = (1e2f64.ln(), 1e15f64.ln());
    let (slow_from, slow_to) = (from.ln(), to.ln());
    assert_says(
        LECTURE,
        &format!(
            "from {slow_from:.1} to {slow_to:.1}, while $\\log n$ goes from {from:.1} to {to:.1}"
        ),
    );
    assert_says(LECTURE, &format!("there are {:.1} more", 10f64.log2()));
}

#[test]
fn add_one_on_the_hidden_coin_is_as_quoted() {
    let [before, after] = [1e4, 1e5].map(|n| add_one_at(&slide(8), n));
    assert_says(
        LECTURE,
        &format!("from {before:.1} at $n = 10^4$ to {after:.1} at $n = 10^5$"),
    );
}

#[test]
fn the_redundancy_grows_as_quoted() {
    let [short, long] = [1e3, 1e6].map(|n| {
        let scenario = with(&slide(11), "n", n);
        let mut redundancy = exact::Redundancy::new(&chain(&scenario), scenario.n).unwrap();
        redundancy.run_to_end();
        redundancy.nats().unwrap()
    });
    assert_says(
        LECTURE,
        &format!("from {short:.1} nats at $n = 10^3$ to {long:.1} at $n = 10^6$"),
    );
}

#[test]
fn the_bands_end_where_quoted() {
    let longest = with(&slide(9), "n", 1e15);
    let two = quoted_bound(&longest, Role::TwoStates, Side::Upper);
    let three = quoted_bound(&longest, Role::ThreeStates, Side::Lower);
    assert_says(
        LECTURE,
        &format!("is at most {two}. > With three states it is at least {three} by"),
    );
}

#[test]
fn a_smaller_assumed_gap_costs_what_is_quoted() {
    let [wide, narrow] = [1e-2, 1e-9].map(|gap| with(&slide(10), "gamma0", gap));
    let [from, to] = [&wide, &narrow].map(|at| quoted_bound(at, Role::ThreeStates, Side::Lower));
    assert_says(LECTURE, &format!("lower bound climbs from {from} to {to},"));
    assert_says(
        LECTURE,
        &format!(
            "only reaches {}.",
            quoted_bound(&narrow, Role::TwoStates, Side::Upper)
        ),
    );
}

#[test]
fn exercise_5_has_the_risks_and_the_bounds_of_its_answer() {
    let (text, links) = exercise(5);
    let [two, three] =
        [0, 1].map(|link| [1e6, 1e12].map(|n| scaled(&with(&links[link], "n", n), AddC)));
    assert_says(
        text,
        &format!(
            "from {:.2} to {:.2}, and on three from {:.2} to {:.2}.",
            two[0], two[1], three[0], three[1]
        ),
    );
    let lower = quoted_bound(&links[2], Role::ThreeStates, Side::Lower);
    let upper = quoted_bound(&links[2], Role::TwoStates, Side::Upper);
    assert_says(
        text,
        &format!("three states is {lower}, and the upper bound for two is {upper}."),
    );
}

#[test]
fn exercise_1_has_the_gaps_and_the_distribution_of_its_answer() {
    let (text, links) = exercise(1);
    let gap = |scenario: &Scenario| Spectrum::of(&chain(scenario)).absolute_gap;
    assert_says(text, &format!("b| = {:.1}.", gap(&links[0])));
    assert_says(
        text,
        &format!("b) = {:.2}.", stationary_distribution(&chain(&links[0]))[0]),
    );
    assert_says(
        text,
        &format!(
            "the gap is {:.1}:",
            gap(&with(&with(&links[0], "a", 0.9), "b", 0.9))
        ),
    );
}

#[test]
fn exercise_2_has_the_level_and_the_risk_of_its_answer() {
    let (text, links) = exercise(2);
    assert_says(
        text,
        &format!("n × risk = {:.2}.", scaled(&links[0], AddOne)),
    );
    assert_says(
        text,
        &format!("exact risk is {:.5}.", add_one_at(&links[0], 6e3) / 6e3),
    );
}

#[test]
fn exercise_3_has_the_slope_and_the_fixed_level_of_its_answer() {
    let (text, links) = exercise(3);
    let [from, to] = [1e6, 1e12].map(|n| add_one_at(&links[0], n));
    assert_says(
        text,
        &format!(
            "from {from:.2} to {to:.2}, a slope of {:.3}",
            (to - from) / 1e6f64.ln()
        ),
    );
    let fixed = with(&links[0], "matrix", "*,1e-6;1e-6,*");
    assert_says(
        text,
        &format!("fixed chain gives {:.2},", add_one_at(&fixed, 1e12)),
    );
}

#[test]
fn exercise_4_has_the_gain_and_the_price_of_its_answer() {
    let (text, links) = exercise(4);
    let [gain, price] = [0, 1].map(|link| [AddHalf, Hybrid].map(|kind| scaled(&links[link], kind)));
    assert!(gain[1] < gain[0] && price[1] > price[0]);
    assert_says(
        text,
        &format!(
            "falls from add-½'s {:.2} to {:.2}. On the second it rises from {:.2} to {:.2}",
            gain[0], gain[1], price[0], price[1]
        ),
    );
}

#[test]
fn exercise_6_has_the_slope_of_its_answer() {
    let (text, links) = exercise(6);
    let at = [1e-6, 1e-10].map(|gap| with(&links[0], "gamma0", gap));
    let [lower, upper] = Side::BOTH.map(|side| quoted_bound(&at[1], Role::ThreeStates, side));
    assert_says(text, &format!("between {lower} and {upper}."));
    let [from, to] = at.map(|at| tabled(&at, Role::HiddenCoin, Side::Lower));
    assert_says(
        text,
        &format!(
            "from {from:.2} to {to:.2}, a slope of {:.2}",
            (to - from) / 1e4f64.ln()
        ),
    );
}

#[test]
fn the_path_of_the_hidden_coin_meets_it_late() {
    let scenario = slide(7);
    let mut path = vec![0; scenario.n as usize];
    Trajectory::new(&chain(&scenario), scenario.seed).fill(&mut path);
    let entry = path.iter().position(|&state| state != 0).unwrap();
    assert!(entry > path.len() / 2, "it enters at step {entry}");
}
