//! Reading one window off the tape, backwards.

use std::ops::Range;

use super::tape::Tape;
use crate::chain::Chain;
use crate::estimator::{Estimator, Evidence, Lookback, kl_loss};

/// A chunk is skimmed once the window has this many times its steps and its visits. Skimming moves
/// a mean loss by about (chunk / n) / (24 · this), which on a long tape is 10⁻⁵ of it or less.
const LEAD_TO_SKIM: u32 = 32;

/// A trajectory of length n. For any f, Σ weight·f(window) over a path's windows, times the
/// path's weight, has mean E f.
#[derive(Clone, Debug)]
pub(super) struct Window {
    pub weight: f64,
    pub evidence: Lookback,
}

impl Window {
    pub fn loss(&self, estimator: Estimator, chain: &Chain) -> f64 {
        let truth = chain.row(self.evidence.last_context());
        kl_loss(truth, &estimator.guess(&self.evidence))
    }
}

/// A window that is partly read.
#[derive(Clone, Debug)]
pub(super) struct WindowReader {
    pub window: Window,
    /// The positions on the tape that are still to be read: after the cut, and before it.
    pub after_cut: Range<u32>,
    pub before_cut: Range<u32>,
}

impl WindowReader {
    /// The positions that come next. They are none once the window is read.
    fn ahead(&mut self) -> &mut Range<u32> {
        match self.after_cut.is_empty() {
            false => &mut self.after_cut,
            true => &mut self.before_cut,
        }
    }

    /// The position below which the tape is still to be read.
    pub fn unread_end(&self) -> u32 {
        match self.after_cut.is_empty() {
            false => self.after_cut.end,
            true => self.before_cut.end,
        }
    }

    /// Reads up to a chunk, and returns the steps that it had to look at.
    pub fn read_chunk(&mut self, tape: &mut Tape, chain: &Chain) -> usize {
        let is_after_cut = !self.after_cut.is_empty();
        let stretch = tape.last_stretch(self.ahead().clone());
        self.ahead().end = stretch.start;

        let evidence = &mut self.window.evidence;
        let (context, steps) = (evidence.last_context(), stretch.len() as u32);
        let first_successor = chain.next_context(context, 0);
        let successors = first_successor..first_successor + chain.states();
        let is_slight = |counts: &Vec<u32>| {
            let visits: u32 = counts.iter().sum();
            let is_far = u64::from(LEAD_TO_SKIM * steps) <= evidence.length();
            visits == 0 || (is_far && LEAD_TO_SKIM * visits <= evidence.visits())
        };
        let counts = (tape.moves_in(stretch.clone(), context, successors)).filter(is_slight);
        match &counts {
            Some(counts) => evidence.skim(steps, counts),
            None => evidence.read(tape.contexts_in(stretch)),
        }
        // The window was picked in proportion to this sum, over its suffixes after the cut.
        if is_after_cut && self.after_cut.is_empty() {
            self.window.weight /= evidence.unseen_sum();
        }
        counts.map_or(steps as usize, |_| 0)
    }
}
