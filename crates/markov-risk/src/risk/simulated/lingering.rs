//! Importance sampling for paths that leave their start late.
//!
//! If a fixed start is left at rate λ/n, it is still occupied at the end with probability e^−λ
//! only. For λ from about 2 to 10, the paths that leave just then carry much of the risk. Some
//! paths therefore follow a chain whose slow exits have rate 1/n. Where the way out takes many
//! quick steps, they follow a [`Delay`].

use std::ops::Range;

use super::delay::Delay;
use super::horizon::DiscountedVisits;
use super::moves::{Move, Moves};
use crate::chain::{Chain, Start};

/// Below this λ lingering is common, and above it too unlikely to matter.
const SLOW_RATES: Range<f64> = 1.5..30.0;
/// A delay that makes up less of the risk than this is not steered to.
const NEGLIGIBLE_DELAY: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Lingering {
    pub chain: Chain,
    /// ln(slowed probability / true probability), in the rows that differ.
    log_ratios: Vec<(Move, f64)>,
}

impl Lingering {
    /// Up to two ways to linger. A stationary path needs none: its windows start anywhere.
    pub fn all(
        chain: &Chain,
        transitions: u32,
        horizon: &DiscountedVisits,
        scale: f64,
    ) -> Vec<Self> {
        let Start::Fixed(start) = chain.start() else {
            return Vec::new();
        };
        let mut all = Vec::from_iter(Self::with_slow_exits(chain, f64::from(transitions)));
        if let Some(delay) = Delay::new(chain, start, transitions, horizon)
            && delay.probability >= NEGLIGIBLE_DELAY * scale
        {
            all.extend(Self::new(chain, |from, to| delay.ratio(from, to)));
        }
        all
    }

    fn with_slow_exits(chain: &Chain, steps: f64) -> Option<Self> {
        let is_slow = |probability: f64| probability * steps < SLOW_RATES.end;
        let masses = |row: &[f64]| {
            let mass = |slow: bool| row.iter().filter(|&&c| is_slow(c) == slow).sum::<f64>();
            (mass(true) * steps, mass(false))
        };
        let masses: Vec<(f64, f64)> = chain.rows().map(masses).collect();
        Self::new(chain, |from, to| {
            let (rate, fast_mass) = masses[from];
            let ratio = match is_slow(chain.row(from)[to % chain.states()]) {
                true => 1.0 / rate,
                false => (1.0 - 1.0 / steps) / fast_mass,
            };
            (SLOW_RATES.contains(&rate) && fast_mass > 0.0).then_some(ratio)
        })
    }

    /// Multiplies each step's probability by its `ratio`, and rescales. `None` if no row has
    /// ratios.
    fn new(chain: &Chain, ratio: impl Fn(usize, usize) -> Option<f64>) -> Option<Self> {
        let mut rows: Vec<Vec<f64>> = chain.rows().map(<[f64]>::to_vec).collect();
        let mut log_ratios = Vec::new();
        for (from, row) in rows.iter_mut().enumerate() {
            let first = chain.next_context(from, 0);
            let ratios = (first..first + row.len()).map(|to| ratio(from, to));
            let Some(ratios) = ratios.collect::<Option<Vec<f64>>>() else {
                continue;
            };
            let total: f64 = row
                .iter()
                .zip(&ratios)
                .map(|(probability, ratio)| probability * ratio)
                .sum();
            for (symbol, probability) in row.iter_mut().enumerate() {
                let ratio = ratios[symbol] / total;
                *probability *= ratio;
                log_ratios.push(((from as u8, (first + symbol) as u8), ratio.ln()));
            }
        }
        (!log_ratios.is_empty()).then(|| Self {
            chain: Chain::from_rows(&rows).expect("each row is normalised"),
            log_ratios,
        })
    }

    /// A path's probability under the slowed chain, over its true probability.
    pub fn density(&self, moves: &Moves) -> f64 {
        let term = |&(step, log_ratio): &(Move, f64)| f64::from(moves.count(step)) * log_ratio;
        self.log_ratios.iter().map(term).sum::<f64>().exp()
    }
}
