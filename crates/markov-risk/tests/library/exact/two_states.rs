//! The two-state minimax risk, and the rule that nearly attains it.

use std::f64::consts::FRAC_PI_2;

use itertools::{Itertools, iproduct};
use markov_risk::Incremental;
use markov_risk::chain::{Chain, MAX_LENGTH, Start};
use markov_risk::estimator::{Estimator, minimax};
use markov_risk::risk::exact::RiskSplit;
use markov_risk::risk::minimax::two_states::{TwoStateSolver, WeightedChain};
use markov_risk::risk::simulated::Simulation;
use markov_risk::risk::{Risk, exact};
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use test_support::assert_close;
use test_support::counted::{counted_bayes_risk, counted_risk};
use test_support::definitions::{divergence, guess, posterior_mean};
use test_support::enumeration::{enumerated_risk, paths};

use super::{SIX_DIGITS, exact_nats};

/// The share by which each bound is moved outwards.
const MARGIN: f64 = 1e-3;
/// The error of the bounds' quadratures, which that margin must cover.
const QUADRATURE_ERROR: f64 = 3e-4;

fn chain([a, b]: [f64; 2]) -> Chain {
    Chain::from_rows(&[[1.0 - a, a], [b, 1.0 - b]]).unwrap()
}

fn solved(n: u64, assumed_gap: Option<f64>) -> TwoStateSolver {
    let mut solver = TwoStateSolver::new(n, assumed_gap);
    solver.run_to_end();
    solver
}

fn bounds(solver: &TwoStateSolver) -> (f64, f64) {
    match solver.bounds() {
        Some((Risk::AtLeast(lower), Risk::WorstFound(upper))) => (lower, upper),
        other => panic!("{other:?} are no bounds"),
    }
}

fn keeps([a, b]: [f64; 2], assumed_gap: Option<f64>) -> bool {
    1.0 - (1.0 - a - b).abs() >= assumed_gap.unwrap_or(0.0) - 4.0 * f64::EPSILON
}

/// Its probabilities are of any size, and often within a few steps of 0 or 1.
fn random_flips(generator: &mut Xoshiro256PlusPlus, n: u64, assumed_gap: Option<f64>) -> [f64; 2] {
    let (length, gap) = (n as f64, assumed_gap.unwrap_or(0.0));
    let [a, b] = [(); 2].map(|()| {
        let x: f64 = generator.random();
        let near_zero = [x, (0.01 / length).powf(x), x.min(50.0 * x * x / length)];
        let p = near_zero[generator.random_range(0..3)];
        if generator.random_bool(0.3) {
            1.0 - p
        } else {
            p
        }
    });
    [a, b.max(gap - a).min(2.0 - gap - a)]
}

#[test]
fn the_lower_bound_is_its_priors_bayes_risk_over_all_paths() {
    for (n, gap) in [(2, None), (3, Some(1.0)), (5, Some(0.4)), (6, None)] {
        let solver = solved(n, gap);
        let prior = solver.prior();
        let all_paths = paths(&chain([0.5, 0.5]), n)
            .into_iter()
            .map(|path| path.symbols);
        let guesses = all_paths
            .map(|path| (posterior_mean(&prior, &path), path))
            .collect_vec();
        let risk = |member: &WeightedChain| {
            let chain = chain(member.flips);
            let losses = paths(&chain, n).into_iter().map(|path| {
                let (guess, _) = guesses
                    .iter()
                    .find(|(_, symbols)| *symbols == path.symbols)
                    .unwrap();
                path.probability * divergence(chain.row(path.last_context), guess)
            });
            member.weight * losses.sum::<f64>()
        };
        let expected = prior.iter().map(risk).sum::<f64>() * (1.0 - MARGIN);
        assert_close(bounds(&solver).0, expected, QUADRATURE_ERROR, (n, gap));
    }
}

#[test]
fn the_lower_bound_is_its_priors_bayes_risk_over_all_counts() {
    for (n, gap) in [(40, None), (101, Some(0.3))] {
        let solver = solved(n, gap);
        let expected = counted_bayes_risk(&solver.prior(), n as usize) * (1.0 - MARGIN);
        assert_close(bounds(&solver).0, expected, QUADRATURE_ERROR, (n, gap));
    }
}

#[test]
fn the_first_lower_bound_is_just_under_the_bayes_risk_of_the_smooth_prior() {
    let rates = (0..48).map(|i| ((f64::from(i) + 0.5) / 48.0 * FRAC_PI_2).sin().powi(2));
    for gap in [None, Some(0.1), Some(0.59)] {
        let member = |(u, v): (f64, f64)| {
            let across = gap.map_or(1.0, |gap: f64| 1.0 - ((1.0 - u - v) / (1.0 - gap)).powi(2));
            let weight = u * (1.0 - u) * v * (1.0 - v) * across.max(0.0).powi(2);
            WeightedChain {
                flips: [u, v],
                weight,
            }
        };
        let prior = iproduct!(rates.clone(), rates.clone())
            .map(member)
            .collect_vec();
        let total: f64 = prior.iter().map(|member| member.weight).sum();
        let expected = counted_bayes_risk(&prior, 100) / total;

        let mut solver = TwoStateSolver::new(100, gap);
        solver.advance();
        let ratio = bounds(&solver).0 / expected;
        // The integral over cells leaves out half of those with a count of 0: 2% at this length.
        assert!((0.97..1.0).contains(&ratio), "{ratio} at {gap:?}");
    }
}

/// In the limit, the stationary distribution adds ½ to n × risk. The eigenvalue adds half the
/// Bayes risk of a normal mean with unit noise, which is bounded by (1 − γ₀)·√n.
#[test]
fn the_first_lower_bound_of_a_narrow_class_tends_to_that_of_a_bounded_normal_mean() {
    for bound in [20.0, 7.0, 4.0, 3.2, 2.51] {
        let grid = |reach: f64| (-200..=200).map(move |i| f64::from(i) / 200.0 * reach);
        let (mut mass, mut loss) = (0.0, 0.0);
        for observed in grid(bound + 7.0) {
            let weight = |mean: f64| {
                (1.0 - (mean / bound).powi(2)).powi(2) * (-(observed - mean).powi(2) / 2.0).exp()
            };
            let moments = [0, 1, 2].map(|power| {
                grid(bound)
                    .map(|mean| weight(mean) * mean.powi(power))
                    .sum::<f64>()
            });
            mass += moments[0];
            loss += moments[2] - moments[1].powi(2) / moments[0];
        }
        let mut solver = TwoStateSolver::new(10u64.pow(12), Some(1.0 - bound / 1e6));
        solver.advance();
        let expected = (0.5 + 0.5 * loss / mass) * (1.0 - MARGIN) / 1e12;
        assert_close(bounds(&solver).0, expected, QUADRATURE_ERROR, bound);
    }
}

#[test]
fn the_first_lower_bound_of_a_thin_class_is_under_add_ones_mean_risk_on_independent_draws() {
    for n in [2, 5, 30, 1000] {
        // Under the uniform prior all counts are equally likely, and the mean entropy is ½.
        let entropy = |ones: u64| {
            let p = (ones + 1) as f64 / (n + 2) as f64;
            -p * p.ln() - (1.0 - p) * (1.0 - p).ln()
        };
        let expected = (0..=n).map(entropy).sum::<f64>() / (n + 1) as f64 - 0.5;
        let mut solver = TwoStateSolver::new(n, Some(1.0));
        solver.advance();
        let ratio = bounds(&solver).0 / expected;
        assert!((0.85..1.0).contains(&ratio), "{ratio} at {n}");
    }
}

/// The figures are n × risk, from a separate program with dense matrices and other grids.
#[test]
fn the_brackets_meet_those_of_a_brute_force_solver() {
    let brackets = [
        (2.0, None, 0.44629, 0.44629),
        (3.0, None, 0.62424, 0.63223),
        (5.0, None, 0.70825, 0.70932),
        (10.0, None, 0.78227, 0.78353),
        (20.0, None, 0.86867, 0.86953),
        (30.0, None, 0.90420, 0.90514),
        (50.0, None, 0.93638, 0.93993),
        (100.0, None, 0.96446, 0.96768),
        (1e9, None, 1.027, 1.101),
        (1e12, None, 1.075, 1.146),
        (1e15, None, 1.123, 1.188),
        (10.0, Some(0.5), 0.7177, 0.7224),
        (50.0, Some(0.3), 0.9137, 0.9345),
        (1e15, Some(1e-9), 1.033, 1.110),
    ];
    for (n, gap, their_lower, their_upper) in brackets {
        let (lower, upper) = bounds(&solved(n as u64, gap));
        assert!(
            n * lower <= their_upper && their_lower <= n * upper,
            "{n} {gap:?}: {lower} {upper}"
        );
    }
}

#[test]
fn the_bounds_are_within_one_percent_up_to_100_and_five_percent_beyond() {
    let short = (2..=20).chain([27, 41, 64, 83, 100]).map(|n| (n, 1.01));
    let long = [200, 500, 501, 600, 3000]
        .into_iter()
        .chain([4, 5, 6, 7, 9, 12, 15].map(|power| 10u64.pow(power)));
    for (n, ratio) in short.chain(long.map(|n| (n, 1.05))) {
        let (lower, upper) = bounds(&solved(n, None));
        assert!(upper <= ratio * lower, "{n}: {lower} {upper}");
    }
}

#[test]
fn no_random_chain_has_a_risk_above_the_upper_bound() {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let cases = [
        (7, None),
        (100, None),
        (155, Some(0.65)),
        (700, None),
        (10u64.pow(7), Some(0.84)),
        (MAX_LENGTH, None),
    ];
    for (n, gap) in cases {
        let solver = solved(n, gap);
        let (_, upper) = bounds(&solver);
        for _ in 0..10_000 {
            let flips = random_flips(&mut generator, n, gap);
            assert!(
                solver.rule_risk(flips).unwrap() <= upper,
                "{n} {gap:?} {flips:?}"
            );
        }
    }
}

#[test]
fn the_upper_bound_is_the_estimators_exact_risk_on_the_worst_chain() {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(2);
    for (n, assumed_gap) in [
        (9, None),
        (300, None),
        (2000, None),
        (10u64.pow(12), Some(1e-6)),
        (MAX_LENGTH, None),
    ] {
        let solver = solved(n, assumed_gap);
        let exact = |flips| exact_nats(&chain(flips), n, Estimator::Minimax { n, assumed_gap });
        let worst = exact(solver.worst_flips().unwrap());
        assert_close(
            bounds(&solver).1,
            worst * (1.0 + MARGIN),
            QUADRATURE_ERROR,
            n,
        );
        for _ in 0..10 {
            let flips = random_flips(&mut generator, n, assumed_gap);
            let error = solver.rule_risk(flips).unwrap() - exact(flips);
            assert!(error.abs() < QUADRATURE_ERROR * worst, "{n} {flips:?}");
        }
    }
}

#[test]
fn a_length_or_gap_out_of_range_has_no_bounds() {
    for (n, gap) in [
        (1, None),
        (MAX_LENGTH + 1, None),
        (10, Some(1.5)),
        (10, Some(f64::NAN)),
    ] {
        assert_eq!(solved(n, gap).bounds(), None);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn the_bounds_only_narrow_and_a_smaller_class_is_no_harder(
        size in 0.0..1f64,
        depths in [0.0..1f64, 0.0..1f64],
    ) {
        let n = (2.0 * 5e14f64.powf(size * size)) as u64;
        let larger = (n as f64).powf(-depths[0].powi(2));
        let gaps = [Some(larger), Some(larger * depths[1]), None];
        let brackets = gaps.map(|gap| {
            let mut solver = TwoStateSolver::new(n, gap);
            let mut before = (0.0, f64::INFINITY);
            while !solver.is_done() {
                solver.advance();
                let (lower, upper) = bounds(&solver);
                assert!(before.0 <= lower && lower <= upper && upper <= before.1);
                before = (lower, upper);
            }
            let prior = solver.prior();
            assert_close(prior.iter().map(|member| member.weight).sum(), 1.0, SIX_DIGITS, gap);
            assert!(prior.iter().all(|member| keeps(member.flips, gap)));
            assert!(keeps(solver.worst_flips().unwrap(), gap));
            before
        });
        for (smaller, larger) in brackets.into_iter().tuple_combinations() {
            prop_assert!(smaller.0 <= larger.1);
        }
    }
}

/// Mixing, sticky, periodic, absorbing and motionless chains, from every kind of start.
fn assorted(n: u64) -> impl Iterator<Item = Chain> {
    let step = 1.0 / n as f64;
    let flips = [
        [0.3, 0.6],
        [step, 0.2],
        [1.5 * step, step],
        [0.97, 0.9],
        [1.0, 1.0],
        [0.0, 0.4],
        [0.0, 0.0],
        [1e-9, 1.0],
    ];
    let starts = [Start::Stationary, Start::Fixed(0), Start::Fixed(1)];
    iproduct!(flips, starts).map(|(flips, start)| chain(flips).with_start(start).unwrap())
}

#[test]
fn the_estimators_exact_risk_is_the_sum_over_all_paths() {
    for (n, assumed_gap) in [(2, None), (3, None), (6, None), (7, Some(0.3))] {
        let estimator = Estimator::Minimax { n, assumed_gap };
        for chain in
            assorted(n).filter(|chain| keeps([chain.row(0)[1], chain.row(1)[0]], assumed_gap))
        {
            let expected = enumerated_risk(&chain, n, estimator);
            assert_close(
                exact_nats(&chain, n, estimator),
                expected,
                SIX_DIGITS,
                (n, &chain),
            );
        }
    }
}

#[test]
fn the_estimators_exact_risk_is_the_sum_over_all_counts() {
    for (n, assumed_gap) in [(120, None), (500, None), (900, None), (900, Some(0.3))] {
        let estimator = Estimator::Minimax { n, assumed_gap };
        let step = 1.0 / n as f64;
        let flips = [
            [0.05, 0.9],
            [step, 0.3],
            [3.0 * step, step],
            [20.0 * step, 0.05],
        ];
        for [a, b] in flips.into_iter().filter(|&flips| keeps(flips, assumed_gap)) {
            let expected = [[a, b], [b, a]].map(|flips| counted_risk(flips, n as usize, estimator));
            let mut split = RiskSplit::new(&chain([a, b]), n, estimator).unwrap();
            split.run_to_end();
            let total = expected[0] + expected[1];
            assert_close(
                exact_nats(&chain([a, b]), n, estimator),
                total,
                SIX_DIGITS,
                (n, a, b),
            );
            let error = split.by_last_context().unwrap()[0] - expected[0];
            assert!(error.abs() < SIX_DIGITS * total, "{n} {a} {b}");
        }
    }
}

#[test]
fn the_estimator_guesses_its_posterior_mean_until_a_long_path_has_many_flips() {
    for (n, exits) in iproduct!([60, 600], [0, 3, 14, 15]) {
        let path = [vec![1; 5], [0, 1].repeat(exits), vec![0; n - 5 - 2 * exits]].concat();
        let estimator = Estimator::Minimax {
            n: n as u64,
            assumed_gap: None,
        };
        let symbols = path.iter().map(|&state| state as u8).collect_vec();
        let expected = guess(estimator, &path, 2, 1);
        assert_close(
            estimator.predict(&symbols, 2, 1)[1],
            expected[1],
            SIX_DIGITS,
            (n, exits),
        );
    }
    let weights = minimax::prior(60, None)
        .into_iter()
        .map(|member| member.weight);
    assert_close(weights.sum(), 1.0, SIX_DIGITS, "the prior's total");
}

#[test]
fn the_estimators_simulated_risk_agrees_with_its_exact_risk() {
    for (n, seed) in [(40, 1), (2000, 2), (100_000, 3)] {
        let estimator = Estimator::Minimax {
            n,
            assumed_gap: None,
        };
        for chain in assorted(n).take(7).step_by(2) {
            let mut simulation = Simulation::new(&chain, n, &[estimator], seed);
            while simulation.risks()[0].is_none() {
                simulation.advance();
            }
            let simulated = simulation.risks()[0].unwrap();
            let error = simulated.nats() - exact_nats(&chain, n, estimator);
            assert!(
                error.abs() < 4.0 * simulated.standard_error().unwrap(),
                "{n} {chain:?}"
            );
        }
    }
}

#[test]
fn a_rule_made_for_another_length_or_class_has_no_exact_risk() {
    for (n, assumed_gap) in [(10, None), (11, Some(0.8))] {
        let estimator = Estimator::Minimax { n, assumed_gap };
        assert_eq!(exact::risk(&chain([0.3, 0.2]), 11, estimator), None);
    }
}
