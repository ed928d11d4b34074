//! Gaps of chains whose eigenvalues lie in large Jordan blocks, which rounding scatters widely.

use itertools::{Itertools, iproduct};
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::{Chain, significant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use test_support::assert_close;

type Rows = Vec<Vec<f64>>;

/// The probabilities of a step forward and of a reset.
const RATES: [(f64, f64); 7] = [
    (0.8, 0.1),
    (0.8, 0.01),
    (0.35, 0.15),
    (0.05, 0.6),
    (0.123, 0.004),
    (0.7, 0.3),
    (3e-9, 1e-9),
];

fn rows(size: usize, entry: impl Fn(usize, usize) -> f64) -> Rows {
    let row = |from| (0..size).map(|to| entry(from, to)).collect();
    (0..size).map(row).collect()
}

/// Sets each diagonal entry to the rest of its row.
fn with_rests(mut rows: Rows) -> Rows {
    for (state, row) in rows.iter_mut().enumerate() {
        row[state] = 0.0;
        row[state] = (1.0 - row.iter().sum::<f64>()).max(0.0);
    }
    rows
}

/// Steps forward, resets to the first state, or stays. Without the resets it is triangular, so
/// every eigenvalue but the 1 is 1 − forward − reset, in one Jordan block.
fn line(size: usize, (forward, reset): (f64, f64)) -> Rows {
    with_rests(rows(size, |from, to| match to {
        0 => reset,
        _ => forward * f64::from(to == from + 1),
    }))
}

/// The time reversal of `line`, whose stationary distribution is geometric up to the last state.
fn countdown(size: usize, (forward, reset): (f64, f64)) -> Rows {
    let ratio = forward / (forward + reset);
    let last = |state: usize| if state == size - 1 { 1.0 - ratio } else { 1.0 };
    let weight = |state: usize| ratio.powi(state as i32) / last(state);
    let line = line(size, (forward, reset));
    with_rests(rows(size, |i, j| {
        (weight(j) * line[j][i] / weight(i)).min(1.0)
    }))
}

/// Two chains side by side. Its eigenvalues are the products of theirs.
fn product(first: &Rows, second: &Rows) -> Rows {
    let size = second.len();
    rows(first.len() * size, |i, j| {
        first[i / size][j / size] * second[i % size][j % size]
    })
}

fn shuffled(chain: &Rows) -> Rows {
    let mut order = (0..chain.len()).collect_vec();
    order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(chain.len() as u64));
    rows(chain.len(), |i, j| chain[order[i]][order[j]])
}

/// Checks each digit that is claimed, and that there are at least so many.
#[track_caller]
fn assert_digits(rows: &Rows, gap: f64, least_digits: u8) {
    let spectrum = Spectrum::of(&Chain::from_rows(rows).unwrap());
    let case = (rows.len(), gap, spectrum.digits);
    assert!(spectrum.digits >= least_digits, "{case:?}");
    if let Some(shown) = spectrum.trusted_gap() {
        assert_eq!(shown, significant(gap, spectrum.digits.into()), "{case:?}");
    }
    if let digits @ 1.. = spectrum.relaxation_digits().into() {
        let [shown, truth] = [spectrum.absolute_gap, gap].map(|gap| significant(1.0 / gap, digits));
        assert_eq!(shown, truth, "{case:?}");
    }
}

#[test]
fn a_line_that_resets_has_its_gap_to_ten_digits_in_any_order_of_states() {
    for (size, rates) in iproduct!((2..=40).chain([64, 100, 128]), RATES) {
        assert_digits(&line(size, rates), rates.0 + rates.1, 10);
        assert_digits(&shuffled(&line(size, rates)), rates.0 + rates.1, 10);
    }
}

#[test]
fn a_countdown_has_the_gap_of_the_line_that_it_reverses() {
    for (size, rates) in iproduct!((2..=24).chain([64, 128]), RATES) {
        assert_digits(&shuffled(&countdown(size, rates)), rates.0 + rates.1, 10);
    }
}

#[test]
fn a_line_written_at_a_higher_order_keeps_its_gap() {
    for ((size, order), rates) in iproduct!([(3usize, 5), (6, 3), (13, 2), (16, 2)], RATES) {
        let contexts = line(size, rates).into_iter().cycle().take(size.pow(order));
        assert_digits(&contexts.collect(), rates.0 + rates.1, 10);
    }
}

#[test]
fn a_one_way_chain_mixed_with_independent_draws_has_its_gap_to_ten_digits() {
    for (size, (forward, draw)) in iproduct!([4, 13, 16, 64, 128], RATES) {
        // Half of the steps forward skip a state, so that the rows have no twins.
        let ahead = |from: usize, by: usize, to| f64::from(to == (from + by).min(size - 1)) / 2.0;
        let drawn = |to: usize| (to + 1) as f64 / (size * (size + 1) / 2) as f64;
        let mixture = with_rests(rows(size, |from, to| {
            forward * (ahead(from, 1, to) + ahead(from, 2, to)) + draw * drawn(to)
        }));
        assert_digits(&shuffled(&mixture), forward + draw, 10);
    }
}

#[test]
fn a_product_of_two_lines_claims_only_digits_that_are_right() {
    let sizes = [
        (2, 3),
        (3, 3),
        (4, 2),
        (5, 4),
        (8, 3),
        (13, 2),
        (16, 3),
        (30, 2),
    ];
    for ((size, other_size), slow, fast) in iproduct!(sizes, RATES, RATES) {
        let chain = product(&line(size, slow), &countdown(other_size, fast));
        let gap = f64::min(slow.0 + slow.1, fast.0 + fast.1);
        assert_digits(&shuffled(&chain), gap, u8::from(size <= 3));
    }
}

#[test]
fn a_jordan_block_well_inside_the_disc_costs_the_gap_no_digits() {
    // The ring's eigenvalues are 0.9 + 0.1·ω, for the cube roots of unity ω.
    let ring = with_rests(rows(3, |from, to| 0.1 * f64::from(to == (from + 1) % 3)));
    for size in [4, 8, 13, 16] {
        let chain = product(&line(size, (0.5, 0.4)), &ring);
        assert_digits(&shuffled(&chain), 1.0 - 0.73f64.sqrt(), 9);
    }
}

#[test]
fn every_scattered_eigenvalue_lies_within_its_error_of_a_true_one() {
    for size in [3, 6, 12, 24] {
        let chain = product(&line(size, (0.35, 0.15)), &line(3, (0.6, 0.2)));
        for eigenvalue in Spectrum::of(&Chain::from_rows(&chain).unwrap()).eigenvalues {
            let is_near = |truth: &f64| (eigenvalue.value - truth).norm() <= eigenvalue.error;
            assert!([1.0, 0.5, 0.2, 0.1].iter().any(is_near), "{eigenvalue:?}");
        }
    }
}

#[test]
fn a_tiny_step_that_closes_a_line_into_a_ring_is_not_overlooked() {
    // The transient states have the eigenvalues 0.2 + (0.8^(size − 1)·back)^(1/size)·ω.
    for (size, back) in iproduct!([4, 16, 64], [1e-8, 1e-20, 1e-60]) {
        let mut chain = rows(size + 1, |from, to| 0.8 * f64::from(to == from + 1));
        (chain[size - 1][0], chain[size - 1][size]) = (back, 0.8 - back);
        let spectrum = Spectrum::of(&Chain::from_rows(&with_rests(chain)).unwrap());
        let gap = 0.8 - 0.8 * (back / 0.8f64).powf(1.0 / size as f64);
        if let Some(shown) = spectrum.trusted_gap() {
            let tolerance = 10f64.powi(1 - i32::from(spectrum.digits)) / 2.0;
            assert_close(shown, gap, tolerance, (size, back));
        }
        assert!(spectrum.digits > 0, "{size}, {back}");
    }
}
