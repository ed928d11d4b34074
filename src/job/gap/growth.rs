//! The lower bound and the proved upper bound against the number of states, at one n.

use markov_risk::Incremental;
use markov_risk::risk::Risk;
use markov_risk::risk::minimax::{PairRates, odd_lower_bound, proved_upper_bound};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Urgency};

/// Odd, about evenly spaced on a logarithmic axis, and small enough to open in Explore.
const SIZES: [usize; 12] = [3, 5, 7, 9, 13, 17, 23, 33, 45, 65, 91, 127];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GrowthPoint {
    pub states: usize,
    pub lower_bound: Option<Risk>,
    pub upper_bound: Risk,
}

pub struct GrowthJob {
    n: u64,
    points: Vec<GrowthPoint>,
}

impl Job for GrowthJob {
    const URGENCY: Urgency = Urgency::Curve;
    /// n
    type Request = u64;
    type Output = Vec<GrowthPoint>;

    fn start(n: u64, _: Option<Self>) -> Self {
        Self {
            n,
            points: Vec::new(),
        }
    }

    fn output(&self) -> Option<Self::Output> {
        (self.points.len() == SIZES.len()).then(|| self.points.clone())
    }
}

impl Incremental for GrowthJob {
    fn advance(&mut self) {
        // The rates of (44).
        let rate = (self.n as f64).recip();
        let rates = PairRates {
            enter: rate,
            leave: rate,
        };
        let next = SIZES.get(self.points.len()).map(|&states| GrowthPoint {
            states,
            lower_bound: odd_lower_bound(states, self.n, rates),
            upper_bound: proved_upper_bound(states, 1, self.n),
        });
        self.points.extend(next);
    }

    fn is_done(&self) -> bool {
        self.points.len() == SIZES.len()
    }
}
