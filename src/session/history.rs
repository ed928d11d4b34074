//! Undo and redo, one step for each drag or each spell of typing.

use std::collections::VecDeque;
use std::mem::replace;
use std::rc::Rc;

use itertools::Itertools;
use markov_risk::chain::Table;

use crate::scenario::{Edit, Scenario};

const MAX_STEPS: usize = 100;
/// The text of the steps' tables. The largest table has 3 MB, and most have a hundredth of that.
const MAX_TEXT_BYTES: usize = 12_000_000;

#[derive(Clone, Debug)]
pub struct History {
    past: VecDeque<Rc<Scenario>>,
    present: Rc<Scenario>,
    future: Vec<Rc<Scenario>>,
    /// The last edit of a gesture that has not ended.
    gesture: Option<Edit>,
    set_aside: Option<Rc<Scenario>>,
    /// The tables that the page has offered, which are not the user's work.
    visited: Vec<Rc<Table>>,
}

impl History {
    pub fn new(scenario: Scenario) -> Self {
        Self {
            past: VecDeque::new(),
            present: Rc::new(scenario),
            future: Vec::new(),
            gesture: None,
            set_aside: None,
            visited: Vec::new(),
        }
    }

    pub fn present(&self) -> &Rc<Scenario> {
        &self.present
    }

    pub fn apply(&mut self, edit: Edit) -> Result<(), String> {
        let next = self.present.edited(&edit)?;
        if next == *self.present {
            return Ok(());
        }
        if let Edit::Slide(_) = edit {
            // Turning the page is no step to undo.
            self.present = Rc::new(next);
            return Ok(());
        }
        if next.table != self.present.table {
            let is_own =
                self.present.gallery_key.is_none() && !self.visited.contains(&self.present.table);
            if let Edit::Visit(_) = edit {
                self.visited.push(next.table.clone());
            }
            self.set_aside = match edit.is_navigation() || next.gallery_key.is_some() {
                true => self
                    .set_aside()
                    .or(is_own.then_some(&self.present))
                    .cloned(),
                false => None,
            };
        }
        let before = replace(&mut self.present, Rc::new(next));
        if !self
            .gesture
            .as_ref()
            .is_some_and(|earlier| edit.continues(earlier))
        {
            self.past.push_back(before);
            while self.past.len() > MAX_STEPS || self.text_bytes() > MAX_TEXT_BYTES {
                self.past.pop_front();
            }
        }
        self.future.clear();
        self.gesture = Some(edit);
        Ok(())
    }

    fn text_bytes(&self) -> usize {
        // The last step is always kept.
        let tables = self.past.iter().rev().skip(1).map(|step| &step.table);
        let tables = tables.dedup_by(|a, b| Rc::ptr_eq(a, b));
        tables
            .flat_map(|table| table.cells.iter().flatten())
            .map(String::len)
            .sum()
    }

    /// The user's own chain, from when another takes its place until that one is edited.
    pub fn set_aside(&self) -> Option<&Rc<Scenario>> {
        let own = self.set_aside.as_ref();
        own.filter(|own| own.table != self.present.table)
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Takes back a gesture that was not meant, and leaves nothing to redo.
    pub fn cancel_gesture(&mut self) {
        self.undo();
        self.future.pop();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some(earlier) = self.past.pop_back() {
            let undone = self.return_to(earlier);
            self.future.push(undone);
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(later) = self.future.pop() {
            let before = self.return_to(later);
            self.past.push_back(before);
        }
    }

    /// Gives the scenario that `step` replaces. A deck stays at the slide that it has reached.
    fn return_to(&mut self, mut step: Rc<Scenario>) -> Rc<Scenario> {
        if step.presentation.deck == self.present.presentation.deck {
            Rc::make_mut(&mut step).presentation.slide = self.present.presentation.slide;
        }
        replace(&mut self.present, step)
    }
}
