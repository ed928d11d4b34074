//! The risk of several estimators, from the same paths.

use super::entry::Entry;
use super::run::{Run, StopReason};
use crate::Incremental;
use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::risk::Risk;

/// Runs until every standard error is within 1% of its mean, or until its work limit.
#[derive(Clone, Debug)]
pub struct Simulation {
    run: Run,
    entries: Vec<Option<Entry>>,
}

impl Simulation {
    /// n runs from m + 1 to [`super::MAX_SIMULATED_LENGTH`], and each estimator must apply to the
    /// chain.
    pub fn new(chain: &Chain, n: u64, estimators: &[Estimator], seed: u64) -> Self {
        let entry = |&estimator| Some(Entry::new(chain, n, estimator)?.with_control(chain, n));
        Self {
            run: Run::new(chain, n, seed),
            entries: estimators.iter().map(entry).collect(),
        }
    }

    /// The independent paths completed.
    pub fn paths(&self) -> u64 {
        self.run.paths()
    }

    /// For each estimator; `None` until an interval can be trusted.
    pub fn risks(&self) -> Vec<Option<Risk>> {
        let risk = |entry: &Option<Entry>| match entry {
            Some(entry) => self
                .run
                .has_interval(entry.estimator)
                .then(|| self.run.risk(entry)),
            None => Some(Risk::Infinite),
        };
        self.entries.iter().map(risk).collect()
    }

    /// `None` while the simulation runs.
    pub fn stop_reason(&self) -> Option<StopReason> {
        let mut finite = self.entries.iter().flatten();
        finite.try_fold(StopReason::NothingToSimulate, |reason, entry| {
            Some(reason.max(self.run.stop_reason(entry)?))
        })
    }
}

impl Incremental for Simulation {
    fn advance(&mut self) {
        self.run.advance(&mut |path, chain| {
            let mean_loss = |estimator| path.estimate(|window| window.loss(estimator, chain));
            for entry in self.entries.iter_mut().flatten() {
                let control = match entry.tally.has_control() {
                    true => mean_loss(Estimator::ADD_ONE),
                    false => 0.0,
                };
                let value = mean_loss(entry.estimator);
                entry.tally.add(value, control, path.weight);
            }
        });
        let risks = self.entries.iter().flatten().map(Entry::steered_nats);
        if self.run.starts_over(risks.fold(f64::INFINITY, f64::min)) {
            for entry in self.entries.iter_mut().flatten() {
                entry.tally.clear();
            }
        }
    }

    fn is_done(&self) -> bool {
        self.stop_reason().is_some()
    }
}
