//! The brackets on the minimax risk: their width, their order, and their upper bounds' searches.

use itertools::{Itertools, iproduct};
use markov_risk::Incremental;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::structure::is_reversible;
use markov_risk::chain::{Chain, MAX_LENGTH};
use markov_risk::estimator::Estimator;
use markov_risk::risk::minimax::{Bracketing, Class, MinimaxBound, WorstChainSearch};
use markov_risk::risk::{Risk, exact};
use proptest::prelude::*;
use test_support::assert_close;
use test_support::definitions::divergence;
use test_support::enumeration::paths;
use test_support::random::{KINDS, random_chain};

use super::exact_nats;

/// How far short of a peak the search for an upper bound may stop.
const SEARCH_ERROR: f64 = 3e-3;

fn class(states: usize, order: usize, assumed_gap: Option<f64>) -> Class {
    Class {
        states,
        order,
        assumed_gap,
    }
}

fn bounds(class: Class, n: u64) -> [MinimaxBound; 2] {
    let mut bracketing = Bracketing::new(class, n);
    bracketing.run_to_end();
    [bracketing.lower(), bracketing.upper()].map(|bound| bound.unwrap().clone())
}

/// n × each bound.
fn bracket(class: Class, n: u64) -> [f64; 2] {
    bounds(class, n).map(|bound| n as f64 * bound.risk.nats())
}

fn estimator_of(bound: &MinimaxBound) -> Estimator {
    let c = bound.source.strip_prefix("add-c with c = ").unwrap();
    Estimator::AddC(c.parse().unwrap())
}

#[test]
fn three_state_brackets_meet_the_reference() {
    // From powers of tilted matrices at 1,024 quasi-random chains of a prior, and from a search.
    let reference = [
        (1e1, 1.463, 2.680),
        (3e1, 2.077, 3.522),
        (1e2, 2.580, 3.604),
        (1e3, 2.940, 4.185),
        (1e4, 2.993, 4.873),
        (1e5, 3.211, 5.834),
        (1e6, 3.932, 6.851),
        (1e9, 6.294, 9.845),
        (1e12, 8.732, 12.814),
    ];
    for (n, lower, upper) in reference {
        let ours = bracket(class(3, 1, None), n as u64);
        assert_close(ours[0], lower, 0.05, n);
        assert_close(ours[1], upper, 0.05, n);
    }
}

#[test]
fn three_states_are_bracketed_within_a_factor_of_two_from_ten_steps_on() {
    for n in [10, 12, 20, 15_000, 50_000, 70_000, 135_000, MAX_LENGTH] {
        let [lower, upper] = bracket(class(3, 1, None), n);
        assert!(upper < 2.0 * lower, "{n}: {lower} to {upper}");
    }
}

#[test]
fn more_states_are_bracketed_within_a_factor_of_ten_and_never_get_easier() {
    for n in [2, 100, 10_000, 60_000, 2_000_000, 30_000_000, MAX_LENGTH] {
        let sizes = [3, 4, 5, 8, 16, 17, 64, 127, 128];
        let brackets = sizes.map(|states| bracket(class(states, 1, None), n));
        for (states, [lower, upper]) in sizes.into_iter().zip(brackets) {
            assert!(upper <= n as f64 * (states as f64).ln());
            let is_long = n >= 100 * states.pow(2) as u64;
            assert!(
                !is_long || upper < 10.0 * lower,
                "{states}, {n}: {lower} to {upper}"
            );
        }
        for side in 0..2 {
            assert!(brackets.is_sorted_by_key(|b| b[side]), "{n}: {brackets:?}");
        }
    }
}

#[test]
fn a_weaker_assumption_never_lowers_either_bound() {
    let gaps = [1.0, 0.8, 0.5, 0.2, 0.05, 0.01, 1e-3, 1e-5, 1e-9, 0.0].map(Some);
    for n in [10, 100, 3000, 1_000_000_000] {
        let gaps = gaps.into_iter().chain([None]);
        let brackets = gaps.map(|gap| (gap, bracket(class(3, 1, gap), n)));
        for (narrow, wide) in brackets.tuple_windows() {
            let case = (n, narrow, wide);
            assert!(wide.1[0] >= narrow.1[0], "{case:?}");
            assert!(wide.1[1] >= narrow.1[1] * (1.0 - SEARCH_ERROR), "{case:?}");
        }
    }
}

#[test]
fn with_a_gap_of_a_half_three_states_are_harder_than_two_without_any() {
    /// n × the two-state minimax risk stays below this up to n = 10¹⁵.
    const TWO_STATES: f64 = 1.19;
    for n in [100, 500, 10_000, 10_001, MAX_LENGTH] {
        let [lower, _] = bounds(class(3, 1, Some(0.5)), n);
        assert!(n as f64 * lower.risk.nats() > TWO_STATES, "{n}");
        let member = lower.chain.unwrap();
        assert!(is_reversible(&member) && Spectrum::of(&member).absolute_gap > 0.5 - 1e-9);
    }
}

#[test]
fn without_sticky_states_each_parameter_comes_to_add_just_under_a_half() {
    let first_lower = |class, n| n as f64 * Bracketing::new(class, n).lower().unwrap().risk.nats();
    let n = 1_000_000_000_000;
    let lower_bounds = [
        (2.0, first_lower(class(3, 0, None), n)),
        (6.0, first_lower(class(3, 1, None), n)),
        (90.0, first_lower(class(10, 1, None), n)),
        // A reversible chain on three states has five.
        (5.0, bracket(class(3, 1, Some(0.5)), n)[0]),
    ];
    for (parameters, lower) in lower_bounds {
        assert!((0.499..0.5).contains(&(lower / parameters)), "{lower}");
    }
}

#[test]
fn binary_chains_of_order_two_are_bracketed_within_about_a_factor_of_two_from_twenty_steps_on() {
    for n in [20, 100, 10_000, 20_000, 1_000_000, MAX_LENGTH] {
        let [lower, upper] = bracket(class(2, 2, None), n);
        assert!(upper < 2.1 * lower, "{n}: {lower} to {upper}");
    }
}

#[test]
fn a_full_search_does_not_beat_a_three_state_upper_bound() {
    for (n, gap) in iproduct!([10, 200, 10_000_000], [None, Some(0.3), Some(1e-3)]) {
        let [_, upper] = bounds(class(3, 1, gap), n);
        let mut search = WorstChainSearch::new(3, n, estimator_of(&upper), gap).unwrap();
        search.run_to_end();
        let found = search.worst().unwrap().risk.nats();
        assert!(
            found < upper.risk.nats() * (1.0 + SEARCH_ERROR),
            "{n}, {gap:?}: {:?} against {upper:?}",
            search.worst()
        );
    }
}

#[test]
fn a_searched_upper_bound_is_its_chains_risk_and_no_random_chain_beats_it() {
    for ((states, order), n) in iproduct!([(3, 1), (2, 2)], [10, 1000, 1_000_000_000]) {
        let [_, upper] = bounds(class(states, order as usize, None), n);
        let rule = estimator_of(&upper);
        let risk = exact_nats(upper.chain.as_ref().unwrap(), n, rule);
        assert_eq!(upper.risk, Risk::WorstFound(risk));
        for (kind, seed) in iproduct!(KINDS, 0..100) {
            let chain = random_chain(kind, states, order, seed);
            let own = exact::risk(&chain, n, rule).map_or(0.0, Risk::nats);
            assert!(own < risk * (1.0 + SEARCH_ERROR), "{n}, {chain:?}");
        }
    }
}

#[test]
fn the_proved_upper_bound_lies_over_the_mean_of_add_halfs_risks() {
    for (kind, (states, order), n) in iproduct!(KINDS, [(4, 1), (2, 3)], [8, 60]) {
        let chain = random_chain(kind, states, order, 0);
        let unseen = vec![1.0 / states as f64; states];
        let first = chain
            .rows()
            .map(|row| divergence(row, &unseen))
            .fold(0.0, f64::max);
        let lengths = chain.min_length()..=n;
        let later: f64 = lengths
            .map(|t| exact_nats(&chain, t, Estimator::ADD_HALF))
            .sum();
        let [_, upper] = bounds(class(states, order as usize, None), n);
        assert!(matches!(upper.risk, Risk::AtMost(_)));
        let mean = (first + later) / (n + 1 - u64::from(order)) as f64;
        assert!(mean < upper.risk.nats(), "{n}, {chain:?}");
    }
}

/// Add-c's risk after n independent draws, summed over every sequence.
fn independent_risk(distribution: &[f64], n: u64, c: f64) -> f64 {
    let states = distribution.len();
    let chain = Chain::from_rows(&vec![distribution; states]).unwrap();
    let loss = |symbols: &[usize]| {
        let count = |j| symbols.iter().filter(|&&symbol| symbol == j).count() as f64;
        let guess = (0..states).map(|j| (count(j) + c) / (n as f64 + states as f64 * c));
        divergence(distribution, &Vec::from_iter(guess))
    };
    let paths = paths(&chain, n);
    paths
        .iter()
        .map(|path| path.probability * loss(&path.symbols))
        .sum()
}

#[test]
fn the_upper_bound_for_independent_draws_is_the_worst_risk_on_a_grid() {
    for n in [2, 4, 7] {
        let [_, upper] = bounds(class(3, 0, None), n);
        let Estimator::AddC(c) = estimator_of(&upper) else {
            unreachable!()
        };
        let grid = iproduct!(0..=12, 0..=12).filter(|(a, b)| a + b <= 12);
        let risks = grid
            .map(|(a, b)| independent_risk(&[a, b, 12 - a - b].map(|x| f64::from(x) / 12.0), n, c));
        assert_close(upper.risk.nats(), risks.fold(0.0, f64::max), 1e-3, n);
    }
}

#[test]
fn two_independent_tosses_have_the_bayes_risk_of_jeffreys_prior() {
    // At n = k the prior is Jeffreys's, under which a coin is sin²θ with θ uniform.
    let coins = (0..400).map(|i| {
        ((f64::from(i) + 0.5) / 800.0 * std::f64::consts::PI)
            .sin()
            .powi(2)
    });
    let risk = coins
        .map(|p| independent_risk(&[p, 1.0 - p], 2, 0.5) / 400.0)
        .sum();
    let [lower, _] = bounds(class(2, 0, None), 2);
    assert!(lower.risk.nats() < risk);
    assert_close(lower.risk.nats(), risk, 2e-3, ());
}

#[test]
fn a_class_or_a_length_past_the_limits_has_no_bounds() {
    let cases = [
        (class(1, 1, None), 10),
        (class(129, 1, None), 10),
        (class(2, usize::MAX, None), 10),
        (class(3, 1, Some(f64::NAN)), 10),
        (class(3, 1, None), 1),
        (class(3, 1, None), MAX_LENGTH + 1),
    ];
    for (class, n) in cases {
        let bracketing = Bracketing::new(class, n);
        assert!(bracketing.is_done() && bracketing.lower().or(bracketing.upper()).is_none());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_bracket_only_narrows_and_never_closes(
        (states, order) in prop_oneof![(2..4usize, 0..4usize), (2..129usize, 0..2usize)],
        assumed_gap in proptest::option::of((0.0..4.0f64).prop_map(|x| 10f64.powf(-x * x))),
        n in (0.55..3.87f64).prop_map(|x| 10f64.powf(x * x) as u64),
    ) {
        let mut bracketing = Bracketing::new(class(states, order, assumed_gap), n);
        let (mut lower, mut upper) = (0.0, f64::INFINITY);
        loop {
            let now = [bracketing.lower(), bracketing.upper()].map(|b| b.unwrap().risk.nats());
            prop_assert!([lower, now[0], now[1], upper].is_sorted(), "{now:?}");
            [lower, upper] = now;
            if bracketing.is_done() {
                break;
            }
            bracketing.advance();
        }
    }
}
