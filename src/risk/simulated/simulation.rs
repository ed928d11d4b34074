//! The risk of several estimators, from the same paths.

use super::run::Run;
use super::tally::Tally;
use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::risk::Risk;
use crate::risk::exact::{self, ExactRisks};

/// Up to here add-one's exact risk costs less time than it saves.
const MAX_CONTEXTS_FOR_CONTROL: usize = 16;

#[derive(Clone, Debug)]
struct Entry {
    estimator: Estimator,
    /// Add-one's exact risk, for Cesàro. The others stay independent checks of the exact method.
    control_mean: Option<f64>,
    tally: Tally,
}

impl Entry {
    /// `None` if the risk is infinite.
    fn new(chain: &Chain, n: u64, estimator: Estimator) -> Option<Self> {
        let has_control =
            estimator == Estimator::Cesaro && chain.contexts() <= MAX_CONTEXTS_FOR_CONTROL;
        let control = has_control.then(|| exact::risk(chain, n, Estimator::ADD_ONE));
        (!is_infinite(chain, n, estimator)).then(|| Self {
            estimator,
            control_mean: control.flatten().map(Risk::nats),
            tally: Tally::default(),
        })
    }

    fn estimate(&self) -> (f64, f64) {
        self.tally.estimate(self.control_mean)
    }
}

/// No sample mean can show an infinite risk, so the chain's structure decides.
pub(super) fn is_infinite(chain: &Chain, n: u64, estimator: Estimator) -> bool {
    estimator == Estimator::Empirical
        && ExactRisks::new(chain, n, &[estimator]).risks() == [Some(Risk::Infinite)]
}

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
        let entry = |&estimator| Entry::new(chain, n, estimator);
        Self {
            run: Run::new(chain, n, seed),
            entries: estimators.iter().map(entry).collect(),
        }
    }

    pub fn advance(&mut self) {
        self.run.advance(|path, chain| {
            let mean_loss = |estimator| path.estimate(|window| window.loss(estimator, chain));
            for entry in self.entries.iter_mut().flatten() {
                let control = (entry.control_mean).map_or(0.0, |_| mean_loss(Estimator::ADD_ONE));
                let value = mean_loss(entry.estimator);
                entry.tally.add(value, control, path.weight);
            }
        });
    }

    pub fn is_done(&self) -> bool {
        self.entries.iter().all(Option::is_none)
            || (self.run).is_done(self.entries.iter().flatten().map(Entry::estimate))
    }

    /// The independent paths completed.
    pub fn paths(&self) -> u64 {
        self.run.paths()
    }

    /// For each estimator; `None` until an interval can be trusted.
    pub fn risks(&self) -> Vec<Option<Risk>> {
        let risk = |entry: &Option<Entry>| match entry {
            Some(entry) => self.run.has_interval().then(|| simulated(entry.estimate())),
            None => Some(Risk::Infinite),
        };
        self.entries.iter().map(risk).collect()
    }
}

pub(super) fn simulated((mean, standard_error): (f64, f64)) -> Risk {
    Risk::Simulated {
        mean,
        standard_error,
    }
}
