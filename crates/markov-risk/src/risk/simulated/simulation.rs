//! The risk of several estimators, from the same paths.

use super::estimate::Estimate;
use super::run::{Run, StopReason};
use crate::Incremental;
use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::risk::Risk;

/// Runs until every standard error is within 1% of its mean, or until its work limit.
#[derive(Clone, Debug)]
pub struct Simulation {
    run: Run,
    estimates: Vec<Option<Estimate>>,
}

impl Simulation {
    /// Each estimator must apply to the chain.
    ///
    /// # Panics
    ///
    /// Unless n is from m + 1 to [`MAX_SIMULATED_LENGTH`](super::MAX_SIMULATED_LENGTH).
    pub fn new(chain: &Chain, n: u64, estimators: &[Estimator], seed: u64) -> Self {
        let estimate =
            |&estimator| Some(Estimate::new(chain, n, estimator)?.with_control(chain, n));
        Self {
            run: Run::new(chain, n, seed),
            estimates: estimators.iter().map(estimate).collect(),
        }
    }

    /// The independent paths completed.
    pub fn paths(&self) -> u64 {
        self.run.paths()
    }

    /// For each estimator; `None` until an interval can be trusted.
    pub fn risks(&self) -> Vec<Option<Risk>> {
        let risk = |estimate: &Option<Estimate>| match estimate {
            Some(estimate) => self
                .run
                .has_interval(estimate.estimator)
                .then(|| self.run.risk(estimate)),
            None => Some(Risk::Infinite),
        };
        self.estimates.iter().map(risk).collect()
    }

    /// `None` while the simulation runs.
    pub fn stop_reason(&self) -> Option<StopReason> {
        let mut finite = self.estimates.iter().flatten();
        finite.try_fold(StopReason::NothingToSimulate, |reason, estimate| {
            Some(reason.max(self.run.stop_reason(estimate)?))
        })
    }
}

impl Incremental for Simulation {
    fn advance(&mut self) {
        self.run.draw_paths(|path, chain| {
            let mean_loss = |estimator| path.estimate(|window| window.loss(estimator, chain));
            for estimate in self.estimates.iter_mut().flatten() {
                let control = match estimate.tally.has_control() {
                    true => mean_loss(Estimator::ADD_ONE),
                    false => 0.0,
                };
                let value = mean_loss(estimate.estimator);
                estimate.tally.add(value, control, path.weight);
            }
        });
        let risks = self.estimates.iter().flatten().map(Estimate::steered_nats);
        if self.run.starts_over(risks.fold(f64::INFINITY, f64::min)) {
            for estimate in self.estimates.iter_mut().flatten() {
                estimate.tally.clear();
            }
        }
    }

    fn is_done(&self) -> bool {
        self.stop_reason().is_some()
    }
}
