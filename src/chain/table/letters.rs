//! What belongs to each letter of a table: its slider's value, or anything else.

use serde::{Deserialize, Serialize};

/// The value of a letter that was never set.
const DEFAULT_LETTER: f64 = 0.1;

/// Kept in order of the letters, so that equal settings compare equal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ByLetter<T>(Vec<(char, T)>);

/// The sliders' values. Each counts as the shortest decimal that prints it.
pub type Letters = ByLetter<f64>;

impl Letters {
    pub fn value(&self, letter: char) -> f64 {
        self.get(letter).unwrap_or(DEFAULT_LETTER)
    }
}

impl<T: Copy> ByLetter<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn get(&self, letter: char) -> Option<T> {
        self.place(letter).ok().map(|at| self.0[at].1)
    }

    pub fn insert(&mut self, letter: char, value: T) {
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
