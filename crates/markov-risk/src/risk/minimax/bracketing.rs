//! The best lower and upper bound on the minimax risk of a class, narrowing as the work goes on.

use std::collections::VecDeque;

use super::add_c::AddCSearch;
use super::bounds::{add_half_cesaro_bound, uniform_guess_bound};
use super::class::{Class, MinimaxBound};
use super::independent::{independent_lower_bound, independent_upper_bound};
use super::priors::{
    FinitePrior, HiddenBlock, MixingPrior, Prior, Sampling, StickyPrior, mixing_bound,
    reversible_mixing_bound,
};
use crate::Incremental;
use crate::chain::{MAX_CONTEXTS, MAX_LENGTH, MAX_STATES};
use crate::risk::Risk;

/// Chains that mix are drawn on at most this many states, since a draw costs k³.
const MAX_MIXING_STATES: usize = 16;
/// From this many transitions for each entry on, the bound in closed form or a sticky state does
/// about as well as those draws.
const MIXING_DRAWN_BELOW: u64 = 15_000;
/// Below this length, chains that mix give a larger bound than a `StickyPrior`.
const STICKY_FROM: u64 = 15_000;

/// Tries each prior and each estimator that suits a class, and keeps the best bound on each side.
///
/// A bound is given only when the work on it is done, so it holds at every moment. A larger class
/// is never easier (Lemma 19), so a class also takes the lower bounds of those that it contains.
pub struct Bracketing {
    lower: Option<MinimaxBound>,
    upper: Option<MinimaxBound>,
    /// The first is under way.
    tasks: VecDeque<Task>,
}

enum Task {
    /// A bound that is found in one piece.
    Direct(Box<dyn Fn() -> Option<MinimaxBound>>),
    Sampling(Sampling),
    Search(Box<AddCSearch>),
}

impl Task {
    fn direct(find: impl Fn() -> Option<MinimaxBound> + 'static) -> Self {
        Self::Direct(Box::new(find))
    }

    fn sampling(prior: impl Prior + 'static) -> Self {
        Self::Sampling(Sampling::new(prior))
    }
}

impl Bracketing {
    /// The bounds in closed form are known at once. There are never any if n is not from 2 to 10¹⁵,
    /// the class is past the limits of a `Chain`, or the assumed gap is not from 0 to 1.
    pub fn new(class: Class, n: u64) -> Self {
        let mut bracketing = Self {
            lower: None,
            upper: None,
            tasks: VecDeque::new(),
        };
        if is_within_limits(class, n) {
            bracketing.offer(uniform_guess_bound(class.states));
            if n > class.order as u64 {
                bracketing.offer(add_half_cesaro_bound(class, n));
            }
            bracketing.offer(independent_lower_bound(class.states, n));
            if class.order > 0 && class.assumed_gap.is_none() {
                bracketing.offer(mixing_bound(class.states, n));
            }
            bracketing.tasks = tasks(class, n);
        }
        bracketing
    }

    /// The largest lower bound so far, as `Risk::AtLeast`.
    pub fn lower(&self) -> Option<&MinimaxBound> {
        self.lower.as_ref()
    }

    /// The smallest upper bound so far, as `Risk::AtMost` or `Risk::WorstFound`.
    pub fn upper(&self) -> Option<&MinimaxBound> {
        self.upper.as_ref()
    }

    fn offer(&mut self, bound: MinimaxBound) {
        let (best, sign) = match bound.risk {
            Risk::AtLeast(_) => (&mut self.lower, 1.0),
            _ => (&mut self.upper, -1.0),
        };
        let is_better = |old: &MinimaxBound| sign * (bound.risk.nats() - old.risk.nats()) > 0.0;
        if best.as_ref().is_none_or(is_better) {
            *best = Some(bound);
        }
    }
}

impl Incremental for Bracketing {
    fn advance(&mut self) {
        let bound = match self.tasks.front_mut() {
            None => return,
            Some(Task::Direct(find)) => find(),
            Some(Task::Sampling(sampling)) if sampling.is_done() => Some(sampling.bound()),
            Some(Task::Sampling(sampling)) => return sampling.advance(),
            Some(Task::Search(search)) if search.is_done() => search.bound(),
            Some(Task::Search(search)) => return search.advance(),
        };
        self.tasks.pop_front();
        if let Some(bound) = bound {
            self.offer(bound);
        }
    }

    fn is_done(&self) -> bool {
        self.tasks.is_empty()
    }
}

fn is_within_limits(class: Class, n: u64) -> bool {
    let order = u32::try_from(class.order).ok();
    let contexts = order.and_then(|order| class.states.checked_pow(order));
    (2..=MAX_STATES).contains(&class.states)
        && contexts.is_some_and(|contexts| contexts <= MAX_CONTEXTS)
        && class
            .assumed_gap
            .is_none_or(|gap| (0.0..=1.0).contains(&gap))
        && (2..=MAX_LENGTH).contains(&n)
}

/// The work for a class. Each prior is left out where another is known to be better.
fn tasks(class: Class, n: u64) -> VecDeque<Task> {
    let Class { states, order, .. } = class;
    let mut tasks = VecDeque::new();
    match class.assumed_gap {
        _ if order == 0 => tasks.push_back(Task::direct(move || {
            Some(independent_upper_bound(states, n))
        })),
        Some(_) if states == 2 => {}
        Some(gap) => {
            tasks.push_back(Task::direct(move || reversible_mixing_bound(n, gap)));
            tasks.extend(HiddenBlock::new(3, n, Some(gap)).map(Task::sampling));
            tasks.extend(FinitePrior::new(n, gap).map(Task::sampling));
        }
        None => {
            let order = if states == 2 { order.min(2) } else { 1 };
            let sticky = match (states, order) {
                (2, 1) => None,
                (2 | 3, _) if n < STICKY_FROM => None,
                (2, _) => Some(Task::sampling(StickyPrior::binary_second_order(n))),
                (3, _) => Some(Task::sampling(StickyPrior::three_states(n))),
                _ => HiddenBlock::new(states, n, None).map(Task::sampling),
            };
            tasks.extend(sticky);
            if n < MIXING_DRAWN_BELOW * states.pow(order as u32 + 1) as u64 {
                // From a stationary start a longer path is never harder, which covers n ≤ order.
                let length = n.max(order as u64 + 1);
                let prior = MixingPrior::new(states.min(MAX_MIXING_STATES), order, length);
                tasks.push_back(Task::sampling(prior));
            }
        }
    }
    tasks.extend(
        AddCSearch::all(class, n)
            .into_iter()
            .map(|search| Task::Search(Box::new(search))),
    );
    tasks
}
