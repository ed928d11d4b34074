//! One estimator's part in a run.

use super::tally::Tally;
use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::risk::Risk;
use crate::risk::exact::{self, ExactRisks};

/// Up to here add-one's exact risk costs less time than it saves.
const MAX_CONTEXTS_FOR_CONTROL: usize = 16;

/// The running estimate of one estimator's risk, which is finite.
#[derive(Clone, Debug)]
pub(super) struct Estimate {
    pub estimator: Estimator,
    pub tally: Tally,
    /// The loss allowed for while no path has shown any: ln k, or 0 if the risk is proved to be 0.
    unseen_nats: f64,
}

impl Estimate {
    /// `None` if the risk is infinite. No sample can show that, so the chain's structure decides.
    pub fn new(chain: &Chain, n: u64, estimator: Estimator) -> Option<Self> {
        let proved = (estimator == Estimator::Empirical)
            .then(|| ExactRisks::new(chain, n, &[estimator]).risks()[0]);
        let unseen_nats = match proved.flatten() {
            Some(Risk::Infinite) => return None,
            Some(Risk::Exact(0.0)) => 0.0,
            _ => (chain.states() as f64).ln(),
        };
        Some(Self {
            estimator,
            tally: Tally::default(),
            unseen_nats,
        })
    }

    /// Gives Cesàro add-one as its control. The others stay independent checks of the exact method.
    pub fn with_control(mut self, chain: &Chain, n: u64) -> Self {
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
