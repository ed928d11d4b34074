//! Seeded random chains of every awkward kind.

use markov_risk::chain::{Chain, Start};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Dense,
    Sparse,
    /// Changes state with probabilities from 10⁻¹⁶ to 1.
    Sticky,
    /// The symbols go round two or more groups in turn.
    Periodic,
    /// Periodic but for probabilities from 10⁻¹⁶ to 1.
    NearlyPeriodic,
    /// The upper half of the symbols never leads to the lower.
    Reducible,
    /// Probabilities from 10⁻³⁰⁰ to 1.
    Extreme,
}

pub const KINDS: [Kind; 7] = [
    Kind::Dense,
    Kind::Sparse,
    Kind::Sticky,
    Kind::Periodic,
    Kind::NearlyPeriodic,
    Kind::Reducible,
    Kind::Extreme,
];

/// A chain with a stationary start.
pub fn random_chain(kind: Kind, states: usize, order: u32, seed: u64) -> Chain {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let period = rng.random_range(2..=states);
    let rows: Vec<Vec<f64>> = (0..states.pow(order))
        .map(|context| {
            let last = context % states;
            let mut weights = vec![0.0; states];
            while weights.iter().all(|&weight| weight == 0.0) {
                weights = (0..states)
                    .map(|next| {
                        let (plain, toss) = (rng.random_range(0.05..1.0), rng.random::<f64>());
                        let in_turn = next % period == (last % period + 1) % period;
                        match kind {
                            Kind::Sparse if toss < 0.6 => 0.0,
                            Kind::Sticky if next != last => 1e-16_f64.powf(toss),
                            Kind::Periodic if !in_turn => 0.0,
                            Kind::NearlyPeriodic if !in_turn => 1e-16_f64.powf(toss),
                            Kind::Reducible if 2 * next < states && 2 * last >= states => 0.0,
                            Kind::Reducible if toss < 0.3 => 0.0,
                            Kind::Extreme => 1e-300_f64.powf(toss * toss),
                            _ => plain,
                        }
                    })
                    .collect();
            }
            let total: f64 = weights.iter().sum();
            weights.iter().map(|weight| weight / total).collect()
        })
        .collect();
    Chain::from_rows(&rows).unwrap()
}

/// `count` chains of each kind and each (states, order), every second one with a fixed start.
pub fn assorted_chains(shapes: &[(usize, u32)], count: u64) -> impl Iterator<Item = Chain> {
    itertools::iproduct!(shapes, KINDS, 0..count).map(|(&(states, order), kind, seed)| {
        let chain = random_chain(kind, states, order, seed);
        let start = match seed % 2 {
            0 => Start::Stationary,
            _ => Start::Fixed(seed as usize / 2 % chain.contexts()),
        };
        chain.with_start(start).unwrap()
    })
}
