//! Eigenvalues. No other file uses faer, whose generic code is large.

use faer::{Mat, Side};
use num_complex::Complex64;

use super::SquareMatrix;

/// The eigenvalues in no order, or `None` if the iteration does not converge.
pub fn eigenvalues(matrix: &SquareMatrix) -> Option<Vec<Complex64>> {
    to_faer(matrix).eigenvalues().ok()
}

/// The eigenvalues of a symmetric matrix, least first, or `None` if the iteration does not
/// converge.
pub fn symmetric_eigenvalues(matrix: &SquareMatrix) -> Option<Vec<f64>> {
    to_faer(matrix).self_adjoint_eigenvalues(Side::Lower).ok()
}

fn to_faer(matrix: &SquareMatrix) -> Mat<f64> {
    Mat::from_fn(matrix.size(), matrix.size(), |i, j| matrix[(i, j)])
}
