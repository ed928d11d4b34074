//! The estimators and the loss, written straight from their definitions.

use markov_risk::estimator::Estimator;
use markov_risk::estimator::minimax::{self, WeightedChain};

/// The estimator's distribution for the symbol after `path`.
pub fn guess(estimator: Estimator, path: &[usize], states: usize, order: usize) -> Vec<f64> {
    match estimator {
        Estimator::AddC(c) => add_c(c, path, states, order),
        Estimator::Empirical => add_c(0.0, path, states, order),
        Estimator::Cesaro => {
            let guesses: Vec<_> = (0..=path.len() - order)
                .map(|skipped| add_c(1.0, &path[skipped..], states, order))
                .collect();
            (0..states)
                .map(|j| {
                    guesses
                        .iter()
                        .map(|distribution| distribution[j])
                        .sum::<f64>()
                        / guesses.len() as f64
                })
                .collect()
        }
        Estimator::Hybrid { assumed_gap } => hybrid(assumed_gap, path),
        Estimator::Minimax { n, assumed_gap } => {
            let last = path[path.len() - 1];
            let exits = path.windows(2).filter(|pair| *pair == [last, 1 - last]);
            match n > 500 && exits.count() > 14 {
                true => add_c(0.5, path, 2, 1),
                false => posterior_mean(&minimax::prior(n, assumed_gap), path),
            }
        }
    }
}

/// The Bayes rule of a prior on stationary two-state chains.
pub fn posterior_mean(prior: &[WeightedChain], path: &[usize]) -> Vec<f64> {
    let evidence = |next: usize| -> f64 {
        let longer = [path, &[next]].concat();
        let term = |&WeightedChain { flips, weight }: &WeightedChain| {
            let step = |pair: &[usize]| {
                if pair[0] == pair[1] {
                    1.0 - flips[pair[0]]
                } else {
                    flips[pair[0]]
                }
            };
            let start = flips[1 - path[0]] / (flips[0] + flips[1]);
            weight * start * longer.windows(2).map(step).product::<f64>()
        };
        prior.iter().map(term).sum()
    };
    let masses = [0, 1].map(evidence);
    masses.map(|mass| mass / (masses[0] + masses[1])).to_vec()
}

/// D(truth ‖ guess) in nats.
pub fn divergence(truth: &[f64], guess: &[f64]) -> f64 {
    let terms = truth.iter().zip(guess).filter(|(p, _)| **p > 0.0);
    terms.map(|(p, q)| p * (p / q).ln()).sum()
}

/// With c = 0 and nothing counted, the guess is uniform, as it is for every c > 0.
fn add_c(c: f64, path: &[usize], states: usize, order: usize) -> Vec<f64> {
    let mut counts = vec![c; states];
    for window in path.windows(order + 1) {
        if path.ends_with(&window[..order]) {
            counts[window[order]] += 1.0;
        }
    }
    let total: f64 = counts.iter().sum();
    if total == 0.0 {
        return vec![1.0 / states as f64; states];
    }
    counts.iter().map(|count| count / total).collect()
}

fn hybrid(assumed_gap: Option<f64>, path: &[usize]) -> Vec<f64> {
    if path.windows(2).filter(|pair| pair[0] != pair[1]).count() != 1 {
        return add_c(0.5, path, 2, 1);
    }
    let last = path[path.len() - 1];
    let run = path.iter().filter(|&&state| state == last).count() as f64;
    let horizon = (path.len() as f64).min(1.0 / assumed_gap.unwrap_or(0.0));
    let mut distribution = vec![1.0 / (run * horizon.ln().max(2.0)); 2];
    distribution[last] = 1.0 - distribution[last];
    distribution
}
