//! Observed sequences of states.

use serde::{Deserialize, Serialize};

/// Stands between two symbols that no transition joins.
pub const BREAK: u8 = u8::MAX;

/// One or more runs of symbols over the same states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sequences {
    /// The names of the states.
    pub states: Vec<String>,
    /// Indices into `states`, with one [`BREAK`] between runs and none at either end.
    pub symbols: Vec<u8>,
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
