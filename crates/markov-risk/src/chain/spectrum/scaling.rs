//! A diagonal similarity that makes a class's eigenvalues less sensitive to rounding.
//!
//! With x and y the right and left eigenvectors of the largest eigenvalue and w_i = √(y_i/x_i), the
//! matrix P_ij·w_i/w_j has that eigenvalue as its norm, however strongly the chain drifts.

use super::block::Block;

/// A transient class's eigenvectors come from its resolvent with this shift, squared this often.
/// They need not be accurate: any weights keep the eigenvalues.
const SHIFT: f64 = 1e-6;
const SQUARINGS: usize = 10;

/// w for a closed class, where x = 1 and y = π.
pub fn closed_scales(distribution: &[f64]) -> Vec<f64> {
    distribution.iter().copied().map(positive_root).collect()
}

/// w for a transient class. A high power of its resolvent is close to a multiple of x·y.
pub fn transient_scales(block: &Block) -> Vec<f64> {
    let mut power = block.resolvent(SHIFT);
    for _ in 0..SQUARINGS {
        let square = power.times(&power);
        let total: f64 = square.rows().flatten().sum();
        power = square.map(|entry| entry / total);
    }
    let root_of_sum = |row: &[f64]| positive_root(row.iter().sum());
    let transpose = power.transposed();
    (transpose.rows().zip(power.rows()))
        .map(|(column, row)| root_of_sum(column) / root_of_sum(row))
        .collect()
}

/// A weight that has underflowed is taken as the least that an `f64` holds.
fn positive_root(weight: f64) -> f64 {
    weight.max(f64::MIN_POSITIVE).sqrt()
}
