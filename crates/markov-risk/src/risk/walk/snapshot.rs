//! What a walk shows of itself at one step.

use serde::{Deserialize, Serialize};

const MAX_STRIP_BINS: u64 = 600;

/// The walk after `step` symbols. Lists by estimator follow the order given to `Walk::new`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub step: u64,
    pub context: usize,
    /// The context one step earlier.
    pub previous: Option<usize>,
    /// The last 40 symbols or fewer.
    pub recent: Vec<u8>,
    /// Visits per state, in each bin reached of min(n, 600) equal bins over the whole length.
    pub strip: Vec<Vec<u32>>,
    pub truth: Vec<f64>,
    pub guesses: Vec<Vec<f64>>,
    /// In nats. The empirical rule's can be infinite.
    pub losses: Vec<f64>,
    /// Steps in rising order up to `step`, with the losses at each.
    pub history: Vec<(u64, Vec<f64>)>,
}

impl Snapshot {
    /// How many bins the strip of a whole trajectory has.
    pub fn bins(n: u64) -> usize {
        n.min(MAX_STRIP_BINS) as usize
    }
}
