//! The values of a table's letters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The value of a letter that was never set.
const DEFAULT_LETTER: f64 = 0.1;

/// The sliders' values. Each counts as the shortest decimal that prints it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Letters(BTreeMap<char, f64>);

impl Letters {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn value(&self, letter: char) -> f64 {
        self.0.get(&letter).copied().unwrap_or(DEFAULT_LETTER)
    }

    pub fn insert(&mut self, letter: char, value: f64) {
        self.0.insert(letter, value);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl FromIterator<(char, f64)> for Letters {
    fn from_iter<Entries: IntoIterator<Item = (char, f64)>>(entries: Entries) -> Self {
        Self(entries.into_iter().collect())
    }
}
