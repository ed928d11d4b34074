//! How often the 95% interval holds the true risk. `docs/methods/simulation.md` has the table.

use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::chain::{Chain, Start};
use markov_risk::estimator::Estimator;
use markov_risk::risk::simulated::Simulation;
use markov_risk::risk::{Risk, exact};
use test_support::chain_of;

use super::{STICKY, until_first_interval};

const SEEDS: u64 = 200;
/// An honest 95% interval holds less often than this in one case of a thousand.
const LEAST_HELD: usize = 180;

struct Case {
    name: &'static str,
    table: &'static str,
    n: u64,
    start: Start,
}

const fn case(name: &'static str, table: &'static str, n: u64, start: Start) -> Case {
    Case {
        name,
        table,
        n,
        start,
    }
}

const MIXED: &str = "0.5,0.3,0.2;0.2,0.5,0.3;0.3,0.2,0.5";
const RARE_BLOCK: &str = "*,0.003/n,0,0;1/n,*,0.3,0.3;1/n,0.3,*,0.3;1/n,0.3,0.3,*";
const BARRIER: &str = "*,0.01,0,0,0;*,0,0.01,0,0;*,0,0,0.01,0;*,0,0,0,0.01;1/n,0,0,0,*";
const REDUCIBLE: &str = "*,2/n,1/n,0;0,1,0,0;0,0,*,0.2;0,0,0.7,*";
const CASES: [Case; 13] = [
    case("well mixed", MIXED, 1000, Start::Stationary),
    case("sticky", STICKY, 1000, Start::Stationary),
    case("rare entry", "*,1e-3/n;0.5,*", 1000, Start::Stationary),
    case("rare block", RARE_BLOCK, 1000, Start::Stationary),
    case("rare block", RARE_BLOCK, 1000, Start::Fixed(0)),
    case("barrier", BARRIER, 1000, Start::Fixed(0)),
    case("well mixed", MIXED, 1000, Start::Fixed(0)),
    case("sticky", STICKY, 1000, Start::Fixed(0)),
    case(
        "late exit",
        "*,4/n,0;0,*,0.3;0,0.3,*",
        3000,
        Start::Fixed(0),
    ),
    case("periodic", "0,0.3,*;1,0,0;1,0,0", 1000, Start::Fixed(1)),
    case("reducible", REDUCIBLE, 1000, Start::Stationary),
    case("reducible", REDUCIBLE, 1000, Start::Fixed(0)),
    case(
        "order 2",
        "*,1/n;*,0.3;1/n,*;0.3,*",
        1000,
        Start::Stationary,
    ),
];
/// With a small c, most of these risks is from paths that leave late or miss a common step.
const UNLUCKY_CASES: [Case; 3] = [
    case("quick exit", "0.2,*;0,1", 5, Start::Fixed(0)),
    case(
        "quick exit of two states",
        "*,0.4,0.2;0.2,*,0.2;0,0,1",
        40,
        Start::Fixed(1),
    ),
    case("missed state", "0,1,0;0.4,0,*;0,1,0", 40, Start::Fixed(1)),
];
const SMALL_C: Estimator = Estimator::AddC(0.001);
const LONG_CASE: Case = case("sticky", STICKY, 100_000, Start::Stationary);

impl Case {
    fn chain(&self) -> Chain {
        let chain = chain_of(self.table, self.n, &[]);
        chain.with_start(self.start).unwrap()
    }

    fn label(&self, interval: &str) -> String {
        format!(
            "{}, {:?}, n = {}, {interval}",
            self.name, self.start, self.n
        )
    }

    fn exact_risk(&self, estimator: Estimator) -> f64 {
        let risk = exact::risk(&self.chain(), self.n, estimator);
        risk.unwrap().nats()
    }

    /// For each seed, a simulation that has just given its first interval.
    fn first_intervals(&self, estimator: Estimator) -> impl Iterator<Item = Simulation> {
        let chain = self.chain();
        (0..SEEDS).map(move |seed| until_first_interval(&chain, self.n, estimator, seed))
    }
}

fn risk(simulation: &Simulation) -> Risk {
    simulation.risks()[0].unwrap()
}

/// Prints how many intervals hold `truth`, and fails if they are too few.
fn assert_held(risks: &[Risk], truth: f64, label: &str) {
    let holds = |risk: &&Risk| (risk.nats() - truth).abs() <= 1.96 * risk.standard_error().unwrap();
    let held = risks.iter().filter(holds).count();
    println!("{label}: {held} of {SEEDS}");
    assert!(held >= LEAST_HELD);
}

/// The first interval rests on the fewest paths, so it is the likeliest to miss a tail.
#[test]
fn the_first_interval_holds_the_exact_risk_for_every_kind_of_chain() {
    for case in CASES.iter().chain([&LONG_CASE]) {
        let simulations = case.first_intervals(Estimator::ADD_ONE);
        let risks = simulations.map(|s| risk(&s)).collect_vec();
        assert_held(
            &risks,
            case.exact_risk(Estimator::ADD_ONE),
            &case.label("add-one, first"),
        );
    }
}

fn assert_first_intervals_hold_for_small_c(case: &Case) {
    let risks = case
        .first_intervals(SMALL_C)
        .map(|s| risk(&s))
        .collect_vec();
    assert_held(
        &risks,
        case.exact_risk(SMALL_C),
        &case.label("c = 0.001, first"),
    );
}

#[test]
fn the_first_interval_holds_a_small_risk_that_comes_from_unlucky_paths() {
    UNLUCKY_CASES
        .iter()
        .for_each(assert_first_intervals_hold_for_small_c);
}

#[test]
#[ignore = "takes minutes"]
fn the_first_interval_holds_the_exact_risk_for_the_least_c() {
    CASES
        .iter()
        .for_each(assert_first_intervals_hold_for_small_c);
}

/// A path of two symbols stays in state 1 with probability ε. Otherwise it ends in a new state
/// whose row is the blind guess, and loses nothing. In the second table, still rarer moves compete
/// for paths.
#[test]
fn the_first_interval_holds_a_risk_that_is_all_from_one_rare_step() {
    let (n, start) = (2, Start::Fixed(0));
    for rare in [1e-6, 1e-11, 1e-20, 1e-200] {
        let competing = format!("{rare:e},*,1e-250,1e-280;*,*,*,*;*,*,*,*;1,0,0,0");
        // After staying, add-one gives the true next state the probability 1/(k + 1).
        for (table, states) in [(format!("{rare:e},*;*,*"), 2.0), (competing, 4.0)] {
            let chain = chain_of(&table, n, &[]).with_start(start).unwrap();
            let first = |seed| risk(&until_first_interval(&chain, n, Estimator::ADD_ONE, seed));
            let risks = (0..SEEDS).map(first).collect_vec();
            assert!(risks.iter().all(|r| r.standard_error() < Some(10.0 * rare)));
            assert_held(&risks, rare * f64::ln(states + 1.0), &table);
        }
    }
}

/// The first and the last interval of each seed.
fn whole_runs(case: &Case, estimator: Estimator) -> (Vec<Risk>, Vec<Risk>) {
    let finish = |mut simulation: Simulation| {
        let first = risk(&simulation);
        simulation.run_to_end();
        (first, risk(&simulation))
    };
    case.first_intervals(estimator).map(finish).unzip()
}

/// Whole runs take many paths, so these are short.
fn short_cases() -> [Case; CASES.len()] {
    CASES.map(|case| Case { n: 200, ..case })
}

#[test]
#[ignore = "takes minutes"]
fn the_last_interval_holds_the_exact_risk_for_every_kind_of_chain() {
    let longer = Case {
        n: 10_000,
        ..LONG_CASE
    };
    for case in short_cases().into_iter().chain([longer]) {
        let (_, last) = whole_runs(&case, Estimator::ADD_ONE);
        assert_held(
            &last,
            case.exact_risk(Estimator::ADD_ONE),
            &case.label("add-one, last"),
        );
    }
}

/// Cesàro has no exact risk, so the mean of all the finished runs stands in for it.
#[test]
#[ignore = "takes minutes"]
fn cesaro_intervals_hold_the_mean_of_all_runs() {
    for case in short_cases().iter().chain([&LONG_CASE]) {
        let (first, last) = whole_runs(case, Estimator::Cesaro);
        let truth = last.iter().map(|risk| risk.nats()).sum::<f64>() / SEEDS as f64;
        assert_held(&first, truth, &case.label("Cesàro, first"));
        assert_held(&last, truth, &case.label("Cesàro, last"));
    }
}
