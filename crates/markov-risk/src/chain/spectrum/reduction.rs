//! Splits an eigenproblem by the chain's structure, before a solver sees what is left.
//!
//! A solver scatters the eigenvalues of a Jordan block of size j by about 10^(−16/j). Each step here
//! is exact, so the blocks that it takes apart lose nothing.

use itertools::Itertools;
use num_complex::Complex64;

use super::block::Block;
use super::eigenvalue::Eigenvalue;
use super::scaling::{closed_scales, transient_scales};
use super::solver::{Form, Solver};
use super::twins::merge_twins;
use crate::chain::structure::{Classes, stationary_distribution_of};
use crate::math::{SquareMatrix, rounding_error};

/// A reset is not taken away if that would multiply an entry's relative error by more than this.
const MAX_CANCELLATION: f64 = 1e4;

/// The eigenvalues of a transition matrix: 1, then the others by their distance. `None` if the
/// solver does not converge.
pub fn eigenvalues_of(matrix: &SquareMatrix, classes: &Classes) -> Option<Vec<Eigenvalue>> {
    let mut all = Vec::new();
    // A closed class comes first, and with it the eigenvalue 1.
    for class in classes.all().iter().sorted_by_key(|class| !class.is_closed) {
        let block = Block::of(matrix, &class.members);
        let roots = class.period.filter(|_| class.is_closed).unwrap_or(0);
        all.extend(eigenvalues_of_class(block, roots, class.is_reversible)?);
    }
    all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    Some(all)
}

/// `roots` is the period of a closed class, whose eigenvalue 1 comes first, and 0 for another.
pub fn eigenvalues_of_class(
    block: Block,
    roots: usize,
    is_reversible: bool,
) -> Option<Vec<Eigenvalue>> {
    let error = rounding_error(block.size());
    let (block, of_twins) = merge_twins(block, false);
    let mut all = if block.size() == 1 && roots > 0 {
        vec![Eigenvalue::on_unit_circle(Complex64::ONE)]
    } else if block.size() == 1 {
        let value = block.steps[(0, 0)].into();
        vec![Eigenvalue::with_relative_error(
            value,
            block.exits[0],
            error,
        )]
    } else if is_reversible {
        Solver::new(block, roots, Form::Symmetric).eigenvalues()?
    } else if roots == 0 {
        let form = Form::Scaled(transient_scales(&block));
        Solver::new(block, roots, form).eigenvalues()?
    } else {
        eigenvalues_of_irreversible(block, roots)?
    };
    all.extend(of_twins);
    Some(all)
}

/// For a closed class without twins.
fn eigenvalues_of_irreversible(block: Block, period: usize) -> Option<Vec<Eigenvalue>> {
    if let Some(reset) = Reset::splitting(&block.steps) {
        return reset.eigenvalues();
    }
    let distribution = stationary_distribution_of(&block.steps);
    // A countdown has no twins, but backwards in time it is a run that resets.
    if let Some(reversed) = block.reversed(&distribution)
        && let (merged, of_twins) = merge_twins(reversed, true)
        && !of_twins.is_empty()
    {
        return Some([eigenvalues_of_class(merged, period, false)?, of_twins].concat());
    }
    Solver::new(block, period, Form::Scaled(closed_scales(&distribution))).eigenvalues()
}

/// P as a mixture: with some probability the next context is drawn from one fixed distribution,
/// the columns' minima, and otherwise it follows a chain Q. Apart from 1, the eigenvalues of P are
/// those of Q times the probability of following Q.
struct Reset {
    probability: f64,
    /// Q
    rest: SquareMatrix,
    classes: Classes,
    /// Q's entries have this many times the rounding error of P's.
    cancellation: f64,
}

impl Reset {
    /// `None` unless Q falls into several classes.
    fn splitting(matrix: &SquareMatrix) -> Option<Self> {
        let size = matrix.size();
        let least = |column| matrix.rows().map(|row| row[column]).fold(1.0, f64::min);
        let minima = (0..size).map(least).collect_vec();
        let probability: f64 = minima.iter().sum();
        let following = 1.0 - probability;
        if probability == 0.0 || following < 1.0 / MAX_CANCELLATION {
            return None;
        }
        let rest = SquareMatrix::from_fn(size, |i, j| (matrix[(i, j)] - minima[j]) / following);
        // The diagonal follows from the other entries, and its own rounding is in every bound.
        let cancellation = (0..size)
            .cartesian_product(0..size)
            .filter(|&(i, j)| i != j && rest[(i, j)] > 0.0)
            .map(|entry| matrix[entry] / (rest[entry] * following))
            .fold(1.0 / following, f64::max);
        let classes = (cancellation <= MAX_CANCELLATION).then(|| Classes::of_matrix(&rest))?;
        (!classes.is_irreducible()).then_some(Self {
            probability,
            rest,
            classes,
            cancellation,
        })
    }

    fn eigenvalues(&self) -> Option<Vec<Eigenvalue>> {
        let (following, rounding) = (1.0 - self.probability, rounding_error(self.rest.size()));
        let shrunk = |of_rest: &Eigenvalue| {
            let distance = (self.probability + following * of_rest.distance).min(1.0);
            let [below, above] = of_rest.distance_bounds.map(|bound| {
                self.cancellation * following * (bound - of_rest.distance).abs()
                    + rounding * distance
            });
            Eigenvalue {
                value: following * of_rest.value,
                error: self.cancellation * following * of_rest.error + rounding,
                distance,
                distance_bounds: [distance - below, distance + above],
            }
        };
        let mut all = vec![Eigenvalue::on_unit_circle(Complex64::ONE)];
        let of_rest = eigenvalues_of(&self.rest, &self.classes)?;
        all.extend(of_rest[1..].iter().map(shrunk));
        Some(all)
    }
}
