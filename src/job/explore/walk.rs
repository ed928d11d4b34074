//! The trajectory on show, up to one step.

use markov_risk::Incremental;
use markov_risk::risk::simulated::MAX_SIMULATED_LENGTH;
use markov_risk::risk::walk::{Snapshot, Walk};
use serde::{Deserialize, Serialize};

use super::AtLength;
use crate::job::{Job, Urgency};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WalkRequest {
    pub at: AtLength,
    pub seed: u64,
    pub step: u64,
}

pub struct WalkJob {
    request: WalkRequest,
    walk: Option<Walk>,
}

impl Job for WalkJob {
    const URGENCY: Urgency = Urgency::Prompt;
    type Request = WalkRequest;
    type Output = Snapshot;

    fn start(request: WalkRequest, previous: Option<Self>) -> Self {
        let WalkRequest {
            at: AtLength { setup, n },
            seed,
            step,
        } = &request;
        let same_path =
            previous.filter(|job| job.request.at == request.at && job.request.seed == *seed);
        let mut walk = same_path.and_then(|job| job.walk).or_else(|| {
            let chain = setup.chain.at(*n).ok()?.chain;
            (*n <= MAX_SIMULATED_LENGTH)
                .then(|| Walk::new(&chain, *n, &setup.estimators(*n), *seed))
        });
        walk.iter_mut().for_each(|walk| walk.seek(*step));
        Self { request, walk }
    }

    fn output(&self) -> Option<Snapshot> {
        self.walk
            .as_ref()
            .filter(|walk| walk.is_done())
            .map(Walk::snapshot)
    }
}

impl Incremental for WalkJob {
    fn advance(&mut self) {
        self.walk.advance();
    }

    fn is_done(&self) -> bool {
        self.walk.is_done()
    }
}
