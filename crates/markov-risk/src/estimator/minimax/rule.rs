//! The rule: a prior's Bayes rule on paths with few flips, and add-½ on the others.

use serde::{Deserialize, Serialize};

use super::cell::{Cell, Ending};

/// Up to this n, the prior covers all chains and its Bayes rule serves on all paths.
pub const SHORT: u64 = 500;
/// On longer paths it serves up to this many exits from the last state. On the chains that make
/// more, add-½ is within about 2% of the minimax risk.
const BAYES_EXITS: usize = 14;
/// A chain whose posterior weight is e to the minus this of the largest is left out.
const POSTERIOR_DEPTH: f64 = 22.0;
/// No guess is 0, even after a path that no chain of the prior can take.
const LEAST_GUESS: f64 = 1e-100;

/// One chain of a prior.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeightedChain {
    /// The probabilities of leaving the first state and the second.
    pub flips: [f64; 2],
    pub weight: f64,
}

/// The number of exits above which the rule for length n is add-½, if there is one.
pub fn bayes_exits(n: u64) -> Option<usize> {
    (n > SHORT).then_some(BAYES_EXITS)
}

pub fn is_bayes(n: u64, cell: &Cell) -> bool {
    bayes_exits(n).is_none_or(|most| cell.exits <= most as f64)
}

/// The guess that is proportional to these masses.
pub fn normalised(masses: [f64; 2]) -> [f64; 2] {
    let total = (masses[0] + masses[1]).max(f64::MIN_POSITIVE);
    masses.map(|mass| (mass / total).max(LEAST_GUESS))
}

/// A rule for paths of length n.
#[derive(Clone, Debug)]
pub struct Rule {
    n: u64,
    prior: Vec<WeightedChain>,
    /// Each chain of the prior as seen from its first state, with the logarithm of its weight.
    endings: Vec<(Ending, f64)>,
}

impl Rule {
    /// The prior must treat the two states alike.
    pub fn new(n: u64, prior: Vec<WeightedChain>) -> Self {
        let ending = |chain: &WeightedChain| (Ending::stationary(chain.flips), chain.weight.ln());
        Self {
            n,
            endings: prior.iter().map(ending).collect(),
            prior,
        }
    }

    pub fn prior(&self) -> &[WeightedChain] {
        &self.prior
    }

    /// The probabilities of leaving the last state and of staying in it.
    pub fn guess(&self, cell: &Cell) -> [f64; 2] {
        if !is_bayes(self.n, cell) {
            return cell.add_half();
        }
        let log_posterior =
            |(ending, log_weight): &(Ending, f64)| ending.log_probability(cell) + log_weight;
        let log_posteriors: Vec<f64> = self.endings.iter().map(log_posterior).collect();
        let largest = log_posteriors.iter().copied().fold(f64::MIN, f64::max);
        let mut masses = [0.0; 2];
        for ((ending, _), log) in self.endings.iter().zip(log_posteriors) {
            if log > largest - POSTERIOR_DEPTH {
                let weight = (log - largest).exp();
                masses = [0, 1].map(|next| masses[next] + weight * ending.row[next]);
            }
        }
        normalised(masses)
    }
}
