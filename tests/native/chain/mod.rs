//! Formulas, the gallery, spectra and mixing.

mod edits;
mod formulas;
mod gallery;
mod mixing;
mod problems;
mod spectrum;
mod transforms;

use markov_risk_lab::chain::gallery::find;
use markov_risk_lab::chain::{Chain, Evaluated, Letters, Problem, Table};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn evaluate(table: &Table, n: u64, letters: &[(char, f64)]) -> Result<Evaluated, Vec<Problem>> {
    table
        .parse()?
        .evaluate(n, &Letters::from_iter(letters.iter().copied()))
}

#[track_caller]
fn chain_of(table: &Table, n: u64, letters: &[(char, f64)]) -> Chain {
    evaluate(table, n, letters).unwrap().chain
}

#[track_caller]
fn written(text: &str, n: u64, letters: &[(char, f64)]) -> Chain {
    chain_of(&Table::from_text(text), n, letters)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Small chains of orders 1 and 2 whose entries are zero, ordinary or tiny.
fn chains() -> impl Strategy<Value = Chain> {
    let shapes = prop_oneof![3 => (2..=6usize, Just(1u32)), 1 => (2..=3usize, Just(2u32))];
    shapes.prop_flat_map(|(states, order)| {
        let weight = prop_oneof![
            Just(0.0),
            0.01..1.0,
            (-40.0..0.0).prop_map(|decades| 10f64.powf(decades))
        ];
        let row = (vec(weight, states), 0..states).prop_map(|(mut weights, likeliest)| {
            weights[likeliest] = 1.0;
            let total: f64 = weights.iter().sum();
            weights
                .iter()
                .map(|weight| weight / total)
                .collect::<Vec<_>>()
        });
        vec(row, states.pow(order)).prop_map(|rows| Chain::from_rows(&rows).unwrap())
    })
}

/// A gallery chain.
#[track_caller]
fn member(key: &str, states: usize, n: u64, letters: &[(char, f64)]) -> Chain {
    chain_of(&find(key).unwrap().table(states), n, letters)
}

#[track_caller]
fn assert_close(actual: f64, expected: f64, relative: f64) {
    assert!(
        (actual - expected).abs() <= relative * expected.abs(),
        "{actual:e} is not within {relative:e} of {expected:e}"
    );
}
