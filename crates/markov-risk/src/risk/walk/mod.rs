//! One trajectory, with the guesses and losses along it.

mod history;
mod position;
mod snapshot;

use self::position::{Position, Setting};
pub use self::snapshot::Snapshot;
use crate::Incremental;
use crate::chain::Chain;
use crate::chain::sampler::Trajectory;
use crate::estimator::Estimator;

/// A few milliseconds of work.
const STEPS_PER_ADVANCE: u64 = 1 << 17;
/// Seeking back replays from a bookmark. There are this many at most, within this much memory.
const MAX_BOOKMARKS: u64 = 64;
const BOOKMARK_BYTES: usize = 12 << 20;

/// The first n symbols of `Trajectory::new(chain, seed)`, shown up to a chosen step.
#[derive(Clone, Debug)]
pub struct Walk {
    setting: Setting,
    position: Position,
    target: u64,
    /// In rising order, from step m.
    bookmarks: Vec<Position>,
}

impl Walk {
    /// A walk that shows its first context. Each estimator must apply to the chain.
    pub fn new(chain: &Chain, n: u64, estimators: &[Estimator], seed: u64) -> Self {
        let setting = Setting {
            chain: chain.clone(),
            n,
            estimators: estimators.to_vec(),
        };
        let mut position = Position::new(&setting, Trajectory::new(chain, seed));
        let target = chain.order() as u64;
        position.run_to(target, &setting);
        Self {
            setting,
            bookmarks: vec![position.clone()],
            position,
            target,
        }
    }

    /// Asks to show `step` symbols, from m to n. [`Walk::advance`] does the work.
    pub fn seek(&mut self, step: u64) {
        self.target = step.clamp(self.setting.chain.order() as u64, self.setting.n);
        let usable = self.bookmarks.partition_point(|b| b.step() <= self.target);
        let bookmark = &self.bookmarks[usable - 1];
        if !(bookmark.step()..=self.target).contains(&self.position.step()) {
            self.position = bookmark.clone();
        }
    }

    /// The step reached so far.
    pub fn snapshot(&self) -> Snapshot {
        self.position.snapshot(&self.setting)
    }
}

impl Incremental for Walk {
    fn advance(&mut self) {
        let step = self.target.min(self.position.step() + STEPS_PER_ADVANCE);
        self.position.run_to(step, &self.setting);
        let spacing = STEPS_PER_ADVANCE.max(self.setting.n / MAX_BOOKMARKS);
        let is_due = self.bookmarks.iter().all(|b| b.step() + spacing <= step);
        let kept = self.bookmarks.iter().chain([&self.position]);
        if is_due && kept.map(Position::bytes).sum::<usize>() <= BOOKMARK_BYTES {
            self.bookmarks.push(self.position.clone());
        }
    }

    fn is_done(&self) -> bool {
        self.position.step() == self.target
    }
}
