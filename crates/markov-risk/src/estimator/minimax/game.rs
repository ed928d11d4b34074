//! The search for the least favourable prior on a grid of chains.
//!
//! Each round finds the prior's rule and that rule's risk on every chain, and then moves weight to
//! the chains whose risk is above the mean. At the least favourable prior none is.

use super::cell::{Ending, logs};
use super::quadrature::{Likelihood, Quadrature};
use super::rule::{WeightedChain, is_bayes, normalised};

/// The change in a log-weight for each unit by which n × risk exceeds its mean.
const STEP: f64 = 1.2;
/// The share of a round's move that the next repeats, unless the mean risk has just fallen.
const MOMENTUM: f64 = 0.85;
/// No log-weight falls further below the largest, so that a chain can return in a few rounds.
const LOG_WEIGHT_RANGE: f64 = 20.0;

#[derive(Clone, Debug)]
pub struct Game {
    length: f64,
    quadrature: Quadrature,
    /// The first cells of the quadrature, on which the rule is the Bayes rule.
    bayes_cells: usize,
    /// Add-½'s guesses on the other cells, and zeros on those.
    fixed_log_guesses: Vec<[f64; 2]>,
    players: Vec<Player>,
    last_mean: f64,
}

/// A prior, and its rule's risks on the grid in nats.
#[derive(Clone, Debug)]
pub struct Round {
    weights: Vec<f64>,
    pub mean: f64,
    pub worst: f64,
}

/// A chain of the grid, together with its mirror image.
#[derive(Clone, Debug)]
struct Player {
    flips: [f64; 2],
    likelihoods: [Likelihood; 2],
    /// The risk from the cells where the rule is add-½.
    fixed_risk: f64,
    log_weight: f64,
    velocity: f64,
}

impl Player {
    fn risk(&self, log_guesses: &[[f64; 2]]) -> f64 {
        self.likelihoods
            .iter()
            .map(|likelihood| likelihood.risk(log_guesses))
            .sum()
    }
}

impl Game {
    pub fn new(n: u64, quadrature: Quadrature) -> Self {
        let bayes_cells = quadrature
            .cells()
            .take_while(|cell| is_bayes(n, cell))
            .count();
        let add_half = quadrature
            .cells()
            .skip(bayes_cells)
            .map(|cell| logs(cell.add_half()));
        let mut fixed_log_guesses = vec![[0.0; 2]; bayes_cells];
        fixed_log_guesses.extend(add_half);
        Self {
            length: n as f64,
            quadrature,
            bayes_cells,
            fixed_log_guesses,
            players: Vec::new(),
            last_mean: 0.0,
        }
    }

    pub fn quadrature(&self) -> &Quadrature {
        &self.quadrature
    }

    /// Adds a chain, before the first round.
    pub fn add(&mut self, flips: [f64; 2]) {
        let mut player = Player {
            flips,
            likelihoods: Ending::both(flips).map(|ending| self.quadrature.likelihood(&ending)),
            fixed_risk: 0.0,
            log_weight: 0.0,
            velocity: 0.0,
        };
        let fixed = &self.fixed_log_guesses;
        player.fixed_risk = player.risk(fixed) - player.risk(&fixed[..self.bayes_cells]);
        self.players.push(player);
    }

    pub fn play_round(&mut self) -> Round {
        let mut weights: Vec<f64> = self
            .players
            .iter()
            .map(|player| player.log_weight.exp())
            .collect();
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);

        let log_guesses = self.bayes_rule(&weights);
        let risk = |player: &Player| player.risk(&log_guesses) + player.fixed_risk;
        let risks: Vec<f64> = self.players.iter().map(risk).collect();
        let mean: f64 = risks
            .iter()
            .zip(&weights)
            .map(|(risk, weight)| risk * weight)
            .sum();
        let worst = risks.iter().copied().fold(0.0, f64::max);

        let momentum = if mean >= self.last_mean {
            MOMENTUM
        } else {
            0.0
        };
        self.last_mean = mean;
        let mut largest = f64::MIN;
        for (player, risk) in self.players.iter_mut().zip(risks) {
            player.velocity =
                momentum * player.velocity + STEP * (self.length * (risk - mean)).clamp(-1.0, 1.0);
            player.log_weight += player.velocity;
            largest = largest.max(player.log_weight);
        }
        for player in &mut self.players {
            player.log_weight = (player.log_weight - largest).max(-LOG_WEIGHT_RANGE);
        }
        Round {
            weights,
            mean,
            worst,
        }
    }

    /// The logarithms of the posterior means on the Bayes rule's cells.
    fn bayes_rule(&self, weights: &[f64]) -> Vec<[f64; 2]> {
        let mut masses = vec![[0.0; 2]; self.bayes_cells];
        for (player, &weight) in self.players.iter().zip(weights) {
            for likelihood in &player.likelihoods {
                likelihood.add_to(&mut masses, weight);
            }
        }
        masses
            .into_iter()
            .map(|masses| logs(normalised(masses)))
            .collect()
    }

    /// A round's prior, with each weight shared between a chain and its mirror image.
    pub fn prior(&self, round: &Round) -> Vec<WeightedChain> {
        let images = |(player, weight): (&Player, &f64)| {
            let [a, b] = player.flips;
            [[a, b], [b, a]].map(|flips| WeightedChain {
                flips,
                weight: weight / 2.0,
            })
        };
        self.players
            .iter()
            .zip(&round.weights)
            .flat_map(images)
            .collect()
    }

    /// Makes the rule the Bayes rule on every cell. From then on a round's mean is a Bayes risk,
    /// which the cells that a likelihood leaves out can only lower.
    pub fn drop_add_half(&mut self) {
        self.bayes_cells = self.quadrature.cells().len();
        self.players
            .iter_mut()
            .for_each(|player| player.fixed_risk = 0.0);
    }
}
