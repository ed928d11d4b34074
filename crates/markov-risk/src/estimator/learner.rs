//! Guesses along a path that grows one symbol at a time.

use super::running_cesaro::RunningCesaro;
use super::{Estimator, Evidence, TransitionCounts};

/// A summary of a growing path of fewer than 2³² symbols. A symbol costs O(1) and a guess
/// O(k log n), Cesàro's too.
#[derive(Clone, Debug)]
pub struct Learner {
    counts: TransitionCounts,
    first_context: usize,
    cesaro: Option<RunningCesaro>,
}

impl Learner {
    /// A learner that can answer for each of `estimators`.
    pub fn new(states: usize, order: usize, estimators: &[Estimator]) -> Self {
        Self {
            counts: TransitionCounts::new(states, order),
            first_context: 0,
            cesaro: estimators
                .contains(&Estimator::Cesaro)
                .then(|| RunningCesaro::new(states, states.pow(order as u32))),
        }
    }

    #[inline]
    pub fn observe(&mut self, symbol: u8) {
        let (context, time) = (self.counts.context(), self.counts.transitions());
        self.counts.observe(symbol);
        match (time, &mut self.cesaro) {
            (None, _) => self.first_context = self.counts.context(),
            (Some(time), Some(cesaro)) => cesaro.record(context, time, symbol),
            (Some(_), None) => {}
        }
    }

    /// Marks a break in the data. The next guess needs m more symbols.
    pub fn interrupt(&mut self) {
        self.counts.interrupt();
    }

    /// The guessed distribution of the next symbol, once m symbols have been seen.
    pub fn predict(&self, estimator: Estimator) -> Vec<f64> {
        estimator.guess(self)
    }

    /// The transitions counted, or `None` while the context is incomplete.
    pub fn transitions(&self) -> Option<u32> {
        self.counts.transitions()
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        self.cesaro.as_ref().map_or(0, RunningCesaro::bytes)
    }
}

impl Evidence for Learner {
    #[inline]
    fn counts(&self) -> &[u32] {
        self.counts.row(self.counts.context())
    }

    fn visits(&self) -> u32 {
        self.counts.visits()
    }

    fn length(&self) -> u64 {
        self.counts.length()
    }

    fn first_context(&self) -> usize {
        self.first_context
    }

    fn last_context(&self) -> usize {
        self.counts.context()
    }

    fn suffix_sums(&self) -> Vec<f64> {
        let cesaro = self.cesaro.as_ref().expect("the learner is for Cesàro");
        let time = self.transitions().expect("the context is complete");
        cesaro.suffix_sums(self.counts.context(), time)
    }
}
