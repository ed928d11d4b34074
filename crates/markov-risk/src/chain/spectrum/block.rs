//! The steps among a set of contexts, with the probabilities of leaving the set carried beside
//! them.

use itertools::Itertools;

use crate::math::{Elimination, SquareMatrix, add_multiple};

/// Entries this close, relatively, differ only by the order in which they were summed.
const SUMMING_NOISE: f64 = 8.0 * f64::EPSILON;

/// A matrix P whose rows sum to 1 with their exits. Nothing here subtracts, so every entry keeps a
/// small relative error.
#[derive(Clone, Debug)]
pub struct Block {
    pub steps: SquareMatrix,
    exits: Vec<f64>,
}

impl Block {
    pub fn closed(steps: SquareMatrix) -> Self {
        Self {
            exits: vec![0.0; steps.size()],
            steps,
        }
    }

    /// The part of a transition matrix on `members`, which are in increasing order.
    pub fn of(matrix: &SquareMatrix, members: &[usize]) -> Self {
        let outside = (0..matrix.size())
            .filter(|j| members.binary_search(j).is_err())
            .collect_vec();
        Self {
            steps: SquareMatrix::from_fn(members.len(), |i, j| matrix[(members[i], members[j])]),
            exits: members
                .iter()
                .map(|&i| outside.iter().map(|&j| matrix[(i, j)]).sum())
                .collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.steps.size()
    }

    /// A step of this block and then one of `next`. Rows are rescaled, since an error in their sums
    /// would double with each squaring.
    pub fn then(&self, next: &Self) -> Self {
        let mut steps = SquareMatrix::filled(self.size(), 0.0);
        let mut exits = self.exits.clone();
        for (i, exit) in exits.iter_mut().enumerate() {
            let row = steps.row_mut(i);
            for via in 0..self.size() {
                let probability = self.steps[(i, via)];
                add_multiple(row, probability, next.steps.row(via));
                *exit += probability * next.exits[via];
            }
            let total = row.iter().sum::<f64>() + *exit;
            row.iter_mut().for_each(|probability| *probability /= total);
            *exit /= total;
        }
        Self { steps, exits }
    }

    /// Pᵗ, for t ≥ 1.
    pub fn power(&self, exponent: u64) -> Self {
        let mut power = self.clone();
        for bit in (0..exponent.ilog2()).rev() {
            power = power.then(&power);
            if exponent >> bit & 1 == 1 {
                power = power.then(self);
            }
        }
        power
    }

    /// s·((1 + s)I − P)⁻¹, which turns the eigenvalue 1 − g into s/(s + g).
    pub fn resolvent(&self, shift: f64) -> SquareMatrix {
        let defects = self.exits.iter().map(|exit| exit + shift).collect();
        let inverse = Elimination::new(self.steps.clone(), defects).inverse();
        SquareMatrix::from_fn(self.size(), |i, j| shift * inverse[(i, j)])
    }

    /// Merges contexts with equal rows until there are none, adding up their `weights`. Each merge
    /// removes one eigenvalue 0 and keeps the rest; a solver scatters repeated zeros widely.
    pub fn merged(mut self, mut weights: Vec<f64>) -> (Self, Vec<f64>) {
        loop {
            let mut groups: Vec<Vec<usize>> = Vec::new();
            for i in 0..self.size() {
                match groups
                    .iter_mut()
                    .find(|group| self.rows_are_equal(group[0], i))
                {
                    Some(group) => group.push(i),
                    None => groups.push(vec![i]),
                }
            }
            if groups.len() == self.size() {
                return (self, weights);
            }
            let total =
                |values: &[f64], group: &[usize]| group.iter().map(|&j| values[j]).sum::<f64>();
            weights = groups.iter().map(|group| total(&weights, group)).collect();
            self = Self {
                steps: SquareMatrix::from_fn(groups.len(), |i, j| {
                    total(self.steps.row(groups[i][0]), &groups[j])
                }),
                exits: groups.iter().map(|group| self.exits[group[0]]).collect(),
            };
        }
    }

    fn rows_are_equal(&self, i: usize, j: usize) -> bool {
        let equal = |(a, b): (&f64, &f64)| (a - b).abs() <= SUMMING_NOISE * a;
        let entries = || self.steps.row(i).iter().zip(self.steps.row(j));
        equal((&self.exits[i], &self.exits[j])) && entries().all(equal)
    }
}
