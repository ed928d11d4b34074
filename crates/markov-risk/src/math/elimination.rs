//! Gaussian elimination without subtraction, after Grassmann, Taksar and Heyman.
//!
//! I − P is given by the entries of P off the diagonal and by its row sums, the defects
//! 1 − Σ_j P_ij. Eliminating a row leaves a matrix of the same form, and each pivot is a defect
//! plus the rest of its row. So 1 − P_ii is never formed, and if P ≥ 0 every entry of the inverse
//! has a small relative error, however close to singular I − P is.

use std::ops::Range;

use num_traits::Zero;

use super::scalar::{Scalar, add_multiple};
use super::square::SquareMatrix;

/// The triangular factors of I − P.
#[derive(Clone, Debug)]
pub struct Elimination<T> {
    /// Multipliers below the diagonal, reciprocal pivots on it, and what is left of P above it.
    factors: SquareMatrix<T>,
    /// The columns of each row outside which it is zero. Rings and bands stay cheap.
    spans: Vec<Range<usize>>,
}

impl<T: Scalar> Elimination<T> {
    /// Factors I − P, which must be invertible. The diagonal of `weights`, P, is not read.
    pub fn new(mut weights: SquareMatrix<T>, mut defects: Vec<T>) -> Self {
        let mut spans = Vec::with_capacity(weights.size());
        for pivot in 0..weights.size() {
            let (row, lower) = weights.row_and_lower(pivot);
            let span = span_around(row, pivot);
            let later = pivot + 1..span.end;
            let defect = defects[pivot];
            let leaving = row[later.clone()].iter().fold(defect, |sum, &x| sum + x);
            let reciprocal = T::one() / leaving;
            for (target, target_defect) in lower.zip(&mut defects[pivot + 1..]) {
                if target[pivot].is_zero() {
                    continue;
                }
                let multiplier = target[pivot] * reciprocal;
                target[pivot] = multiplier;
                *target_defect = *target_defect + multiplier * defect;
                add_multiple(&mut target[later.clone()], multiplier, &row[later.clone()]);
            }
            weights[(pivot, pivot)] = reciprocal;
            spans.push(span);
        }
        Self {
            factors: weights,
            spans,
        }
    }

    /// Replaces the row vector x by x·(I − P)⁻¹.
    pub fn solve_row(&self, x: &mut [T]) {
        for (i, &Range { end, .. }) in self.spans.iter().enumerate() {
            let row = self.factors.row(i);
            let solved = x[i] * row[i];
            x[i] = solved;
            add_multiple(&mut x[i + 1..end], solved, &row[i + 1..end]);
        }
        for (i, &Range { start, .. }) in self.spans.iter().enumerate().rev() {
            let (row, solved) = (self.factors.row(i), x[i]);
            add_multiple(&mut x[start..i], solved, &row[start..i]);
        }
    }

    /// (I − P)⁻¹
    pub fn inverse(&self) -> SquareMatrix<T> {
        let size = self.factors.size();
        let mut inverse = SquareMatrix::filled(size, T::zero());
        for i in 0..size {
            inverse[(i, i)] = T::one();
            self.solve_row(inverse.row_mut(i));
        }
        inverse
    }
}

/// The shortest range that holds `centre` and every entry that is not zero.
fn span_around<T: Zero>(row: &[T], centre: usize) -> Range<usize> {
    let first = row[..centre].iter().position(|x| !x.is_zero());
    let last = row[centre..].iter().rposition(|x| !x.is_zero());
    first.unwrap_or(centre)..centre + last.unwrap_or(0) + 1
}
