//! The endless trajectory of a chain for a seed.

use std::rc::Rc;

use rand::SeedableRng;

use super::{Cursor, Generator, Lottery, StepTable};
use crate::chain::Chain;
use crate::chain::structure::start_law;

/// Clones share their table, so they are cheap.
#[derive(Clone, Debug)]
pub struct Trajectory {
    table: Rc<StepTable>,
    cursor: Cursor,
    states: usize,
    order: usize,
    /// Symbols of the first context that are still to come, last one first.
    opening: Vec<u8>,
}

impl Trajectory {
    pub fn new(chain: &Chain, seed: u64) -> Self {
        let mut generator = Generator::seed_from_u64(seed);
        let first = Lottery::new(start_law(chain)).draw(&mut generator);
        let (states, order) = (chain.states(), chain.order());
        let digit = |place: usize| (first / states.pow(place as u32) % states) as u8;
        Self {
            table: Rc::new(StepTable::new(chain)),
            cursor: Cursor::new(first as u8, generator),
            states,
            order,
            opening: (0..order).map(digit).collect(),
        }
    }

    /// Fills `out` with the next symbols, counted from 0. The first call starts with X₁.
    pub fn fill(&mut self, out: &mut [u8]) {
        let (opening, steps) = out.split_at_mut(self.opening.len().min(out.len()));
        opening.fill_with(|| self.opening.pop().expect("no more than it holds"));
        self.cursor.fill(&self.table, steps);
        if self.order > 1 {
            for step in steps {
                *step %= self.states as u8;
            }
        }
    }
}
