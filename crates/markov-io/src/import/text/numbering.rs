//! Telling labels apart. The reader has this one kind of hash table, since each kind is compiled
//! into the download anew.

use std::collections::HashMap;

/// Numbers labels from 0, in the order in which they first come.
#[derive(Default)]
pub struct Numbering(HashMap<Box<str>, usize>);

impl Numbering {
    pub fn get(&self, label: &str) -> Option<usize> {
        self.0.get(label).copied()
    }

    pub fn contains(&self, label: &str) -> bool {
        self.get(label).is_some()
    }

    /// The label's number, which is the next one if the label is new.
    pub fn number(&mut self, label: &str) -> usize {
        self.get(label).unwrap_or_else(|| {
            let next = self.count();
            self.0.insert(label.into(), next);
            next
        })
    }

    /// Says whether the label is new.
    pub fn add(&mut self, label: &str) -> bool {
        let next = self.count();
        self.number(label) == next
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Each label once, in the order in which they first come.
pub fn distinct<'a>(labels: &[&'a str]) -> Vec<&'a str> {
    let mut seen = Numbering::default();
    let mut labels = labels.to_vec();
    labels.retain(|label| seen.add(label));
    labels
}

/// The first label that comes a second time.
pub fn repeated<'a>(labels: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = Numbering::default();
    labels.into_iter().find(|label| !seen.add(label))
}
