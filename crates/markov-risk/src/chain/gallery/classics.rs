//! Textbook families, each a function of its number of states.

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::chain::Table;
use crate::chain::formula::REST;

/// A table with `*` on its diagonal, and 0 where `probability` gives nothing.
fn with_moves(states: usize, probability: impl Fn(usize, usize) -> Option<String>) -> Table {
    Table::from_fn(states, states, |from, to| {
        if from == to {
            REST.into()
        } else {
            probability(from, to).unwrap_or_else(|| "0".into())
        }
    })
}

/// Steps up by one state with the probability `up(from)`, and down with `down(from)`.
fn ladder(states: usize, up: impl Fn(usize) -> String, down: impl Fn(usize) -> String) -> Table {
    with_moves(states, |from, to| {
        (from.abs_diff(to) == 1).then(|| if to > from { up(from) } else { down(from) })
    })
}

pub fn independent(states: usize) -> Table {
    Table::from_fn(states, states, |_, to| {
        if to == 0 { "p" } else { REST }.into()
    })
}

pub fn lazy(states: usize) -> Table {
    with_moves(states, |_, _| Some(format!("g/{states}")))
}

pub fn cycle(states: usize) -> Table {
    with_moves(states, |from, to| match (to + states - from) % states {
        1 => Some("p".into()),
        ahead => (ahead == states - 1).then(|| "q".into()),
    })
}

/// The states count the balls in the first urn, from 0.
pub fn ehrenfest(states: usize) -> Table {
    let balls = states - 1;
    let one_of = |count: usize| match count {
        _ if count == balls => "p".into(),
        1 => format!("p/{balls}"),
        _ => format!("{count}p/{balls}"),
    };
    Table {
        names: (0..states).map(|count| count.to_string()).collect(),
        ..ladder(states, |count| one_of(balls - count), one_of)
    }
}

pub fn birth_and_death(states: usize) -> Table {
    ladder(states, |_| "p".into(), |_| "q".into())
}

pub fn two_clusters(states: usize) -> Table {
    let half = states / 2;
    Table::from_fn(states, states, |from, to| {
        let is_bridge = from.abs_diff(to) == 1;
        let cell = match (from < half) == (to < half) {
            true => REST,
            false if is_bridge => "b",
            false => "0",
        };
        cell.into()
    })
}

/// M_ij = π_j·g·(1 + x_ij·(1 − g)), with π and a symmetric x in [0, 1) drawn at random.
///
/// With x = 0 every eigenvalue but the first is 1 − g, and x lowers them to (1 − g)² at most.
/// Since x is 0 between the two halves of the states, one eigenvalue stays at 1 − g.
pub fn random_reversible(states: usize) -> Table {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    let weights = (0..states)
        .map(|_| rng.random_range(2..=9u32))
        .collect_vec();
    let tenths = (0..states * states)
        .map(|_| rng.random_range(1..=9u32))
        .collect_vec();
    let total: u32 = weights.iter().sum();
    with_moves(states, |from, to| {
        let weight = weights[to];
        Some(if (from < states / 2) == (to < states / 2) {
            let x = tenths[from.min(to) * states + from.max(to)];
            format!("{weight}g(1+0.{x}(1-g))/{total}")
        } else {
            format!("{weight}g/{total}")
        })
    })
}
