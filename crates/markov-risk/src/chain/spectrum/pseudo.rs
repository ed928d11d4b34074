//! Paulin's pseudo spectral gap, max over r ≥ 1 of γ((P*)ʳPʳ)/r, as in section 5.3.3 of the paper.
//!
//! The best r can be in the millions. So the search tries each small r, then doubles r until no
//! larger one can do better, then closes in on the best.

use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;
use serde::{Deserialize, Serialize};

use super::block::Block;
use super::gaps::Spectrum;
use super::reduction::eigenvalues_of_class;
use crate::Incremental;
use crate::chain::Chain;
use crate::chain::structure::{Classes, stationary_distribution, transition_matrix};
use crate::math::SquareMatrix;

/// Every r up to this is tried: twice the highest order, below which the gap can be 0.
const DENSE_STEPS: u64 = 16;
/// A gain smaller than this, relatively, is not searched for.
const TOLERANCE: f64 = 1e-8;
/// Near a smooth peak, placing r to one part in this many places the value within the tolerance.
const STEPS_RESOLUTION: u64 = 10_000;
/// With fewer trusted digits, γ* is of no use to the search.
const USABLE_DIGITS: u8 = 2;

/// The pseudo spectral gap of the closed class. Transient contexts have no part in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PseudoGap {
    /// γ((P*)ʳPʳ)/r
    pub value: f64,
    /// The best r found.
    pub steps: u64,
}

/// Finds the pseudo spectral gap of the stationary chain, one value of r at a time.
#[derive(Clone, Debug)]
pub struct PseudoGapSearch {
    /// The closed class, and π on it.
    block: Block,
    distribution: Vec<f64>,
    /// At least γ*.
    gap_upper_bound: f64,
    /// `None` once the search has failed.
    tried: Option<Vec<PseudoGap>>,
    /// The largest r tried, and Pʳ.
    farthest: (u64, Block),
    next_steps: Option<u64>,
}

impl PseudoGapSearch {
    /// A search that has tried no r yet, unless the answer follows from γ*.
    pub fn new(chain: &Chain) -> Self {
        let (classes, spectrum, distribution) = (
            Classes::of(chain),
            Spectrum::of(chain),
            stationary_distribution(chain),
        );
        let class = classes
            .closed()
            .next()
            .expect("a finite chain has a closed class");
        let block = Block::of(&transition_matrix(chain), &class.members);
        let distribution = class
            .members
            .iter()
            .map(|&context| distribution[context])
            .collect_vec();
        let gap = spectrum.absolute_gap;
        // Transient contexts can lower the spectrum's gap, but have no part in this one.
        let is_known = classes.is_irreducible() && spectrum.digits >= USABLE_DIGITS;
        let at_once = |value| (Some(vec![PseudoGap { value, steps: 1 }]), None);
        let (tried, next_steps) = if !classes.mixes() {
            at_once(0.0)
        } else if class.is_reversible && is_known {
            at_once(gap * (2.0 - gap))
        } else if distribution
            .iter()
            .all(|probability| probability.is_normal())
        {
            (Some(Vec::new()), Some(1))
        } else {
            (None, None)
        };
        let margin = 1.0 + 10f64.powi(1 - i32::from(spectrum.digits));
        let gap_upper_bound = if is_known {
            (gap * margin).min(1.0)
        } else {
            1.0
        };
        Self {
            farthest: (1, block.clone()),
            block,
            distribution,
            gap_upper_bound,
            tried,
            next_steps,
        }
    }

    /// The best so far; `None` if that needs a number too small for an `f64`.
    pub fn result(&self) -> Option<PseudoGap> {
        self.tried.as_ref()?.iter().copied().reduce(|best, other| {
            if other.value > best.value {
                other
            } else {
                best
            }
        })
    }

    fn choose_steps(&self) -> Option<u64> {
        let (best, far) = (self.result()?, self.farthest.0);
        // Pʳ has a singular value of at least (1 − γ*)ʳ, and this bound falls as r grows.
        let can_gain = |steps: u64| {
            let upper_bound =
                -(2.0 * steps as f64 * (-self.gap_upper_bound).ln_1p()).exp_m1() / steps as f64;
            upper_bound > best.value * (1.0 + TOLERANCE)
        };
        if can_gain(far + 1) && far < u64::MAX / 4 {
            return Some(if far < DENSE_STEPS { far + 1 } else { 2 * far });
        }
        let tried = || self.tried.iter().flatten().map(|tried| tried.steps);
        let below = tried()
            .filter(|&steps| steps < best.steps)
            .max()
            .unwrap_or(best.steps);
        let above = tried()
            .filter(|&steps| steps > best.steps)
            .min()
            .unwrap_or(best.steps);
        let sides = [(below, best.steps), (best.steps, above)].into_iter();
        let open = sides
            .filter(|&(low, high)| high - low > 1 + low / STEPS_RESOLUTION && can_gain(low + 1));
        open.max_by_key(|(low, high)| high - low)
            .map(|(low, high)| low.midpoint(high))
    }

    /// γ(A*A), where A*A goes back along one step of A and forward along another.
    fn round_trip_gap(&self, forward: &SquareMatrix) -> Option<f64> {
        let size = forward.size();
        let backward = SquareMatrix::from_fn(size, |i, j| {
            forward[(j, i)] * (self.distribution[j] / self.distribution[i])
        });
        let round_trip = Block::closed(backward).then(&Block::closed(forward.clone()));
        let mut parts = UnionFind::new(size);
        let joins = iproduct!(0..size, 0..size)
            .filter(|&(i, j)| round_trip.steps[(i, j)] > 0.0 && parts.union(i, j));
        if joins.count() < size - 1 {
            return Some(0.0);
        }
        let eigenvalues = eigenvalues_of_class(round_trip, 1, true)?;
        let distances = eigenvalues[1..].iter().map(|other| other.distance);
        Some(distances.fold(1.0, f64::min))
    }
}

impl Incremental for PseudoGapSearch {
    fn advance(&mut self) {
        let Some(steps) = self.next_steps else {
            return;
        };
        let (far, far_power) = &self.farthest;
        let power = match steps {
            _ if steps == 2 * far => far_power.then(far_power),
            _ if steps == far + 1 => far_power.then(&self.block),
            _ => self.block.power(steps),
        };
        match (self.round_trip_gap(&power.steps), &mut self.tried) {
            (Some(gap), Some(tried)) => tried.push(PseudoGap {
                value: gap / steps as f64,
                steps,
            }),
            _ => self.tried = None,
        }
        if steps > *far {
            self.farthest = (steps, power);
        }
        self.next_steps = self.choose_steps();
        if self.is_done() && self.result().is_some_and(|best| best.value == 0.0) {
            self.tried = None;
        }
    }

    fn is_done(&self) -> bool {
        self.next_steps.is_none()
    }
}
