//! A place in a trajectory. It is small, so a clone serves as a bookmark.

use std::ops::Range;

use super::table::ROUND_BYTES;
use super::{Generator, StepTable};

#[derive(Clone, Debug)]
pub struct Cursor {
    generator: Generator,
    /// The context after the spare steps.
    context: u8,
    /// Steps of the last round that are not handed out yet. Keeping them makes the trajectory
    /// independent of how it is cut into pieces.
    spare: [u8; ROUND_BYTES],
    unread: Range<usize>,
}

impl Cursor {
    pub fn new(context: u8, generator: Generator) -> Self {
        Self {
            generator,
            context,
            spare: [0; ROUND_BYTES],
            unread: 0..0,
        }
    }

    /// Goes on from `context`, with fresh random numbers.
    pub fn restart_at(&mut self, context: u8) {
        self.context = context;
        self.unread = 0..0;
    }

    /// Fills `out` with the next contexts.
    pub fn fill(&mut self, table: &StepTable, out: &mut [u8]) {
        match table.steps_per_word() {
            1 => self.fill_by::<true>(table, out),
            _ => self.fill_by::<false>(table, out),
        }
    }

    fn fill_by<const ONE_STEP: bool>(&mut self, table: &StepTable, out: &mut [u8]) {
        let mut done = self.hand_out(out);
        let (mut generator, mut context) = (self.generator.clone(), self.context);
        while let Some(room) = out[done..].first_chunk_mut() {
            context = table.round::<ONE_STEP>(context, &mut generator, room);
            done += table.steps_per_round();
        }
        (self.generator, self.context) = (generator, context);
        while done < out.len() {
            self.context =
                table.round::<ONE_STEP>(self.context, &mut self.generator, &mut self.spare);
            self.unread = 0..table.steps_per_round();
            done += self.hand_out(&mut out[done..]);
        }
    }

    fn hand_out(&mut self, out: &mut [u8]) -> usize {
        let count = self.unread.len().min(out.len());
        out[..count].copy_from_slice(&self.spare[self.unread.start..][..count]);
        self.unread.start += count;
        count
    }
}
