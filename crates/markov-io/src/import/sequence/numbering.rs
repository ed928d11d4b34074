//! Numbers for labels.

use std::collections::HashMap;

/// Numbers labels from 0, in the order in which they first come.
#[derive(Default)]
pub struct Numbering(HashMap<Box<str>, usize>);

impl Numbering {
    /// The label's number, which is the next one if the label is new.
    pub fn number(&mut self, label: &str) -> usize {
        self.0.get(label).copied().unwrap_or_else(|| {
            let next = self.count();
            self.0.insert(label.into(), next);
            next
        })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
