//! Undo and redo, one step for each drag or each spell of typing.

use std::collections::VecDeque;
use std::mem::replace;
use std::rc::Rc;

use super::{Edit, Scenario};

/// A step can hold a table of 128 × 128 cells, about 1 MB.
const MAX_STEPS: usize = 100;

#[derive(Clone, Debug)]
pub struct History {
    past: VecDeque<Rc<Scenario>>,
    present: Rc<Scenario>,
    future: Vec<Rc<Scenario>>,
    /// The last edit of a gesture that has not ended.
    gesture: Option<Edit>,
}

impl History {
    pub fn new(scenario: Scenario) -> Self {
        Self {
            past: VecDeque::new(),
            present: Rc::new(scenario),
            future: Vec::new(),
            gesture: None,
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
        let before = replace(&mut self.present, Rc::new(next));
        if !self
            .gesture
            .as_ref()
            .is_some_and(|earlier| edit.continues(earlier))
        {
            if self.past.len() == MAX_STEPS {
                self.past.pop_front();
            }
            self.past.push_back(before);
        }
        self.future.clear();
        self.gesture = Some(edit);
        Ok(())
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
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
            self.future.push(replace(&mut self.present, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(later) = self.future.pop() {
            self.past.push_back(replace(&mut self.present, later));
        }
    }
}
