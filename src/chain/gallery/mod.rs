//! Ready-made chains. Each is an ordinary table of formulas, which the user can read and change.

use std::ops::RangeInclusive;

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

const FIRST: &str = "Start here";

pub const GALLERY: &[Entry] = &[
    Entry {
        key: "three-state-sticky",
        title: "Three-state sticky",
        group: FIRST,
        hint: "The paper’s hard chain (34): states 2 and 3 hide a coin p that a path may only just have met. Drag n and watch n × risk climb like log n.",
        letters: &[('p', 0.3)],
        n: 10_000,
        states: None,
        default_states: 3,
        build: |_| Table::from_text("*,1/n,1/n;1/n,*,p;1/n,p,*"),
    },
    Entry {
        key: "two-state-sticky",
        title: "Two-state sticky",
        group: FIRST,
        hint: "It flips about once in n steps. Turn on the hybrid (55) and drag n: add-one climbs like log n, while the hybrid’s curve bends.",
        letters: &[],
        n: 10_000,
        states: None,
        default_states: 2,
        build: |_| Table::from_text("*,1/n;1/n,*"),
    },
    Entry {
        key: "lazy-2",
        title: "Lazy, two states",
        group: FIRST,
        hint: "With chance g it draws a fresh state, so g is exactly its spectral gap (8). Drag g down and watch the bump in the risk follow n ≈ 1/g.",
        letters: &[('g', 0.01)],
        n: 10_000,
        states: None,
        default_states: 2,
        build: |_| Table::from_text("*,g/2;g/2,*"),
    },
    Entry {
        key: "lazy-3",
        title: "Lazy, three states",
        group: FIRST,
        hint: "The slider g is exactly the spectral gap (8). However small you make it, n × risk settles at k(k − 1)/2 = 3 once n is far past 1/g.",
        letters: &[('g', 0.01)],
        n: 10_000,
        states: None,
        default_states: 3,
        build: |_| Table::from_text("*,g/3,g/3;g/3,*,g/3;g/3,g/3,*"),
    },
    Entry {
        key: "well-mixed",
        title: "Well mixed",
        group: FIRST,
        hint: "It forgets its past in a step or two, so add-one (5) pays ½ for each of its 6 free chances. Change any cell: n × risk still settles at 3.",
        letters: &[('p', 0.3)],
        n: 1000,
        states: None,
        default_states: 3,
        build: |_| Table::from_text("*,p,0.2;0.3,*,0.3;0.2,0.3,*"),
    },
];
