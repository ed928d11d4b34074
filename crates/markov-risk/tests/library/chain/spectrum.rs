//! Gaps against closed forms and against eigenvalues found in multiple precision.

use std::f64::consts::{PI, TAU};

use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::chain::spectrum::{PseudoGap, PseudoGapSearch, Spectrum};
use markov_risk::chain::structure::stationary_distribution;
use markov_risk::chain::{Chain, MAX_LENGTH};
use markov_risk::math::{SquareMatrix, eigenvalues};
use num_complex::Complex64;
use test_support::{assert_close, chain_of};

use super::{member, small_chains};

/// The gap is right to the digits that it claims, and it claims at least seven.
#[track_caller]
fn assert_gap(chain: &Chain, expected: f64) {
    let spectrum = Spectrum::of(chain);
    assert!(spectrum.digits >= 7, "{} digits", spectrum.digits);
    assert_close(
        spectrum.absolute_gap,
        expected,
        10f64.powi(-i32::from(spectrum.digits)),
        chain,
    );
}

fn pseudo_spectral_gap(chain: &Chain) -> Option<PseudoGap> {
    let mut search = PseudoGapSearch::new(chain);
    search.run_to_end();
    search.result()
}

fn built(states: usize, probability: impl Fn(usize, usize) -> f64) -> Chain {
    let row = |from| (0..states).map(|to| probability(from, to)).collect_vec();
    Chain::from_rows(&(0..states).map(row).collect_vec()).unwrap()
}

#[test]
fn gaps_and_stationary_distributions_match_the_reference_values() {
    for line in include_str!("reference.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let (text, numbers) = line.split_once(' ').unwrap();
        let numbers: Vec<f64> = numbers
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect();
        let chain = chain_of(text, numbers[0] as u64, &[('p', 0.3)]);
        assert_gap(&chain, numbers[1]);
        for (probability, &expected) in stationary_distribution(&chain)
            .into_iter()
            .zip_eq(&numbers[2..])
        {
            assert_close(probability, expected, 1e-13, line);
        }
    }
}

#[test]
fn gaps_of_small_hard_chains_are_their_closed_forms() {
    let cases = [
        ("*,1e-6;1e-6,*", 2e-6),
        ("*,1e-17;2e-17,*", 3e-17),
        ("*,1e-300;1e-300,*", 2e-300),
        ("0.1,0.9;0.9,0.1", 0.2),
        ("1e-20,*;*,2e-20", 3e-20),
        ("*,1e-30;0,1", 1e-30),
        ("0,1,0;0.5,0,0.5;0,0,1", 1.0 - 0.5f64.sqrt()),
        ("0,1,0;*,0,1e-20;0,0,1", 5e-21),
        ("*,1e-9,0;0,*,1e-9;0,0,1", 1e-9),
        ("0,1;0,1", 1.0),
    ];
    for (text, gap) in cases {
        assert_gap(&chain_of(text, 10, &[]), gap);
    }
}

#[test]
fn periodic_and_split_chains_have_a_gap_of_exactly_zero() {
    for (text, gap) in [
        ("1,0;0,1", Some(0.0)),
        ("0,1;1,0", Some(2.0)),
        ("0,1,0;0,0,1;1,0,0", None),
    ] {
        let chain = chain_of(text, 10, &[]);
        let spectrum = Spectrum::of(&chain);
        assert_eq!(
            (spectrum.absolute_gap, spectrum.digits, spectrum.gap),
            (0.0, 15, gap)
        );
        assert_eq!(pseudo_spectral_gap(&chain).unwrap().value, 0.0);
    }
}

#[test]
fn gamma_ignores_negative_eigenvalues() {
    assert_close(
        Spectrum::of(&chain_of("0.1,0.9;0.9,0.1", 10, &[]))
            .gap
            .unwrap(),
        1.8,
        1e-14,
        (),
    );
    // Two pairs that each alternate, and swap now and then: eigenvalues ±1 and ±(1 − 2b), times 1 −
    // 2a for the negative ones.
    let pairs = chain_of(
        "a,*,0,b;*,a,b,0;0,b,a,*;b,0,*,a",
        10,
        &[('a', 1e-30), ('b', 1e-20)],
    );
    assert_gap(&pairs, 2e-30);
    assert_close(Spectrum::of(&pairs).gap.unwrap(), 2e-20, 1e-9, &pairs);
}

#[test]
fn gamma_ignores_the_slow_oscillation_of_a_transient_ring() {
    // The ring's eigenvalues near 1 and −1 differ from them by far less than a solver's error.
    for rest in [1e-18, 1e-19, 1e-20] {
        let text = "r,*,0,0,1e-22;0,r,*,0,1e-22;0,0,r,*,1e-22;*,0,0,r,1e-22;0,0,0,0,1";
        let chain = chain_of(text, 10, &[('r', rest)]);
        assert_close(Spectrum::of(&chain).gap.unwrap(), 1e-22, 1e-9, rest);
    }
}

#[test]
fn every_distance_is_accurate_across_many_scales() {
    // Four bits flip independently, so each subset of them has the eigenvalue ∏(1 − 2·flip).
    let flips = [1e-3, 1e-11, 1e-25, 1e-60];
    let chain = built(16, |from, to| {
        (0..4)
            .map(|bit| {
                if (from ^ to) >> bit & 1 == 1 {
                    flips[bit]
                } else {
                    1.0 - flips[bit]
                }
            })
            .product()
    });
    let distance = |subset: Vec<&f64>| {
        -subset
            .iter()
            .map(|&flip| (-2.0 * flip).ln_1p())
            .sum::<f64>()
            .exp_m1()
    };
    let expected = flips
        .iter()
        .powerset()
        .map(distance)
        .sorted_by(f64::total_cmp);
    for (eigenvalue, expected) in Spectrum::of(&chain).eigenvalues.iter().zip_eq(expected) {
        assert_close(eigenvalue.distance, expected, 1e-10, eigenvalue);
    }
}

#[test]
fn rings_that_rarely_move_or_rarely_rest_have_the_same_gap() {
    for states in [3, 12, 60] {
        for rare in [1e-3, 1e-7, 1e-15] {
            let shrink = 2.0 * rare * (1.0 - rare) * 2.0 * (PI / states as f64).sin().powi(2);
            for p in [rare, 1.0 - rare] {
                assert_gap(
                    &member("cycle", states, 10, &[('p', p), ('q', 0.0)]),
                    -((-shrink).ln_1p() / 2.0).exp_m1(),
                );
            }
        }
    }
}

#[test]
fn a_cycle_has_the_roots_of_unity() {
    let spectrum = Spectrum::of(&member("cycle", 12, 10, &[('p', 1.0), ('q', 0.0)]));
    for (turn, eigenvalue) in (0..12).zip_eq(spectrum.eigenvalues) {
        assert!((eigenvalue.value - Complex64::cis(TAU * f64::from(turn) / 12.0)).norm() < 1e-15);
    }
}

#[test]
fn the_solver_converges_on_cycles_of_every_size() {
    for states in 2..=128 {
        let cycle = SquareMatrix::from_fn(states, |from, to| f64::from(to == (from + 1) % states));
        let values = eigenvalues(&cycle).unwrap();
        for turn in 0..states {
            let root = Complex64::cis(TAU * turn as f64 / states as f64);
            assert!(values.iter().any(|value| (value - root).norm() < 1e-13));
        }
    }
}

#[test]
fn a_ring_that_rarely_rests_has_every_distance_right() {
    for (states, rest) in [(120, 2f64.powi(-30)), (12, 2f64.powi(-50))] {
        let ring = built(states, |from, to| match (to + states - from) % states {
            0 => rest,
            ahead => f64::from(ahead == 1) * (1.0 - rest),
        });
        let distance = |turn: usize| {
            let sine = (PI * turn as f64 / states as f64).sin();
            -((-4.0 * rest * (1.0 - rest) * sine * sine).ln_1p() / 2.0).exp_m1()
        };
        let expected = (0..states).map(distance).sorted_by(f64::total_cmp);
        for (eigenvalue, expected) in Spectrum::of(&ring).eigenvalues.iter().zip_eq(expected) {
            assert_close(eigenvalue.distance, expected, 1e-9, eigenvalue);
        }
    }
}

#[test]
fn a_steep_birth_and_death_chain_keeps_its_gap() {
    for (p, q) in [(0.5f64, 0.001), (0.2, 0.4), (1e-14, 3e-14)] {
        let gap = p + q - 2.0 * (p * q).sqrt() * (PI / 128.0).cos();
        assert_gap(&member("birth-death", 128, 10, &[('p', p), ('q', q)]), gap);
    }
}

#[test]
fn the_ehrenfest_urn_has_evenly_spaced_eigenvalues() {
    let spectrum = Spectrum::of(&member("ehrenfest", 21, 10, &[('p', 0.5)]));
    for (step, eigenvalue) in (0..21).zip_eq(spectrum.eigenvalues) {
        assert_close(eigenvalue.distance, f64::from(step) / 20.0, 1e-12, step);
    }
}

#[test]
fn chains_that_forget_in_finitely_many_steps_have_gap_one() {
    assert_gap(&chain_of(&"*,*;".repeat(256), 10, &[]), 1.0);
    assert_gap(
        &built(64, |from, to| {
            if to == 0 {
                0.3
            } else {
                0.7 * f64::from(to == (from + 1).min(63))
            }
        }),
        1.0,
    );
}

#[test]
fn a_gap_too_small_for_a_float_claims_no_digits() {
    let spectrum = Spectrum::of(&chain_of(
        "*,a,0,0;0.5,*,a,0;0,a,*,0.5;0,0,a,*",
        10,
        &[('a', 1e-200)],
    ));
    assert_eq!((spectrum.digits, spectrum.gap), (0, None));
}

#[test]
fn the_pseudo_gap_of_a_normal_chain_is_one_minus_the_squared_modulus() {
    assert_close(
        pseudo_spectral_gap(&member("three-state-sticky", 3, MAX_LENGTH, &[]))
            .unwrap()
            .value,
        6e-15,
        1e-9,
        (),
    );
    for p in [0.3, 1e-15] {
        let ring = member("cycle", 4, 10, &[('p', p), ('q', 0.0)]);
        assert_close(
            pseudo_spectral_gap(&ring).unwrap().value,
            2.0 * p * (1.0 - p),
            1e-8,
            p,
        );
    }
}

#[test]
fn a_fair_coin_at_order_m_has_pseudo_gap_one_over_m() {
    for order in 1..=6 {
        let found = pseudo_spectral_gap(&chain_of(&"*,*;".repeat(1 << order), 10, &[])).unwrap();
        assert_eq!((found.value, found.steps), (1.0 / order as f64, order));
    }
}

#[test]
fn the_pseudo_gap_of_a_sticky_second_order_chain_nears_twice_its_gap() {
    // Over r steps with 1 ≪ r ≪ n, only the slow eigenvalue is left, and γ/r tends to 2γ*.
    let found =
        pseudo_spectral_gap(&member("second-order-sticky", 2, MAX_LENGTH, &[('p', 0.3)])).unwrap();
    assert_close(found.value, 8e-15 / 3.0, 1e-6, ());
}

#[test]
fn relabelling_the_states_keeps_the_gap() {
    for chain in small_chains() {
        let mirrored = chain
            .rows()
            .map(|row| row.iter().rev().copied().collect_vec())
            .collect_vec();
        let mirrored = Chain::from_rows(&mirrored.into_iter().rev().collect_vec()).unwrap();
        let (one, other) = (Spectrum::of(&chain), Spectrum::of(&mirrored));
        let digits = one.digits.min(other.digits);
        // A gap near 1 may come from a Jordan block of eigenvalues near 0, which costs digits.
        assert!(
            digits >= if one.absolute_gap < 0.99 { 6 } else { 2 },
            "{chain:?}"
        );
        assert_close(
            one.absolute_gap,
            other.absolute_gap,
            10f64.powi(-i32::from(digits)),
            &chain,
        );
    }
}

#[test]
fn eigenvalues_lie_in_the_disc_and_sum_to_the_trace() {
    for chain in small_chains() {
        let eigenvalues = Spectrum::of(&chain).eigenvalues;
        assert_eq!(eigenvalues.len(), chain.contexts());
        assert!(
            eigenvalues
                .iter()
                .all(|eigenvalue| (0.0..=1.0).contains(&eigenvalue.distance))
        );
        let stays = (0..chain.contexts())
            .filter(|&context| chain.next_context(context, context % chain.states()) == context);
        let trace: f64 = stays
            .map(|context| chain.row(context)[context % chain.states()])
            .sum();
        assert!(
            (eigenvalues
                .iter()
                .map(|eigenvalue| eigenvalue.value.re)
                .sum::<f64>()
                - trace)
                .abs()
                < 1e-12
        );
    }
}
