//! R(w) = (I − wM)⁻¹, and what the risk's generating function needs of it.
//!
//! Near w = 1, elimination without subtraction keeps all digits. Near another root of unity a
//! nearly periodic chain has pivots of size 1/N that would come from cancellation. So each context
//! gets a height h, which rises by 1 along the busiest steps, and entry (i, j) is turned by (h_i −
//! h_j)·arg w. That is a similarity. It makes the busy steps real and positive again, and the
//! angles that are left are multiples of arg w, which integers reduce exactly.

use num_complex::Complex64;

use crate::chain::structure::{start_distribution, steps_from, transition_matrix};
use crate::chain::{Chain, Start};
use crate::math::coefficient::Point;
use crate::math::{Elimination, SquareMatrix};

/// A chain, with what all its resolvents share.
#[derive(Clone, Debug)]
pub struct Resolvents {
    chain: Chain,
    start_distribution: Vec<f64>,
    /// Only a fixed start feels the period enough to need them.
    heights: Option<Vec<i64>>,
}

/// The resolvent at one point.
pub struct Resolvent<'a> {
    chain: &'a Chain,
    /// wM and R(w), both turned.
    steps: SquareMatrix<Complex64>,
    inverse: SquareMatrix<Complex64>,
    /// μR(w): the generating function of the distribution of the last context.
    pub last_context: Vec<Complex64>,
}

impl Resolvents {
    pub fn new(chain: &Chain, transitions: u64) -> Self {
        let start_distribution = start_distribution(chain);
        let is_fixed = chain.start() != Start::Stationary;
        Self {
            chain: chain.clone(),
            heights: is_fixed.then(|| heights(chain, &start_distribution, transitions)),
            start_distribution,
        }
    }

    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    pub fn start_distribution(&self) -> &[f64] {
        &self.start_distribution
    }

    pub fn at(&self, point: Point) -> Resolvent<'_> {
        let (chain, size) = (&self.chain, self.chain.contexts());
        // No period is longer than the number of contexts, so a smaller angle is near no other
        // root.
        let is_near_one = point.angle().abs() * (size as f64) < 1.0;
        let heights = self.heights.as_ref().filter(|_| !is_near_one);
        let unturned = point.with_complement();

        let mut steps = SquareMatrix::filled(size, Complex64::ZERO);
        let mut defects = vec![Complex64::ZERO; size];
        for (i, defect) in defects.iter_mut().enumerate() {
            for (j, probability) in steps_from(chain, i) {
                let (w, complement) = heights.map_or(unturned, |h| {
                    point.turned(1 + h[i] - h[j]).with_complement()
                });
                steps[(i, j)] = probability * w;
                *defect += probability * complement;
            }
        }
        let inverse = Elimination::new(steps.clone(), defects).inverse();

        let last_context = match (chain.start(), heights) {
            (Start::Stationary, _) => {
                let always = unturned.1.inv();
                self.start_distribution
                    .iter()
                    .map(|probability| probability * always)
                    .collect()
            }
            (Start::Fixed(first), None) => inverse.row(first).to_vec(),
            (Start::Fixed(first), Some(h)) => (0..size)
                .map(|i| {
                    inverse[(first, i)] * Complex64::cis(point.turned(h[i] - h[first]).angle())
                })
                .collect(),
        };
        Resolvent {
            chain,
            steps,
            inverse,
            last_context,
        }
    }
}

impl Resolvent<'_> {
    /// u_ij = w·M_ij·R_ji for each symbol j: the mean of its count, on paths that end in context i.
    pub fn mean_counts(&self, context: usize) -> Vec<Complex64> {
        let first = self.chain.next_context(context, 0);
        let mut means = self.steps.row(context)[first..][..self.chain.states()].to_vec();
        for (symbol, mean) in means.iter_mut().enumerate() {
            *mean *= self.inverse[(first + symbol, context)];
        }
        means
    }
}

/// Heights along the spanning tree of the steps that are taken most often, by Prim's algorithm.
fn heights(chain: &Chain, start_distribution: &[f64], transitions: u64) -> Vec<i64> {
    let (matrix, size) = (transition_matrix(chain), chain.contexts());
    let mut visits = start_distribution.to_vec();
    Elimination::new(matrix.clone(), vec![1.0 / transitions as f64; size]).solve_row(&mut visits);
    let flow = |i: usize, j: usize| visits[i] * matrix[(i, j)];

    let mut heights = vec![0; size];
    // Each context outside the tree, with its busiest link to it.
    let mut outside: Vec<(usize, f64)> = (0..size).map(|context| (context, 0.0)).collect();
    while let Some(next) = (0..outside.len()).max_by(|&a, &b| outside[a].1.total_cmp(&outside[b].1))
    {
        let (joined, _) = outside.swap_remove(next);
        for (context, link) in &mut outside {
            for (flow, rise) in [(flow(joined, *context), 1), (flow(*context, joined), -1)] {
                if flow > *link {
                    *link = flow;
                    heights[*context] = heights[joined] + rise;
                }
            }
        }
    }
    heights
}
