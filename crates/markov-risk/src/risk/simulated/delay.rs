//! A chain that stays longer among the contexts that a fixed start soon leaves for good.
//!
//! A path that leaves them just before its end has learnt nothing of where it is. That is
//! exponentially unlikely, but beside a small risk it can be most of it.
//!
//! Let T be the time of leaving, Q the steps that stay, and h(c) = E_c[wᵀ], which is 1 outside.
//! For w > 1 the chain w·M(c, c′)·h(c′)/h(c) leaves later, and w is set to make T about N.

use super::horizon::DiscountedVisits;
use crate::chain::Chain;
use crate::chain::structure::transition_matrix;
use crate::math::{Elimination, SquareMatrix};

/// A context is on the way if the start leads to it with this probability, …
const ON_THE_WAY: f64 = 0.01;
/// … and is left for good if most of the time after it offers less than this probability of a
/// return.
const SELDOM_BACK: f64 = 0.1;
/// N·ln w is sought up to here, to within 1/16.
const MAX_EXPONENT: f64 = 64.0;
/// A larger ln w would cancel digits in I − wQ. Steps that stay so seldom are steered to instead.
const MAX_LOG_TILT: f64 = 8.0;
const BISECTIONS: u32 = 10;

pub(super) struct Delay {
    /// ln w
    log_tilt: f64,
    /// h(c) for each context.
    expected_tilts: Vec<f64>,
    is_inside: Vec<bool>,
    /// Chernoff's bound on the true probability that T ≥ N.
    pub probability: f64,
}

impl Delay {
    /// `None` if the start is not left for good, or is left late as it is.
    pub fn new(
        chain: &Chain,
        start: usize,
        transitions: u32,
        horizon: &DiscountedVisits,
    ) -> Option<Self> {
        let visits = &horizon.visits;
        let hitting = |from: usize, to: usize| visits[(from, to)] / visits[(to, to)];
        let is_passing = |context: usize| {
            let mut balance = 0.0;
            for (later, &time) in visits.row(context).iter().enumerate() {
                let is_away = hitting(later, context) < SELDOM_BACK;
                balance += if is_away { time } else { -time };
            }
            balance > 0.0 && hitting(start, context) >= ON_THE_WAY
        };
        let is_inside: Vec<bool> = (0..chain.contexts()).map(is_passing).collect();
        if !is_inside[start] {
            return None;
        }
        let (steps, matrix) = (f64::from(transitions), transition_matrix(chain));
        let (mut low, mut high, mut found) = (0.0, MAX_EXPONENT.min(MAX_LOG_TILT * steps), None);
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            match tilt(&matrix, &is_inside, start, middle / steps) {
                Some((expected_tilts, mean_time)) if mean_time <= steps => {
                    (low, found) = (middle, Some(expected_tilts));
                }
                _ => high = middle,
            }
        }
        found.map(|expected_tilts| Self {
            log_tilt: low / steps,
            probability: expected_tilts[start] * (-low).exp(),
            expected_tilts,
            is_inside,
        })
    }

    /// The delayed probability of a step over its true probability, if they differ.
    pub fn ratio(&self, from: usize, to: usize) -> Option<f64> {
        self.is_inside[from]
            .then(|| self.log_tilt.exp() * self.expected_tilts[to] / self.expected_tilts[from])
    }
}

/// h, and the mean of T from `start` in the delayed chain. `None` if E[wᵀ] is infinite.
fn tilt(
    matrix: &SquareMatrix,
    is_inside: &[bool],
    start: usize,
    log_tilt: f64,
) -> Option<(Vec<f64>, f64)> {
    let (size, excess) = (matrix.size(), log_tilt.exp_m1());
    // A context outside has no step, so it ends the sum with h = 1.
    let weight = |from: usize, to: usize| match is_inside[from] {
        true => (1.0 + excess) * matrix[(from, to)],
        false => 0.0,
    };
    let defect = |&is_inside: &bool| if is_inside { -excess } else { 1.0 };
    let defects = is_inside.iter().map(defect).collect();
    let visits = Elimination::new(SquareMatrix::from_fn(size, weight), defects).inverse();
    let (mut expected_tilts, mut time) = (vec![0.0; size], 0.0);
    for from in 0..size {
        for to in (0..size).filter(|&to| !is_inside[to]) {
            expected_tilts[from] += visits[(from, to)];
        }
        // Past the pole of G = (I − wQ)⁻¹, some of its diagonal is negative.
        if !(visits[(from, from)] > 0.0
            && expected_tilts[from] > 0.0
            && expected_tilts[from].is_finite())
        {
            return None;
        }
        if is_inside[from] {
            time += visits[(start, from)] * expected_tilts[from];
        }
    }
    let mean_time = time / expected_tilts[start];
    Some((expected_tilts, mean_time))
}
