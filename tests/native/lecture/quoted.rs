//! Each test computes a figure from the link that the text gives, and finds it in the text.

use itertools::Itertools;
use markov_risk::chain::Chain;
use markov_risk::chain::sampler::Trajectory;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::structure::stationary_distribution;
use markov_risk::estimator::EstimatorKind::{self, AddHalf, AddOne, Empirical, Hybrid};
use markov_risk::risk::exact;
use markov_risk::risk::minimax::{PairRates, three_state_lower_bound, two_state_upper_bound};
use markov_risk_lab::deck::{Deck, LECTURE, ROUNDS};
use markov_risk_lab::job::Setup;
use markov_risk_lab::plot::number::rounded;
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

/// n × the three-state lower bound, and n × the two-state upper bound.
fn bracket(n: u64, rates: PairRates, assumed_gap: Option<f64>) -> [f64; 2] {
    let upper_bound = two_state_upper_bound(n, assumed_gap).unwrap().risk;
    [three_state_lower_bound(n, rates).unwrap(), upper_bound].map(|risk| risk.nats() * n as f64)
}

fn assumed(scenario: &Scenario, gap: f64) -> [f64; 2] {
    bracket(
        scenario.n,
        PairRates::steep(scenario.n, Some(gap)),
        Some(gap),
    )
}

/// Where the lower bound overtakes the upper bound, with the pair left at `leaves`/n.
fn crossing(leaves: f64) -> f64 {
    let (mut below, mut above) = (1e3f64, 1e15);
    while above / below > 1.0001 {
        let n = (below * above).sqrt().round();
        let [lower_bound, upper_bound] = bracket(
            n as u64,
            PairRates {
                enter: 1.0 / n,
                leave: leaves / n,
            },
            None,
        );
        *(if lower_bound < upper_bound {
            &mut below
        } else {
            &mut above
        }) = n;
    }
    above
}

#[test]
fn every_slide_has_a_chain_and_a_question_with_an_answer() {
    let slides = Deck::read(LECTURE).unwrap().slides;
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
    // From an independent simulation, with a standard error of 0.03.
    const CESARO: f64 = 15.22;
    assert_says(
        LECTURE,
        &format!(
            "is about {CESARO:.0}, and add-one’s is {:.1}",
            add_one_at(&slide(11), 1e3)
        ),
    );
}

#[test]
fn the_lower_bound_overtakes_the_upper_bound_where_quoted() {
    let steep = rounded(crossing(4.0), 2);
    assert_says(
        LECTURE,
        &format!(
            "cross near $n = {}$",
            steep.replace("×10⁶", " \\times 10^6")
        ),
    );
    assert_says(
        exercise(5).0,
        &format!(
            "near n = {steep}, and with the paper's rates near n = {}",
            rounded(crossing(1.0), 3)
        ),
    );
}

#[test]
fn a_weaker_assumption_costs_what_is_quoted() {
    let [strong, weak] = [1e-2, 1e-10].map(|gap| assumed(&slide(10), gap));
    assert_says(
        LECTURE,
        &format!("lower bound climbs from {:.2} to {:.2}", strong[0], weak[0]),
    );
    assert_says(
        LECTURE,
        &format!("creeps from {:.2} to {:.2}", strong[1], weak[1]),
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
    let [from, to] = [1e-6, 1e-10].map(|gap| assumed(&links[0], gap)[0]);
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
