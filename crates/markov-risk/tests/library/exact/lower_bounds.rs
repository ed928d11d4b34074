//! Each lower bound is the Bayes risk of its prior.

use std::collections::HashMap;

use markov_risk::chain::{Chain, MAX_LENGTH};
use markov_risk::risk::Risk;
use markov_risk::risk::minimax::{PairRates, second_order_lower_bound, three_state_lower_bound};
use serde::Deserialize;
use test_support::definitions::divergence;
use test_support::enumeration::paths;
use test_support::{assert_close, chain_of};

use super::reference::cases;

const FIVE_DIGITS: f64 = 1e-5;
const RATES: [(f64, f64); 5] = [
    (0.1, 0.1),
    (0.02, 0.7),
    (0.9, 0.05),
    (1.0, 0.9),
    (1e-9, 0.0),
];

type LowerBound = fn(u64, PairRates) -> Option<Risk>;

#[track_caller]
pub fn lower_bound_nats(lower_bound: Option<Risk>) -> f64 {
    match lower_bound {
        Some(Risk::AtLeast(nats)) => nats,
        other => panic!("{other:?} is no lower bound"),
    }
}

/// The risk of the posterior mean, which is found from the prior alone.
fn bayes_risk(prior: &[(f64, Chain)], n: u64) -> f64 {
    let mut by_path: HashMap<Vec<usize>, Vec<(f64, &[f64])>> = HashMap::new();
    for (weight, chain) in prior {
        for path in paths(chain, n) {
            let truth = (weight * path.probability, chain.row(path.last_context));
            by_path.entry(path.symbols).or_default().push(truth);
        }
    }
    let risk_on_path = |truths: &Vec<(f64, &[f64])>| -> f64 {
        let evidence: f64 = truths.iter().map(|(probability, _)| probability).sum();
        let mean = |j| {
            truths
                .iter()
                .map(|(probability, row)| probability / evidence * row[j])
                .sum()
        };
        let guess: Vec<f64> = (0..truths[0].1.len()).map(mean).collect();
        truths
            .iter()
            .map(|(probability, row)| probability * divergence(row, &guess))
            .sum()
    };
    by_path.values().map(risk_on_path).sum()
}

/// A uniform p, by the trapezoid rule in its logit.
fn uniform_prior(matrix: &str, enter: f64, leave: f64) -> Vec<(f64, Chain)> {
    let member = |step: i32| {
        let p = 1.0 / (1.0 + (f64::from(step) / 2.0).exp());
        (
            p * (1.0 - p) / 2.0,
            chain_of(matrix, 2, &[('a', enter), ('b', leave), ('p', p)]),
        )
    };
    (-40..=40).map(member).collect()
}

fn assert_matches_enumeration(lower_bound: LowerBound, matrix: &str, lengths: [u64; 3]) {
    for ((enter, leave), n) in itertools::iproduct!(RATES, lengths) {
        let expected = bayes_risk(&uniform_prior(matrix, enter, leave), n);
        let actual = lower_bound_nats(lower_bound(n, PairRates { enter, leave }));
        assert_close(actual, expected, FIVE_DIGITS, (n, enter, leave));
    }
}

fn assert_matches_reference(lower_bound: LowerBound, section: &str) {
    #[derive(Debug, Deserialize)]
    struct Case {
        n: u64,
        #[serde(flatten)]
        rates: PairRates,
        risk: f64,
    }
    for case in cases::<Case>(section) {
        assert_close(
            lower_bound_nats(lower_bound(case.n, case.rates)),
            case.risk,
            FIVE_DIGITS,
            &case,
        );
    }
}

#[test]
fn three_state_lower_bound_is_the_bayes_risk_of_its_prior() {
    let matrix = "*,a/2,a/2;b,*,(1-b)*p;b,(1-b)*p,*";
    assert_matches_enumeration(three_state_lower_bound, matrix, [2, 3, 7]);
    assert_matches_reference(three_state_lower_bound, "three_state_lower_bounds");
}

#[test]
fn second_order_lower_bound_is_the_bayes_risk_of_its_prior() {
    assert_matches_enumeration(second_order_lower_bound, "*,a;*,p;b,*;p,*", [3, 4, 10]);
    assert_matches_reference(second_order_lower_bound, "second_order_lower_bounds");
}

#[test]
fn the_priors_keep_their_assumption() {
    for (n, gap) in itertools::iproduct!([2, 10, 1000, MAX_LENGTH], [1e-9, 1e-3, 0.2, 0.99, 1.0]) {
        let rates = PairRates::steep(n, Some(gap));
        assert!(rates.least_gap() >= gap - f64::EPSILON, "{n}, {gap}");
    }
}

#[test]
fn there_is_no_lower_bound_for_a_rate_that_is_no_probability_or_a_length_out_of_range() {
    for lower_bound in [three_state_lower_bound, second_order_lower_bound] {
        for (n, enter, leave) in [
            (10, 0.1, 1.2),
            (10, f64::NAN, 0.1),
            (1, 0.1, 0.1),
            (u64::MAX, 0.1, 0.1),
        ] {
            assert_eq!(lower_bound(n, PairRates { enter, leave }), None);
        }
    }
}
