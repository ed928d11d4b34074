//! The letters of a scenario's table.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use markov_risk::chain::Table;

use super::Scenario;

thread_local! {
    /// Each move of a slider asks several times, and finding the letters reads the whole table.
    static LAST_READ: RefCell<(Weak<Table>, Vec<char>)> = RefCell::default();
}

impl Scenario {
    /// The letters of the table, in order of first use, with their values.
    pub fn sliders(&self) -> Vec<(char, f64)> {
        LAST_READ.with_borrow_mut(|(table, letters)| {
            if table.as_ptr() != Rc::as_ptr(&self.table) {
                (*table, *letters) = (Rc::downgrade(&self.table), self.table.letters());
            }
            letters
                .iter()
                .map(|&letter| (letter, self.letter(letter)))
                .collect()
        })
    }
}
