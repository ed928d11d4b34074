//! An upper bound from add-c on its worst chain, with c chosen for the class and for n.

use super::class::{Class, MinimaxBound};
use super::independent::BEST_FIXED_C;
use super::search::WorstChainSearch;
use super::space::Space;
use super::starts;
use crate::Incremental;
use crate::chain::Start;
use crate::estimator::Estimator;

/// On paths this short the last state is often new, and a larger c can do better.
const SHORTEST_PATHS: u64 = 4;
const CAUTIOUS_C: f64 = 0.8;

/// How many starts are climbed from. The longer the path, the more a few peaks stand out.
fn climbs(n: u64) -> usize {
    match n {
        ..=8 => 20,
        9..=16 => 8,
        17..=2000 => 5,
        _ => 4,
    }
}

pub(super) struct AddCSearch {
    c: f64,
    search: WorstChainSearch,
}

impl AddCSearch {
    /// One search for each c that is worth trying, and none for a class whose worst chains have not
    /// been studied.
    pub fn all(class: Class, n: u64) -> Vec<Self> {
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
                // On a short path c ignores the gap, so that a wider class cannot come out easier.
                let log_stay = space
                    .assumed_gap
                    .map_or(f64::INFINITY, |gap| 0.6 - gap.ln());
                let log_stay = log_stay.max(5.8 - 0.9 * log_length);
                let c = 2.8 / (4.6 + log_length.max(2.7).min(log_stay));
                (c, starts::quick(space, n))
            }
            (2, 2) if n > 2 => (5.0 / (5.3 + log_length), starts::binary_second_order(n)),
            _ => return Vec::new(),
        };
        // With three decimals, a user can type the same estimator.
        let c = (1000.0 * c.min(BEST_FIXED_C)).round() / 1000.0;
        let search = |c| Self {
            c,
            search: WorstChainSearch::among(
                space,
                n,
                Estimator::AddC(c),
                points.clone(),
                climbs(n),
            ),
        };
        [c].into_iter()
            .chain((n <= SHORTEST_PATHS).then_some(CAUTIOUS_C))
            .map(search)
            .collect()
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
