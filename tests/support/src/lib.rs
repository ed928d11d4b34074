//! Oracles and generators that several test modules share. They use no code under test, except to
//! hold and to read a chain.

pub mod counted;
pub mod definitions;
pub mod enumeration;
pub mod random;

use markov_risk::Incremental;
use markov_risk::chain::mixing::{Mixing, MixingSearch};
use markov_risk::chain::{Chain, Letters, Table};

/// The chain that a table of formulas such as `*,1/n;p,*` gives at this n.
pub fn chain_of(text: &str, n: u64, letters: &[(char, f64)]) -> Chain {
    let letters: Letters = letters.iter().copied().collect();
    let formulas = Table::from_text(text).parse().unwrap();
    formulas.evaluate(n, &letters).unwrap().chain
}

pub trait AsText {
    /// Cells joined by `,` and rows by `;`, which is short enough to compare with.
    fn to_text(&self) -> String;
}

impl AsText for Table {
    fn to_text(&self) -> String {
        let rows: Vec<_> = self.cells.iter().map(|row| row.join(",")).collect();
        rows.join(";")
    }
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, relative: f64, case: impl std::fmt::Debug) {
    assert!(
        actual == expected || ((actual - expected) / expected).abs() <= relative,
        "{actual:e} is not within {relative:e} of {expected:e} for {case:?}"
    );
}

pub fn mixing_of(chain: &Chain) -> Mixing {
    let mut search = MixingSearch::new(chain);
    search.run_to_end();
    search.result().unwrap().clone()
}
