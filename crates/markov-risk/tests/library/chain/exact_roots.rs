//! Gaps of random chains against their characteristic polynomials, in exact arithmetic.

use itertools::{Itertools, iproduct};
use markov_risk::chain::Chain;
use markov_risk::chain::spectrum::Spectrum;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Every probability is a whole number over 10 to this power.
const DECIMALS: u32 = 20;

/// Steps of 0.1, some made smaller by up to `decades`. Equal entries make Jordan blocks common.
fn random_numerators(size: usize, decades: u32, seed: u64) -> Vec<Vec<i128>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let row = |from: usize| {
        let mut row = vec![0; size];
        for to in [(from + 1) % size, rng.random_range(0..size)] {
            row[to] += 10i128.pow(DECIMALS - 1 - rng.random_range(0..=decades));
        }
        let rest = if seed % 3 == 2 {
            (from + 1) % size
        } else {
            from
        };
        row[rest] += 10i128.pow(DECIMALS) - row.iter().sum::<i128>();
        row
    };
    (0..size).map(row).collect()
}

/// det(x − P)/(x − 1), highest power first, by Faddeev and LeVerrier's recurrence.
fn polynomial(numerators: &[Vec<i128>]) -> Vec<BigRational> {
    let size = numerators.len();
    let mut product = vec![vec![BigInt::zero(); size]; size];
    let (mut coefficient, mut quotient) = (BigInt::one(), vec![BigRational::one()]);
    for step in 1..size {
        (0..size).for_each(|i| product[i][i] += &coefficient);
        let entry = |i: usize, j: usize| (0..size).map(|l| &product[l][j] * numerators[i][l]).sum();
        let row = |i| (0..size).map(|j| entry(i, j)).collect();
        product = (0..size).map(row).collect();
        coefficient = -(0..size).map(|i| &product[i][i]).sum::<BigInt>() / step;
        let unit = BigInt::from(10).pow(DECIMALS * step as u32);
        quotient.push(&quotient[step - 1] + BigRational::new(coefficient.clone(), unit));
    }
    quotient
}

/// Whether 1 − |x| > `gap` for every root x, by Schur and Cohn's test.
fn gap_exceeds(polynomial: &[BigRational], gap: f64) -> bool {
    let radius = BigRational::one() - BigRational::from_float(gap).unwrap();
    if !radius.is_positive() {
        return false;
    }
    let scaled = |(term, power): (&BigRational, i32)| term / radius.pow(power);
    let mut terms = polynomial.iter().zip(0..).map(scaled).collect_vec();
    while let [first, .., last] = &terms[..] {
        let reflection = last / first;
        if reflection.abs() >= BigRational::one() {
            return false;
        }
        let pairs = terms.iter().zip(terms[1..].iter().rev());
        terms = pairs.map(|(a, b)| a - &reflection * b).collect();
    }
    true
}

#[test]
fn gaps_of_random_chains_are_right_to_the_digits_that_they_claim() {
    for (size, decades, seed) in iproduct!([3, 4, 6], [0, 3, 18], 0..12) {
        let numerators = random_numerators(size, decades, seed);
        let probability = |&top: &i128| {
            let exact = BigRational::new(top.into(), BigInt::from(10).pow(DECIMALS));
            exact.to_f64().unwrap()
        };
        let row = |row: &Vec<i128>| row.iter().map(probability).collect_vec();
        let chain = Chain::from_rows(&numerators.iter().map(row).collect_vec()).unwrap();
        let (spectrum, polynomial) = (Spectrum::of(&chain), polynomial(&numerators));
        let (gap, error) = (spectrum.absolute_gap, 0.1f64.powi(spectrum.digits.into()));
        assert!(spectrum.digits >= 2, "{chain:?}");
        assert!(!gap_exceeds(&polynomial, gap * (1.0 + error)), "{chain:?}");
        assert!(
            gap == 0.0 || gap_exceeds(&polynomial, gap * (1.0 - error)),
            "{chain:?}"
        );
    }
}
