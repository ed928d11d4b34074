//! The risk of several estimators, from the same paths.

use super::run::Run;
use super::tally::Tally;
use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::risk::Risk;
use crate::risk::exact::{self, ExactRisks};

/// Up to here add-one's exact risk costs less time than it saves.
const MAX_CONTEXTS_FOR_CONTROL: usize = 16;

/// An estimator whose risk is finite.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub estimator: Estimator,
    pub tally: Tally,
    /// What a path might lose although none has: a blind guess's most, unless the risk is proved 0.
    pub unseen_nats: f64,
}

impl Entry {
    /// `None` if the risk is infinite. No sample can show that, so the chain's structure decides.
    pub fn new(chain: &Chain, n: u64, estimator: Estimator) -> Option<Self> {
        let proved = (estimator == Estimator::Empirical)
            .then(|| ExactRisks::new(chain, n, &[estimator]).risks()[0]);
        let unseen_nats = match proved.flatten() {
            Some(Risk::Infinite) => return None,
            Some(Risk::Exact(0.0)) => 0.0,
            _ => libm::log(chain.states() as f64),
        };
        Some(Self {
            estimator,
            tally: Tally::default(),
            unseen_nats,
        })
    }

    /// Gives Cesàro add-one as its control. The others stay independent checks of the exact method.
    fn with_control(mut self, chain: &Chain, n: u64) -> Self {
        if self.estimator == Estimator::Cesaro && chain.contexts() <= MAX_CONTEXTS_FOR_CONTROL {
            self.tally = Tally::new(exact::risk(chain, n, Estimator::ADD_ONE).map(Risk::nats));
        }
        self
    }

    pub fn risk(&self) -> Risk {
        self.tally.risk(self.unseen_nats)
    }

    /// The risk that steering has to serve. One that is proved 0 asks for none.
    pub fn steered_nats(&self) -> f64 {
        match self.unseen_nats > 0.0 {
            true => self.risk().nats(),
            false => f64::INFINITY,
        }
    }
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
        let entry = |&estimator| Some(Entry::new(chain, n, estimator)?.with_control(chain, n));
        Self {
            run: Run::new(chain, n, seed),
            entries: estimators.iter().map(entry).collect(),
        }
    }

    pub fn advance(&mut self) {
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

    pub fn is_done(&self) -> bool {
        let is_precise = self.entries.iter().flatten().all(|e| e.tally.is_precise());
        self.entries.iter().all(Option::is_none) || self.run.is_done(is_precise)
    }

    /// The independent paths completed.
    pub fn paths(&self) -> u64 {
        self.run.paths()
    }

    /// For each estimator; `None` until an interval can be trusted.
    pub fn risks(&self) -> Vec<Option<Risk>> {
        let risk = |entry: &Option<Entry>| match entry {
            Some(entry) => self.run.has_interval().then(|| entry.risk()),
            None => Some(Risk::Infinite),
        };
        self.entries.iter().map(risk).collect()
    }
}
