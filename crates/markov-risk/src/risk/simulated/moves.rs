//! How often a path has made each move, and when it first did.

use crate::chain::sampler::{Generator, StepTable};

/// A step from one context to another.
pub(super) type Move = (u8, u8);

/// Both tables are square, by origin and destination.
#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    contexts: usize,
    counts: Box<[u32]>,
    /// The transitions up to and including the first such move; 0 if there is none.
    firsts: Box<[u32]>,
}

impl Moves {
    pub fn new(contexts: usize) -> Self {
        let zeros: Box<[u32]> = vec![0; contexts * contexts].into();
        Self {
            contexts,
            counts: zeros.clone(),
            firsts: zeros,
        }
    }

    fn cell(&self, (from, to): Move) -> usize {
        usize::from(from) * self.contexts + usize::from(to)
    }

    pub fn counts(&self) -> &[u32] {
        &self.counts
    }

    pub fn count(&self, step: Move) -> u32 {
        self.counts[self.cell(step)]
    }

    pub fn first_time(&self, step: Move) -> Option<u32> {
        Some(self.firsts[self.cell(step)]).filter(|&time| time > 0)
    }

    /// Notes a stretch that follows `earlier` transitions.
    pub fn note(&mut self, path: &[u8], earlier: u32) {
        for (time, pair) in (earlier + 1..).zip(path.windows(2)) {
            let cell = self.cell((pair[0], pair[1]));
            if self.counts[cell] == 0 {
                self.firsts[cell] = time;
            }
            self.counts[cell] += 1;
        }
    }

    /// Notes a stretch without writing it out, and returns its last context. If a move is new, its
    /// time is needed, so nothing is noted.
    pub fn note_unwritten(
        &mut self,
        table: &StepTable,
        context: u8,
        generator: &mut Generator,
        steps: usize,
    ) -> Option<u8> {
        let mut counts = self.counts.clone();
        let last = table.count(context, generator, steps, &mut counts);
        let is_new = |cell: usize| counts[cell] > 0 && self.counts[cell] == 0;
        if (0..counts.len()).any(is_new) {
            return None;
        }
        self.counts = counts;
        Some(last)
    }
}
