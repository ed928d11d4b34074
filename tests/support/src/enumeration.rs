//! Expectations as sums over every path.

use markov_risk::chain::Chain;
use markov_risk::chain::structure::start_distribution;
use markov_risk::estimator::Estimator;

use super::definitions::{divergence, guess};

#[derive(Clone)]
pub struct Path {
    pub symbols: Vec<usize>,
    /// It is 0 only by underflow.
    pub probability: f64,
    pub last_context: usize,
}

impl Path {
    pub fn loss(&self, chain: &Chain, estimator: Estimator) -> f64 {
        let guess = guess(estimator, &self.symbols, chain.states(), chain.order());
        divergence(chain.row(self.last_context), &guess)
    }
}

/// Every possible path of n symbols.
pub fn paths(chain: &Chain, n: u64) -> Vec<Path> {
    let (k, order) = (chain.states(), chain.order() as u32);
    let starts = start_distribution(chain).into_iter().enumerate();
    let mut paths: Vec<Path> = starts
        .filter(|&(_, probability)| probability > 0.0)
        .map(|(context, probability)| Path {
            symbols: (0..order)
                .rev()
                .map(|age| context / k.pow(age) % k)
                .collect(),
            probability,
            last_context: context,
        })
        .collect();
    for _ in u64::from(order)..n {
        paths = paths
            .iter()
            .flat_map(|path| continuations(chain, path))
            .collect();
    }
    paths
}

fn continuations(chain: &Chain, path: &Path) -> impl Iterator<Item = Path> {
    let row = chain.row(path.last_context).iter().enumerate();
    row.filter(|(_, probability)| **probability > 0.0)
        .map(|(symbol, probability)| Path {
            symbols: [&path.symbols[..], &[symbol]].concat(),
            probability: path.probability * probability,
            last_context: chain.next_context(path.last_context, symbol),
        })
}

/// The mean loss in nats: infinite if it is so on any possible path.
pub fn enumerated_risk(chain: &Chain, n: u64, estimator: Estimator) -> f64 {
    let weighted = |path: &Path| match path.loss(chain, estimator) {
        f64::INFINITY => f64::INFINITY,
        loss => path.probability * loss,
    };
    paths(chain, n).iter().map(weighted).sum()
}
