//! Expectations on two states, as sums over every possible table of transition counts.

use markov_risk::estimator::Estimator;
use markov_risk::estimator::minimax::WeightedChain;

use super::definitions::divergence;

/// Paths less likely than this, all together, are not worth an estimator's guess.
const NEGLIGIBLE_PROBABILITY: f64 = 1e-15;

/// The paths that end in state 0 with one table of counts.
struct CountedPaths {
    start: usize,
    /// The steps 0 → 0, 0 → 1, 1 → 0 and 1 → 1.
    steps: [usize; 4],
    paths: f64,
}

impl CountedPaths {
    fn all(n: usize) -> Vec<Self> {
        // shares[runs][stays] is the number of ways to share the stays among the runs.
        let mut shares = vec![vec![0.0; n]; n + 1];
        shares[0][0] = 1.0;
        for runs in 1..=n {
            for stays in 0..n {
                let fewer = stays
                    .checked_sub(1)
                    .map_or(0.0, |stays| shares[runs][stays]);
                shares[runs][stays] = shares[runs - 1][stays] + fewer;
            }
        }
        let cells = (0..n).flat_map(|flips| (0..n - flips).map(move |stays| (flips, stays)));
        let counted = cells.map(|(flips, stays)| {
            let (start, exits, others) = (flips % 2, flips / 2, n - 1 - flips - stays);
            let paths = shares[exits + 1][stays] * shares[exits + start][others];
            Self {
                start,
                steps: [stays, exits, exits + start, others],
                paths,
            }
        });
        counted.filter(|counted| counted.paths > 0.0).collect()
    }

    fn probability(&self, [u, v]: [f64; 2]) -> f64 {
        let steps = [1.0 - u, u, v, 1.0 - v].into_iter().zip(self.steps);
        let opening = self.paths * [v, u][self.start] / (u + v);
        steps.fold(opening, |product, (p, count)| {
            product * p.powi(count as i32)
        })
    }

    fn example(&self) -> Vec<u8> {
        let [stays, _, entries, other_stays] = self.steps;
        let opening = vec![0; 1 - self.start];
        [
            opening,
            vec![1; other_stays],
            [1, 0].repeat(entries),
            vec![0; stays],
        ]
        .concat()
    }
}

/// An estimator's risk from the stationary paths that end in state 0, if it reads only counts.
pub fn counted_risk(flips @ [u, _]: [f64; 2], n: usize, estimator: Estimator) -> f64 {
    let term = |counted: CountedPaths| match counted.probability(flips) {
        ..NEGLIGIBLE_PROBABILITY => 0.0,
        p => p * divergence(&[1.0 - u, u], &estimator.predict(&counted.example(), 2, 1)),
    };
    CountedPaths::all(n).into_iter().map(term).sum()
}

/// The Bayes risk of a prior that treats the states alike, as a difference of entropies.
pub fn counted_bayes_risk(prior: &[WeightedChain], n: usize) -> f64 {
    let entropy = |p: f64| 2f64.ln() - divergence(&[p, 1.0 - p], &[0.5, 0.5]);
    let entropies: Vec<f64> = prior
        .iter()
        .map(|member| entropy(member.flips[0]))
        .collect();
    let term = |counted: CountedPaths| {
        let (mut mass, mut leaving, mut own) = (0.0, 0.0, 0.0);
        for (member, entropy) in prior.iter().zip(&entropies) {
            let p = member.weight * counted.probability(member.flips);
            (mass, leaving, own) = (mass + p, leaving + p * member.flips[0], own + p * entropy);
        }
        if mass > 0.0 {
            mass * entropy(leaving / mass) - own
        } else {
            0.0
        }
    };
    2.0 * CountedPaths::all(n).into_iter().map(term).sum::<f64>()
}
