//! A lower bound for short paths under an assumed gap: a uniform prior on a list of reversible
//! three-state chains. Its posterior is a sum over the list, so a drawn path has an exact loss.

use std::array::from_fn;

use itertools::iproduct;
use rand::SeedableRng;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand_distr::{Distribution, Gamma};

use super::sampling::{Generator, Prior};
use crate::chain::Chain;
use crate::risk::minimax::space::normalised;

const MEMBERS: usize = 2000;
const PATHS: u64 = 800;
/// A longer path singles its chain out of the list, and van Trees's inequality does better.
const LONGEST: u64 = 10_000;
/// The paths are fewer if they would take more steps than this in all.
const STEPS: u64 = 1_000_000;
/// The list keeps at least this gap. Slower chains add little, and a list that does not change
/// with γ₀ gives a bound that cannot fall with it.
const LEAST_GAP: f64 = 0.5;

type Table = [[f64; 3]; 3];

struct Member {
    distribution: [f64; 3],
    rows: Table,
    log_distribution: [f64; 3],
    log_rows: Table,
}

impl Member {
    /// The chain with these symmetric flows, made to redraw its state from π just often enough.
    fn new(flows: Table, assumed_gap: f64) -> Self {
        let totals = flows.map(|row| row.iter().sum::<f64>());
        let distribution = totals.map(|total| total / totals.iter().sum::<f64>());
        let own: Table = from_fn(|i| flows[i].map(|flow| flow / totals[i]));

        // The two eigenvalues beside the 1 follow from their sum and the sum of their squares.
        let sum = (0..3).map(|i| own[i][i]).sum::<f64>() - 1.0;
        let squares = iproduct!(0..3, 0..3).map(|(i, j)| own[i][j] * own[j][i]);
        let spread = (2.0 * (squares.sum::<f64>() - 1.0) - sum * sum)
            .max(0.0)
            .sqrt();
        let kept = ((1.0 - assumed_gap) / sum.abs().midpoint(spread)).min(1.0);

        let rows = own.map(|row| from_fn(|j| kept * row[j] + (1.0 - kept) * distribution[j]));
        Self {
            distribution,
            rows,
            log_distribution: distribution.map(f64::ln),
            log_rows: rows.map(|row| row.map(f64::ln)),
        }
    }
}

/// A uniform prior on seeded reversible chains with three states and an assumed gap.
pub struct FinitePrior {
    members: Vec<Member>,
    n: u64,
}

impl FinitePrior {
    /// It is `None` if the path is too long for the list to be of use.
    pub fn new(n: u64, assumed_gap: f64) -> Option<Self> {
        // The list draws together as the path grows, so that many members stay plausible.
        let length = (n <= LONGEST).then_some(n as f64)?;
        let shape = 0.4 + 0.011 * length;
        let flow = Gamma::new(shape, 1.0).expect("the shape is positive");
        let member = |seed| {
            let mut rng = Generator::seed_from_u64(!(seed as u64));
            let halves: Table = from_fn(|_| from_fn(|_| flow.sample(&mut rng)));
            Member::new(
                from_fn(|i| from_fn(|j| halves[i][j] + halves[j][i])),
                assumed_gap.max(LEAST_GAP),
            )
        };
        let members = (0..MEMBERS).map(member).collect();
        Some(Self { members, n })
    }

    fn draw(&self, rng: &mut Generator) -> &Member {
        self.members.choose(rng).expect("the list is not empty")
    }
}

impl Prior for FinitePrior {
    fn source(&self) -> &'static str {
        "random reversible chains that mix"
    }

    fn draws(&self) -> u64 {
        PATHS.min(STEPS / self.n)
    }

    fn draw_risk(&self, rng: &mut Generator) -> f64 {
        let truth = self.draw(rng);
        let sampler = |row| WeightedIndex::new(row).expect("a row is a distribution");
        let (first, steps) = (
            sampler(truth.distribution).sample(rng),
            truth.rows.map(sampler),
        );
        let (mut last, mut counts) = (first, Table::default());
        for _ in 1..self.n {
            let next = steps[last].sample(rng);
            counts[last][next] += 1.0;
            last = next;
        }

        let log_likelihood = |member: &Member| {
            let terms = counts
                .as_flattened()
                .iter()
                .zip(member.log_rows.as_flattened());
            member.log_distribution[first] + terms.map(|(count, log)| count * log).sum::<f64>()
        };
        // The posterior mean loses its own entropy, less the mean entropy of the members' rows.
        let of_truth = log_likelihood(truth);
        let (mut evidence, mut guess, mut entropy) = (0.0, [0.0; 3], 0.0);
        for member in &self.members {
            let weight = (log_likelihood(member) - of_truth).exp();
            evidence += weight;
            for (j, probability) in member.rows[last].iter().enumerate() {
                guess[j] += weight * probability;
                entropy -= weight * probability * member.log_rows[last][j];
            }
        }
        let of_guess: f64 = guess
            .iter()
            .map(|part| -part * (part / evidence).ln())
            .sum();
        (of_guess - entropy) / evidence
    }

    fn draw_chain(&self, rng: &mut Generator) -> Chain {
        normalised(self.draw(rng).rows.map(Vec::from).to_vec())
    }
}
