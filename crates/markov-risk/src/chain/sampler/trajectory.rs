//! The endless trajectory of a chain for a seed.

use std::rc::Rc;

use rand::SeedableRng;

use super::categorical::{Categorical, Generator};
use super::table::StepTable;
use crate::chain::Chain;
use crate::chain::structure::start_distribution;

/// Clones share their table, so they are cheap.
#[derive(Clone, Debug)]
pub struct Trajectory {
    table: Rc<StepTable>,
    generator: Generator,
    states: u8,
    order: usize,
    /// Drawn but not yet handed out: the first context's symbols, or the rest of a round. Keeping
    /// them makes the trajectory independent of how it is cut into pieces.
    spare: Vec<u8>,
    /// The context after the spare steps.
    context: u8,
}

impl Trajectory {
    pub fn new(chain: &Chain, seed: u64) -> Self {
        let mut generator = Generator::seed_from_u64(seed);
        let first = Categorical::new(start_distribution(chain)).draw(&mut generator);
        let (states, order) = (chain.states(), chain.order());
        let digit = |place: usize| (first / states.pow(place as u32) % states) as u8;
        Self {
            table: Rc::new(StepTable::new(chain)),
            generator,
            states: states as u8,
            order,
            spare: (0..order).rev().map(digit).collect(),
            context: first as u8,
        }
    }

    /// Fills `out` with the next symbols, counted from 0. The first call starts with X₁.
    pub fn fill(&mut self, out: &mut [u8]) {
        let (rest, round) = (self.hand_out(out), self.table.steps_per_round());
        let (whole_rounds, rest) = rest.split_at_mut(rest.len() - rest.len() % round);
        self.draw(whole_rounds);
        if !rest.is_empty() {
            let mut spare = vec![0; round];
            self.draw(&mut spare);
            self.spare = spare;
            self.hand_out(rest);
        }
    }

    /// Returns the part of `out` that the spare symbols do not fill.
    fn hand_out<'a>(&mut self, out: &'a mut [u8]) -> &'a mut [u8] {
        let (filled, rest) = out.split_at_mut(self.spare.len().min(out.len()));
        filled.copy_from_slice(self.spare.drain(..filled.len()).as_slice());
        rest
    }

    fn draw(&mut self, out: &mut [u8]) {
        self.table.fill(self.context, &mut self.generator, out);
        self.context = out.last().copied().unwrap_or(self.context);
        if self.order > 1 {
            for step in out {
                *step %= self.states;
            }
        }
    }
}
