//! Ready-made chains. Each is an ordinary table of formulas, which the user can read and change.

mod classics;
mod entries;
mod paper;

use std::ops::RangeInclusive;

pub use entries::GALLERY;

use super::{Letters, Table};

#[derive(Debug)]
pub struct Entry {
    /// The value of `chain=` in a link.
    pub key: &'static str,
    pub title: &'static str,
    /// The heading that it stands under in a menu. Entries of one group are adjacent.
    pub group: &'static str,
    /// Its point, and what to try.
    pub hint: &'static str,
    /// Where its sliders start.
    pub letters: &'static [(char, f64)],
    /// The trajectory length that it opens with.
    pub n: u64,
    /// The sizes of a family; `None` for a single chain.
    pub states: Option<RangeInclusive<usize>>,
    pub default_states: usize,
    build: fn(usize) -> Table,
}

impl Entry {
    /// The member of its family whose number of states is nearest to `states`.
    pub fn table(&self, states: usize) -> Table {
        let sizes = self.states.as_ref();
        (self.build)(sizes.map_or(self.default_states, |sizes| {
            states.clamp(*sizes.start(), *sizes.end())
        }))
    }

    pub fn starting_letters(&self) -> Letters {
        self.letters.iter().copied().collect()
    }
}

pub fn find(key: &str) -> Option<&'static Entry> {
    GALLERY
        .iter()
        .find(|entry| entry.key.eq_ignore_ascii_case(key))
}
