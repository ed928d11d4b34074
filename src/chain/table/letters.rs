//! The sliders' values.

use serde::{Deserialize, Serialize};

/// The value of a letter that was never set.
const DEFAULT_LETTER: f64 = 0.1;

/// Each value counts as the shortest decimal that prints it. They are kept in order of their
/// letters, so that equal settings compare equal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Letters(Vec<(char, f64)>);

impl Letters {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn value(&self, letter: char) -> f64 {
        self.place(letter).map_or(DEFAULT_LETTER, |at| self.0[at].1)
    }

    pub fn insert(&mut self, letter: char, value: f64) {
        match self.place(letter) {
            Ok(at) => self.0[at].1 = value,
            Err(at) => self.0.insert(at, (letter, value)),
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn place(&self, letter: char) -> Result<usize, usize> {
        self.0.binary_search_by_key(&letter, |entry| entry.0)
    }
}

impl FromIterator<(char, f64)> for Letters {
    fn from_iter<Entries: IntoIterator<Item = (char, f64)>>(entries: Entries) -> Self {
        let mut letters = Self::new();
        for (letter, value) in entries {
            letters.insert(letter, value);
        }
        letters
    }
}
