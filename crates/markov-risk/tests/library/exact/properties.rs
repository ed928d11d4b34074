//! What holds for the exact risk of every chain.

use markov_risk::chain::structure::start_distribution;
use markov_risk::chain::{Chain, MAX_LENGTH, Start};
use markov_risk::estimator::Estimator;
use markov_risk::risk::{Risk, exact};
use test_support::definitions::{divergence, guess};
use test_support::enumeration::enumerated_risk;
use test_support::random::{Kind, assorted_chains, random_chain};
use test_support::{assert_close, chain_of};

use super::{SIX_DIGITS, exact_nats};

const SHAPES: [(usize, u32); 5] = [(2, 1), (3, 1), (4, 1), (2, 2), (2, 3)];
const HYBRID: Estimator = Estimator::Hybrid { assumed_gap: None };

fn rules_for(chain: &Chain) -> impl Iterator<Item = Estimator> {
    let assumed = Estimator::Hybrid {
        assumed_gap: Some(0.11),
    };
    let add_c = [0.001, 0.5, 1.0, 100.0].map(Estimator::AddC);
    let rules = add_c.into_iter().chain([HYBRID, assumed]);
    rules.filter(|rule| rule.objection(chain.states(), chain.order()).is_none())
}

#[test]
fn exact_risks_match_enumeration() {
    for chain in assorted_chains(&SHAPES, 6) {
        let longest = 12 / (chain.states() as u64 - 1).min(2);
        for n in [chain.min_length(), chain.min_length() + 1, longest] {
            for rule in rules_for(&chain) {
                let expected = enumerated_risk(&chain, n, rule);
                assert_close(
                    exact_nats(&chain, n, rule),
                    expected,
                    SIX_DIGITS,
                    (&chain, n, rule),
                );
            }
        }
    }
}

#[test]
fn empirical_risk_matches_enumeration_whether_infinite_zero_or_neither() {
    let mut seen = [0; 3];
    for chain in assorted_chains(&SHAPES, 12) {
        for n in chain.min_length()..=7 {
            let expected = enumerated_risk(&chain, n, Estimator::Empirical);
            let actual = exact::risk(&chain, n, Estimator::Empirical).map(Risk::nats);
            let case = (&chain, n, actual, expected);
            match actual {
                Some(nats) => assert_close(nats, expected, SIX_DIGITS, case),
                None => assert!(expected < 1e-6, "{case:?}"),
            }
            seen[usize::from(expected > 0.0) + usize::from(expected.is_infinite())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn empirical_risk_is_finite_just_when_no_single_loop_fits_the_length() {
    // From state 1, one loop takes two steps and the other three.
    let chain = chain_of("0,0.3,0.7,0;1,0,0,0;0,0,0,1;1,0,0,0", 2, &[]);
    let chain = chain.with_start(Start::Fixed(0)).unwrap();
    for steps in (2..20).chain(MAX_LENGTH - 7..MAX_LENGTH) {
        let nats = exact_nats(&chain, steps + 1, Estimator::Empirical);
        assert_eq!(
            nats.is_infinite(),
            steps % 2 == 0 || steps % 3 == 0,
            "{steps}"
        );
        if steps < 20 {
            let expected = enumerated_risk(&chain, steps + 1, Estimator::Empirical);
            assert_close(nats, expected, SIX_DIGITS, steps);
        }
    }
}

#[test]
fn cesaro_upper_bound_is_the_mean_of_add_ones_risks_and_needs_a_stationary_start() {
    for chain in assorted_chains(&SHAPES, 4) {
        let (order, n) = (chain.order() as u64, 6);
        let upper_bound = exact::risk(&chain, n, Estimator::Cesaro);
        if chain.start() != Start::Stationary {
            assert_eq!(upper_bound, None);
            continue;
        }
        let Some(Risk::AtMost(upper_bound)) = upper_bound else {
            panic!("{upper_bound:?} on {chain:?}");
        };
        let sum: f64 = (order..=n)
            .map(|t| enumerated_risk(&chain, t, Estimator::ADD_ONE))
            .sum();
        assert_close(
            upper_bound,
            sum / (n + 1 - order) as f64,
            SIX_DIGITS,
            &chain,
        );
        assert!(enumerated_risk(&chain, n, Estimator::Cesaro) <= upper_bound * (1.0 + SIX_DIGITS));
    }
}

#[test]
fn hybrid_differs_from_add_half_by_its_losses_on_step_paths() {
    for (chain, n) in assorted_chains(&[(2, 1)], 6).zip([66, 200, 1500].into_iter().cycle()) {
        let start = start_distribution(&chain);
        let mut expected = exact_nats(&chain, n as u64, Estimator::ADD_HALF);
        for (last, run) in itertools::iproduct!(0..2, 1..n) {
            let path = [vec![1 - last; n - run], vec![last; run]].concat();
            let steps = path.windows(2).map(|step| chain.row(step[0])[step[1]]);
            let loss = |rule| divergence(chain.row(last), &guess(rule, &path, 2, 1));
            expected += start[1 - last]
                * steps.product::<f64>()
                * (loss(HYBRID) - loss(Estimator::ADD_HALF));
        }
        assert_close(
            exact_nats(&chain, n as u64, HYBRID),
            expected,
            1e-8,
            (&chain, n),
        );
    }
}

/// The same chain with its states in the opposite order.
fn reversed(chain: &Chain) -> Chain {
    let mut rows: Vec<Vec<f64>> = chain
        .rows()
        .map(|row| row.iter().rev().copied().collect())
        .collect();
    rows.reverse();
    let start = match chain.start() {
        Start::Fixed(context) => Start::Fixed(rows.len() - 1 - context),
        Start::Stationary => Start::Stationary,
    };
    Chain::from_rows(&rows).unwrap().with_start(start).unwrap()
}

#[test]
fn long_risks_are_positive_and_do_not_depend_on_the_labels() {
    let lengths = [1_000, 123_456, 99_999_999, 1_000_000_000_001, MAX_LENGTH];
    let chains = assorted_chains(&[(2, 1), (3, 1), (6, 1), (2, 3), (3, 2)], 16);
    for (chain, n) in chains.zip(lengths.into_iter().cycle()) {
        for rule in rules_for(&chain) {
            let nats = exact_nats(&chain, n, rule);
            assert!(nats > 0.0 && nats.is_finite());
            assert_close(
                exact_nats(&reversed(&chain), n, rule),
                nats,
                SIX_DIGITS,
                (&chain, n, rule),
            );
        }
    }
}

#[test]
fn a_dense_chain_of_a_hundred_states_costs_half_a_nat_for_each_parameter() {
    let chain = random_chain(Kind::Dense, 100, 1, 0);
    let scaled = exact_nats(&chain, MAX_LENGTH, Estimator::ADD_ONE) * MAX_LENGTH as f64;
    assert_close(scaled, 100.0 * 99.0 / 2.0, SIX_DIGITS, ());
}

#[test]
fn there_is_no_risk_for_a_length_or_a_rule_that_does_not_apply() {
    let chain = random_chain(Kind::Dense, 3, 2, 0);
    for (n, rule) in [
        (2, Estimator::ADD_ONE),
        (MAX_LENGTH + 1, Estimator::ADD_ONE),
        (10, HYBRID),
        (10, Estimator::AddC(0.0)),
        (10, Estimator::AddC(f64::NAN)),
    ] {
        assert_eq!(exact::risk(&chain, n, rule), None);
    }
}

#[test]
fn a_risk_that_vanishes_by_coincidence_is_withheld_and_not_given_as_noise() {
    let coin = Chain::from_rows(&[[0.5, 0.5]; 8]).unwrap();
    let coin = coin.with_start(Start::Fixed(0b001)).unwrap();
    assert_eq!(enumerated_risk(&coin, 5, Estimator::ADD_ONE), 0.0);
    assert_eq!(exact::risk(&coin, 5, Estimator::ADD_ONE), None);
}
