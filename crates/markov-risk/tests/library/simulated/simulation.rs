use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::chain::Start;
use markov_risk::estimator::{Estimator, kl_loss};
use markov_risk::risk::simulated::Simulation;
use markov_risk::risk::{Risk, exact};
use test_support::chain_of;
use test_support::enumeration::enumerated_risk;
use test_support::random::assorted_chains;

use super::{STICKY, estimators_for, simulate, symbols, until_first_interval};

/// Among a thousand honest comparisons, one this far out has a probability below 1%.
const STANDARD_ERRORS: f64 = 4.5;
/// The sum over all paths subtracts numbers near 1.
const ROUNDING_NATS: f64 = 1e-15;

#[track_caller]
fn assert_agrees(risk: Risk, (expected, its_error): (f64, f64), case: impl std::fmt::Debug) {
    let error = risk.standard_error().unwrap_or(0.0).hypot(its_error);
    let allowed = STANDARD_ERRORS * error + ROUNDING_NATS;
    assert!(
        risk.nats() == expected || (risk.nats() - expected).abs() <= allowed,
        "{risk:?} is not {expected:e} for {case:?}"
    );
}

#[test]
fn every_estimator_agrees_with_the_sum_over_all_paths() {
    let lengths = [1, 2, 5].into_iter().cycle();
    let chains = assorted_chains(&[(2, 1), (3, 1), (2, 2)], 2);
    for ((chain, transitions), seed) in chains.zip(lengths).zip(0..) {
        let (n, rules) = (chain.order() as u64 + transitions, estimators_for(&chain));
        for (risk, &rule) in simulate(&chain, n, &rules, seed).into_iter().zip_eq(&rules) {
            let expected = enumerated_risk(&chain, n, rule);
            assert_agrees(risk, (expected, 0.0), (rule, n, &chain));
        }
    }
}

#[test]
fn simulated_risk_agrees_with_exact_risk_on_random_chains() {
    let lengths = [30, 100, 500].into_iter().cycle();
    let chains = assorted_chains(&[(2, 1), (4, 1), (3, 2), (14, 1)], 2);
    for ((chain, n), seed) in chains.zip(lengths).zip(0..) {
        let mut rules = estimators_for(&chain);
        // The exact method declines an empirical risk that is finite but all but 0.
        rules.retain(|&rule| match rule {
            Estimator::Empirical => exact::risk(&chain, n, rule).is_some(),
            _ => rule != Estimator::Cesaro,
        });
        for (risk, &rule) in simulate(&chain, n, &rules, seed).into_iter().zip_eq(&rules) {
            let expected = exact::risk(&chain, n, rule).unwrap().nats();
            assert_agrees(risk, (expected, 0.0), (rule, n, &chain));
            assert!(risk.standard_error().unwrap_or(0.0) <= 0.01 * risk.nats());
        }
    }
}

#[test]
fn cesaro_agrees_with_the_reference_on_the_sticky_chain() {
    // Means and standard errors from a separate Monte Carlo program.
    let references = [
        (100, (0.0756875, 5.1e-5)),
        (1000, (0.015221, 3.4e-5)),
        (10_000, (0.0023308, 2.1e-5)),
    ];
    for (n, reference) in references {
        let risks = simulate(&chain_of(STICKY, n, &[]), n, &[Estimator::Cesaro], 1);
        assert_agrees(risks[0], reference, n);
    }
}

#[test]
fn cesaro_agrees_with_plain_monte_carlo_from_a_fixed_start() {
    let (n, trials) = (400, 20_000);
    let chain = chain_of("*,0.01,0;0,*,0.3;0.002,0.6,*", n, &[]);
    let chain = chain.with_start(Start::Fixed(0)).unwrap();
    let loss = |seed| {
        let path = symbols(&chain, n as usize, seed);
        let truth = chain.row(path[path.len() - 1].into());
        kl_loss(truth, &Estimator::Cesaro.predict(&path, 3, 1))
    };
    let losses = (0..trials).map(loss).collect_vec();
    let mean = losses.iter().sum::<f64>() / trials as f64;
    let scatter: f64 = losses.iter().map(|loss| (loss - mean).powi(2)).sum();
    let risks = simulate(&chain, n, &[Estimator::Cesaro], 1);
    assert_agrees(risks[0], (mean, scatter.sqrt() / trials as f64), n);
}

#[test]
fn paths_too_long_to_keep_give_the_right_risk() {
    let n = 6_000_000;
    let few_contexts = chain_of("*,1e-3,0;1e-5,*,0.3;0,0.3,*", n, &[]);
    let many_contexts = chain_of(&["*,0.3;0.6,*"; 16].join(";"), n, &[]);
    let steered = chain_of("*,0.003/n,0;1/n,*,0.3;1/n,0.3,*", n, &[]);
    for chain in [
        few_contexts,
        many_contexts,
        steered.with_start(Start::Fixed(0)).unwrap(),
    ] {
        let simulation = until_first_interval(&chain, n, Estimator::ADD_ONE, 1);
        let expected = exact::risk(&chain, n, Estimator::ADD_ONE).unwrap().nats();
        assert_agrees(simulation.risks()[0].unwrap(), (expected, 0.0), chain);
    }
}

#[test]
fn paths_that_all_lose_nothing_claim_no_error_only_if_that_is_proved() {
    let error = |table, n| {
        let chain = chain_of(table, n, &[]).with_start(Start::Fixed(0)).unwrap();
        let risk = simulate(&chain, n, &[Estimator::Empirical], 1)[0];
        assert_eq!(risk.nats(), 0.0);
        risk.standard_error().unwrap()
    };
    assert_eq!(error("0,1;1,0", 10), 0.0);
    // The one step leads to a new state whose row is the blind guess.
    assert!(error("0,1;0.5,0.5", 2) > 0.0);
}

#[test]
fn an_infinite_risk_is_known_without_a_path() {
    let chain = chain_of("*,1e-200;0.5,*", 1000, &[]);
    let simulation = Simulation::new(&chain, 1000, &[Estimator::Empirical], 1);
    assert!(simulation.is_done());
    assert_eq!(simulation.risks(), [Some(Risk::Infinite)]);
}

#[test]
fn the_seed_decides_the_result() {
    let run = |seed| simulate(&chain_of(STICKY, 50, &[]), 50, &[Estimator::Cesaro], seed);
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}
