//! The steps among a set of contexts, with the probabilities of leaving the set carried beside
//! them.

use itertools::Itertools;

use crate::math::{Elimination, SquareMatrix};

/// A matrix P whose rows sum to 1 with their exits. Nothing here subtracts, so every entry keeps a
/// small relative error.
#[derive(Clone, Debug)]
pub struct Block {
    pub steps: SquareMatrix,
    pub exits: Vec<f64>,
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
        let (mut steps, mut exits) = (self.steps.times(&next.steps), self.exits.clone());
        for (i, exit) in exits.iter_mut().enumerate() {
            for (probability, later_exit) in self.steps.row(i).iter().zip(&next.exits) {
                *exit += probability * later_exit;
            }
            let row = steps.row_mut(i);
            let total = row.iter().sum::<f64>() + *exit;
            row.iter_mut().for_each(|probability| *probability /= total);
            *exit /= total;
        }
        Self { steps, exits }
    }

    /// P*_ij = π_j·P_ji/π_i for a closed block, which has the same eigenvalues. `None` if a flow
    /// π_j·P_ji underflows.
    pub fn reversed(&self, distribution: &[f64]) -> Option<Self> {
        let flow = |from: usize, to: usize| distribution[from] * self.steps[(from, to)];
        let steps = SquareMatrix::from_fn(self.size(), |i, j| flow(j, i) / distribution[i]);
        let mut pairs = (0..self.size()).cartesian_product(0..self.size());
        pairs
            .all(|(i, j)| self.steps[(i, j)] == 0.0 || flow(i, j).is_normal())
            .then(|| Self::closed(steps))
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
        inverse.map(|entry| shift * entry)
    }
}
