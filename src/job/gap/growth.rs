//! The floor and the proved ceiling against the number of states, at one n.

use serde::{Deserialize, Serialize};

use crate::job::{Job, Urgency};
use crate::risk::Risk;
use crate::risk::minimax::{PairRates, odd_floor, proved_ceiling};

/// Odd, about evenly spaced on a logarithmic axis, and small enough to open in Explore.
const SIZES: [usize; 12] = [3, 5, 7, 9, 13, 17, 23, 33, 45, 65, 91, 127];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GrowthPoint {
    pub states: usize,
    pub floor: Option<Risk>,
    pub ceiling: Risk,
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

    fn advance(&mut self) -> bool {
        // The rates of (44).
        let rate = (self.n as f64).recip();
        let rates = PairRates {
            enter: rate,
            leave: rate,
        };
        let next = SIZES.get(self.points.len()).map(|&states| GrowthPoint {
            states,
            floor: odd_floor(states, self.n, rates),
            ceiling: proved_ceiling(states, 1, self.n),
        });
        self.points.extend(next);
        self.points.len() < SIZES.len()
    }

    fn output(&self) -> Option<Self::Output> {
        (self.points.len() == SIZES.len()).then(|| self.points.clone())
    }
}
