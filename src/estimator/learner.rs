//! Guesses along a path that grows one symbol at a time.

use std::ops::Range;

use super::running_cesaro::{Pace, RunningCesaro};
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
        Self::paced(states, order, estimators, Pace::Seldom)
    }

    /// The same, for a caller that asks for a [`chance`](Self::chance) at every step.
    pub fn for_every_step(states: usize, order: usize, estimators: &[Estimator]) -> Self {
        Self::paced(states, order, estimators, Pace::EveryStep)
    }

    fn paced(states: usize, order: usize, estimators: &[Estimator], pace: Pace) -> Self {
        Self {
            counts: TransitionCounts::new(states, order),
            first_context: 0,
            cesaro: estimators
                .contains(&Estimator::Cesaro)
                .then(|| RunningCesaro::new(states, states.pow(order as u32), pace)),
        }
    }

    #[inline]
    pub fn observe(&mut self, symbol: u8) {
        let (context, time) = (self.counts.context(), self.counts.transitions());
        self.counts.observe(symbol);
        match (time, &mut self.cesaro) {
            (None, _) => self.first_context = self.counts.context(),
            (Some(time), Some(cesaro)) => cesaro.record(context, time as u32, symbol),
            (Some(_), None) => {}
        }
    }

    /// Marks a break in the data. The next guess needs m more symbols.
    pub fn interrupt(&mut self) {
        self.counts.interrupt();
    }

    /// The guessed law of the next symbol, once m symbols have been seen.
    pub fn predict(&self, estimator: Estimator) -> Vec<f64> {
        estimator.guess(self)
    }

    /// One entry of [`predict`](Self::predict), which for Cesàro costs O(log n).
    pub fn chance(&self, estimator: Estimator, symbol: u8) -> f64 {
        let symbol = usize::from(symbol);
        if estimator != Estimator::Cesaro {
            return self.predict(estimator)[symbol];
        }
        let (sums, suffixes) = self.cesaro_sums(symbol..symbol + 1);
        sums[0] / suffixes
    }

    /// The sums of `symbols` over all suffixes, and the number of suffixes.
    fn cesaro_sums(&self, symbols: Range<usize>) -> (Vec<f64>, f64) {
        let cesaro = self.cesaro.as_ref().expect("the learner is for Cesàro");
        let time = self.counts.transitions().expect("the context is complete");
        let sums = cesaro.suffix_sums(self.counts.context(), time as u32, symbols);
        (sums, time as f64 + 1.0)
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        self.cesaro.as_ref().map_or(0, RunningCesaro::bytes)
    }
}

impl Evidence for Learner {
    fn counts(&self) -> &[u32] {
        self.counts.row(self.counts.context())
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
        self.cesaro_sums(0..self.counts().len()).0
    }
}
