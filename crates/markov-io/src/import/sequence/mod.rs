//! Observed sequences of states.

mod alphabet;
mod collector;
mod columns;
mod letters;
mod plan;
mod scan;

pub use scan::Scan;
use serde::{Deserialize, Serialize};

use super::Layout;

/// Stands between two symbols that no transition joins.
pub const BREAK: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// Whether its first rows have few enough different values.
    pub could_be_states: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sequences {
    /// In natural sort order.
    pub states: Vec<String>,
    /// Indices into `states`, with one [`BREAK`] between runs and none at either end.
    pub symbols: Vec<u8>,
    /// Those of the table, if the text is one.
    pub columns: Vec<Column>,
    pub layout: Layout,
    pub id_column: Option<usize>,
    /// Whether each character was a symbol.
    pub letters: bool,
}

impl Sequences {
    /// The stretches that no missing value or new sequence interrupts.
    pub fn runs(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols.split(|&symbol| symbol == BREAK)
    }

    /// The number of observed symbols.
    pub fn length(&self) -> usize {
        self.symbols
            .iter()
            .filter(|&&symbol| symbol != BREAK)
            .count()
    }
}
