//! Importance sampling for paths that leave a sticky context late.
//!
//! If a fixed start is left at rate λ/n, it is still occupied at the end with chance e^−λ only.
//! For λ from about 2 to 10, the paths that leave just then carry much of the risk. Some paths
//! therefore follow a chain whose slow exits have rate 1/n.

use std::ops::Range;

use super::moves::{Move, Moves};
use crate::chain::{Chain, Start};

/// Below this λ lingering is common, and above it too unlikely to matter.
const SLOW_RATES: Range<f64> = 1.5..30.0;

#[derive(Clone, Debug)]
pub(super) struct Lingering {
    pub chain: Chain,
    /// ln(slowed chance / true chance), in the rows that differ.
    log_ratios: Vec<(Move, f64)>,
}

impl Lingering {
    /// `None` if no row has slow exits. A stationary path needs none: its windows start anywhere.
    pub fn new(chain: &Chain, transitions: u32) -> Option<Self> {
        if chain.start() == Start::Stationary {
            return None;
        }
        let steps = f64::from(transitions);
        let is_slow = |chance: f64| chance * steps < SLOW_RATES.end;
        let mut rows: Vec<Vec<f64>> = chain.rows().map(<[f64]>::to_vec).collect();
        let mut log_ratios = Vec::new();
        for (from, row) in rows.iter_mut().enumerate() {
            let mass = |slow: bool| row.iter().filter(|&&c| is_slow(c) == slow).sum::<f64>();
            let (rate, fast_mass) = (mass(true) * steps, mass(false));
            if !SLOW_RATES.contains(&rate) || fast_mass == 0.0 {
                continue;
            }
            for (to, chance) in (chain.next_context(from, 0)..).zip(row) {
                let ratio = match is_slow(*chance) {
                    true => 1.0 / rate,
                    false => (1.0 - 1.0 / steps) / fast_mass,
                };
                *chance *= ratio;
                log_ratios.push(((from as u8, to as u8), libm::log(ratio)));
            }
        }
        (!log_ratios.is_empty()).then(|| Self {
            chain: Chain::from_rows(&rows).expect("each row keeps its sum"),
            log_ratios,
        })
    }

    /// A path's chance under the slowed chain, over its true chance.
    pub fn density(&self, moves: &Moves) -> f64 {
        let term = |&(step, log_ratio): &(Move, f64)| f64::from(moves.count(step)) * log_ratio;
        libm::exp(self.log_ratios.iter().map(term).sum())
    }
}
