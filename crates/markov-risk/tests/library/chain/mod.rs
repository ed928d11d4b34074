//! Formulas, the gallery, spectra and mixing.

mod defective;
mod edits;
mod exact_roots;
mod formulas;
mod gallery;
mod latex;
mod limits;
mod mixing;
mod problems;
mod spectrum;
mod transforms;

use markov_risk::chain::gallery::find;
use markov_risk::chain::{Chain, Evaluated, Letters, Problem, Start, Table};
use test_support::random::assorted_chains;

fn evaluate(table: &Table, n: u64, letters: &[(char, f64)]) -> Result<Evaluated, Vec<Problem>> {
    table
        .parse()?
        .evaluate(n, &Letters::from_iter(letters.iter().copied()))
}

#[track_caller]
fn chain_from(table: &Table, n: u64, letters: &[(char, f64)]) -> Chain {
    evaluate(table, n, letters).unwrap().chain
}

/// A gallery chain.
#[track_caller]
fn member(key: &str, states: usize, n: u64, letters: &[(char, f64)]) -> Chain {
    chain_from(&find(key).unwrap().table(states), n, letters)
}

/// Small chains of every awkward kind, of orders 1 and 2.
fn small_chains() -> impl Iterator<Item = Chain> {
    let shapes = &[(2, 1), (3, 1), (4, 1), (6, 1), (2, 2), (3, 2)];
    assorted_chains(shapes, 50).map(|chain| chain.with_start(Start::Stationary).unwrap())
}
