//! How often the 95% interval holds the true risk. `docs/methods/simulation.md` has the table.

use std::io::Write;

use itertools::Itertools;
use markov_risk_lab::chain::{Chain, Start};
use markov_risk_lab::estimator::Estimator;
use markov_risk_lab::risk::simulated::Simulation;
use markov_risk_lab::risk::{Risk, exact};

use super::{STICKY, until_first_interval};
use crate::support::chain_of;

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
const CASES: [Case; 14] = [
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
    case("sticky", STICKY, 100_000, Start::Stationary),
];

impl Case {
    fn chain(&self) -> Chain {
        let chain = chain_of(self.table, self.n, &[]);
        chain.with_start(self.start).unwrap()
    }

    fn exact_risk(&self) -> f64 {
        let risk = exact::risk(&self.chain(), self.n, Estimator::ADD_ONE);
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

fn held(risks: &[Risk], truth: f64) -> usize {
    let holds = |risk: &&Risk| (risk.nats() - truth).abs() <= 1.96 * risk.standard_error().unwrap();
    risks.iter().filter(holds).count()
}

/// The first interval rests on the fewest paths, so it is the likeliest to miss a tail.
#[test]
fn the_first_interval_holds_the_exact_risk_for_every_kind_of_chain() {
    for case in CASES {
        let simulations = case.first_intervals(Estimator::ADD_ONE);
        let risks = simulations.map(|s| risk(&s)).collect_vec();
        let held = held(&risks, case.exact_risk());
        assert!(held >= LEAST_HELD, "{held} for {}", case.name);
    }
}

/// Cesàro has no exact risk. Its truth here is the mean of all the finished runs.
#[test]
#[ignore = "takes about half an hour"]
fn first_and_last_intervals_hold_for_add_one_and_cesaro() {
    let mut counts = Vec::new();
    for case in CASES {
        print!("| {} | {:?} | {} |", case.name, case.start, case.n);
        for estimator in [Estimator::Cesaro, Estimator::ADD_ONE] {
            let finish = |mut simulation: Simulation| {
                let first = risk(&simulation);
                while !simulation.is_done() {
                    simulation.advance();
                }
                (first, risk(&simulation))
            };
            let (first, last): (Vec<_>, Vec<_>) =
                case.first_intervals(estimator).map(finish).unzip();
            let truth = match estimator {
                Estimator::Cesaro => last.iter().map(|r| r.nats()).sum::<f64>() / SEEDS as f64,
                _ => case.exact_risk(),
            };
            let (first, last) = (held(&first, truth), held(&last, truth));
            print!(" {first} | {last} |");
            std::io::stdout().flush().unwrap();
            counts.extend([first, last]);
        }
        println!();
    }
    assert!(counts.iter().all(|&held| held >= LEAST_HELD));
}
