//! Eigenvalues that can be read off a pair of rows.
//!
//! Contexts i and j are *twins* if they have the same probability of a step to each other context.
//! The difference of their rows is then λ·(e_i − e_j), so λ = P_ii − P_ji is an eigenvalue, and the
//! chain in which they are merged has all the others. Merging makes new twins. That takes apart,
//! with no solver, the Jordan blocks of runs that reset and of chains of higher order.

use super::block::Block;
use super::eigenvalue::Eigenvalue;
use crate::math::{SquareMatrix, rounding_error};

/// Computed entries this close, relatively, differ only by rounding.
const NOISE: f64 = 16.0 * f64::EPSILON;

/// Merges twins until there are none. Returns the smaller block, and the eigenvalues that it lacks.
/// Entries that were given must be equal exactly, and those that `are_computed` up to rounding.
pub fn merge_twins(block: Block, are_computed: bool) -> (Block, Vec<Eigenvalue>) {
    let mut merger = Merger {
        remaining: (0..block.size()).collect(),
        is_computed: vec![are_computed; block.size()],
        block,
    };
    let mut eigenvalues = Vec::new();
    loop {
        let found = eigenvalues.len();
        for place in (1..merger.remaining.len()).rev() {
            let j = merger.remaining[place];
            let earlier = &merger.remaining[..place];
            if let Some(&i) = earlier.iter().find(|&&i| merger.are_twins(i, j)) {
                eigenvalues.push(merger.eigenvalue(i, j));
                merger.merge(i, place);
            }
        }
        if eigenvalues.len() == found {
            return (merger.into_block(), eigenvalues);
        }
    }
}

struct Merger {
    block: Block,
    /// The contexts that have not been merged into another.
    remaining: Vec<usize>,
    /// For each column. One that has had another added to it is.
    is_computed: Vec<bool>,
}

impl Merger {
    fn others(&self, i: usize, j: usize) -> impl Iterator<Item = usize> {
        (self.remaining.iter().copied()).filter(move |&other| other != i && other != j)
    }

    fn are_twins(&self, i: usize, j: usize) -> bool {
        let Block { steps, exits } = &self.block;
        let are_close = |a: f64, b: f64| (a - b).abs() <= NOISE * a;
        let column_agrees = |to: usize| match self.is_computed[to] {
            true => are_close(steps[(i, to)], steps[(j, to)]),
            false => steps[(i, to)] == steps[(j, to)],
        };
        // Rounding can hide, in a step of probability near 1, a difference that these sums show.
        let staying = |from: usize| steps[(from, i)] + steps[(from, j)];
        are_close(staying(i), staying(j))
            && are_close(exits[i], exits[j])
            && self.others(i, j).all(column_agrees)
    }

    fn eigenvalue(&self, i: usize, j: usize) -> Eigenvalue {
        let Block { steps, exits } = &self.block;
        let value = steps[(i, i)] - steps[(j, i)];
        let leaving = exits[i] + self.others(i, j).map(|to| steps[(i, to)]).sum::<f64>();
        // Near the unit circle, 1 − λ and 1 + λ keep their digits as sums.
        let distance = match value {
            0.5.. => leaving + steps[(i, j)] + steps[(j, i)],
            ..-0.5 => leaving + steps[(i, i)] + steps[(j, j)],
            _ => 1.0 - value.abs(),
        };
        Eigenvalue::with_relative_error(value.into(), distance, rounding_error(steps.size()))
    }

    /// Merges the context at this place of `remaining` into `kept`.
    fn merge(&mut self, kept: usize, place: usize) {
        let gone = self.remaining.remove(place);
        for &from in &self.remaining {
            self.block.steps[(from, kept)] += self.block.steps[(from, gone)];
        }
        self.is_computed[kept] = true;
    }

    fn into_block(self) -> Block {
        let (Block { steps, exits }, kept) = (self.block, self.remaining);
        Block {
            steps: SquareMatrix::from_fn(kept.len(), |i, j| steps[(kept[i], kept[j])]),
            exits: kept.iter().map(|&i| exits[i]).collect(),
        }
    }
}
