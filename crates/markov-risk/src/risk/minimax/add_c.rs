//! An upper bound from add-c on its worst chain, with c chosen for the class and for n.

use super::class::{Class, MinimaxBound};
use super::independent::BEST_FIXED_C;
use super::search::WorstChainSearch;
use super::space::Space;
use super::starts;
use crate::Incremental;
use crate::chain::Start;
use crate::estimator::Estimator;

/// Up to this length the risk has many low peaks, and a chain is cheap to try.
const SHORT: u64 = 40;
const RANDOM_STARTS: usize = 150;

pub(super) struct AddCSearch {
    c: f64,
    search: WorstChainSearch,
}

impl AddCSearch {
    /// It is `None` for a class whose worst chains have not been studied.
    pub fn new(class: Class, n: u64) -> Option<Self> {
        let space = Space {
            states: class.states,
            assumed_gap: class.assumed_gap.filter(|_| class.order == 1),
            start: Start::Stationary,
        };
        // A step that the chain never takes costs c for each unit of ln n, and one that it takes a
        // few times costs more as c falls. So c falls slowly with the longest stay in a rare state.
        // The constants are fitted to the best c, around which the worst case is flat.
        let log_length = (n as f64).ln();
        let (c, points) = match (class.states, class.order) {
            (3, 1) => {
                let log_stay = space.assumed_gap.map_or(f64::INFINITY, |gap| -gap.ln());
                let c = 2.8 / (4.6 + log_length.max(2.7).min(log_stay));
                let mut points = starts::structured(space, n);
                if n <= SHORT {
                    points.extend(starts::random(space, n, RANDOM_STARTS));
                }
                (c, points)
            }
            (2, 2) if n > 2 => (5.0 / (5.3 + log_length), starts::binary_second_order(n)),
            _ => return None,
        };
        // With three decimals, a user can type the same estimator.
        let c = (1000.0 * c.min(BEST_FIXED_C)).round() / 1000.0;
        let search = WorstChainSearch::among(space, n, Estimator::AddC(c), points);
        Some(Self { c, search })
    }

    /// The upper bound, once the work is done.
    pub fn bound(&self) -> Option<MinimaxBound> {
        let worst = self.search.worst()?.clone();
        Some(MinimaxBound::of_add_c(
            worst.risk.nats(),
            self.c,
            worst.chain,
        ))
    }
}

impl Incremental for AddCSearch {
    fn advance(&mut self) {
        self.search.advance();
    }

    fn is_done(&self) -> bool {
        self.search.is_done()
    }
}
