//! Eigenvalues, with how far rounding may have moved each.
//!
//! A stable solver finds the exact eigenvalues of a matrix A that is within some δ of the one that
//! was meant. The true eigenvalues therefore lie in A's pseudospectrum, the set of z with
//! ‖(z − A)⁻¹‖ ≥ 1/δ, and each connected part of it holds as many true eigenvalues as computed ones
//! (Trefethen and Embree, "Spectra and Pseudospectra", chapter 2). The part around a simple
//! eigenvalue is a tiny disc. Around a Jordan block of size j, its radius is about δ^(1/j).
//!
//! That norm is measured at points near each eigenvalue, to see where its part ends.

use num_complex::Complex64;

use super::eigen::{eigenvalues, hessenberg_form, symmetric_eigenvalues};
use super::scalar::add_multiple;
use super::square::SquareMatrix;

/// At this share of the way to its nearest neighbour, an eigenvalue's own pole dominates the norm.
const NEAR: f64 = 1.0 / 64.0;
/// Allows for a norm that is estimated from below.
const MARGIN: f64 = 2.0;
/// The radius around a cluster grows by this factor until it clears the pseudospectrum, and once
/// more for the directions that are not measured.
const GROWTH: f64 = 1.3;
/// No eigenvalue of a matrix of probabilities is further than this from another.
const DIAMETER: f64 = 2.0;
/// Bisections of the logarithm of a distance, which place it to within a third of itself.
const BISECTIONS: usize = 7;

/// δ for a matrix of norm 1: the rounding of its entries, and the solver's backward error.
pub fn rounding_error(size: usize) -> f64 {
    (8.0 + size as f64) * f64::EPSILON
}

/// A computed eigenvalue, and where the true one lies.
#[derive(Clone, Copy, Debug)]
pub struct Enclosure {
    pub value: Complex64,
    /// The true eigenvalue is within this distance.
    pub radius: f64,
    /// Its modulus is larger by at most this. On the rim of a wide cluster that is far below the
    /// radius.
    pub outward: f64,
}

/// The solved eigenproblem of a matrix whose eigenvalues lie in the unit disc.
pub struct Pseudospectrum {
    values: Vec<Complex64>,
    /// δ
    noise: f64,
    /// `None` for a symmetric matrix, whose eigenvalues move by δ at most.
    hessenberg: Option<SquareMatrix>,
}

impl Pseudospectrum {
    /// `None` if the solver does not converge.
    pub fn of(matrix: &SquareMatrix) -> Option<Self> {
        let transpose = matrix.transposed();
        // ‖A‖² is at most the largest row sum times the largest column sum.
        let norm = (largest_row_sum(matrix) * largest_row_sum(&transpose)).sqrt();
        Some(Self {
            values: eigenvalues(matrix).or_else(|| eigenvalues(&transpose))?,
            noise: rounding_error(matrix.size()) * norm.max(1.0),
            hessenberg: Some(hessenberg_form(matrix)),
        })
    }

    /// `None` if the solver does not converge.
    pub fn of_symmetric(matrix: &SquareMatrix) -> Option<Self> {
        let values = symmetric_eigenvalues(matrix)?;
        Some(Self {
            values: values.into_iter().map(Complex64::from).collect(),
            noise: rounding_error(matrix.size()),
            hessenberg: None,
        })
    }

    pub fn values(&self) -> &[Complex64] {
        &self.values
    }

    /// One for each of [`values`](Self::values). A conjugate pair is measured once.
    pub fn enclosures(&self) -> Vec<Enclosure> {
        let mut all: Vec<Enclosure> = Vec::new();
        for (index, &value) in self.values.iter().enumerate() {
            all.push(match all.last() {
                Some(&last) if last.value == value.conj() => Enclosure { value, ..last },
                _ => self.enclosure(index),
            });
        }
        all
    }

    /// Costs O(size²) for an isolated eigenvalue, and some twenty times that in a cluster.
    pub fn enclosure(&self, index: usize) -> Enclosure {
        let value = self.values[index];
        let enclosure = |radius, outward| Enclosure {
            value,
            radius,
            outward,
        };
        let Some(hessenberg) = &self.hessenberg else {
            return enclosure(self.noise, self.noise);
        };
        let away = Complex64::cis(value.arg());
        // Below 1 outside the pseudospectrum. An overflow gives NaN, which counts as inside.
        let level = |step: Complex64| self.noise * resolvent_norm(hessenberg, value + away * step);
        let is_outside = |step: Complex64| level(step) < 1.0;

        let near = self.noise.max(NEAR * self.separation(index));
        // A simple pole's level falls as one over the distance, so one point gives the radius.
        let radius = MARGIN * near * level(near.into());
        if radius < near {
            return enclosure(radius, radius);
        }

        let (mut inside, mut outward) = (near, DIAMETER);
        for _ in 0..BISECTIONS {
            let middle = (inside * outward).sqrt();
            if is_outside(middle.into()) {
                outward = middle;
            } else {
                inside = middle;
            }
        }
        let is_enclosed = |radius: f64| {
            let directions = [-Complex64::ONE, Complex64::I, -Complex64::I];
            (directions.iter()).all(|direction| is_outside(direction * radius))
        };
        let mut radius = outward;
        while radius < DIAMETER && !is_enclosed(radius) {
            radius *= GROWTH;
        }
        enclosure(GROWTH * radius, GROWTH * outward)
    }

    /// The distance to the nearest other eigenvalue.
    fn separation(&self, index: usize) -> f64 {
        let others = (0..self.values.len()).filter(|&other| other != index);
        let squares = others.map(|other| (self.values[other] - self.values[index]).norm_sqr());
        squares.fold(DIAMETER * DIAMETER, f64::min).sqrt()
    }
}

fn largest_row_sum(matrix: &SquareMatrix) -> f64 {
    let sum = |row: &[f64]| row.iter().map(|entry| entry.abs()).sum();
    matrix.rows().map(sum).fold(0.0, f64::max)
}

/// An estimate of ‖(H − z)⁻¹‖ = ‖R⁻¹‖, by one step of the power method as in LINPACK.
fn resolvent_norm(hessenberg: &SquareMatrix, z: Complex64) -> f64 {
    let rows = triangular_factor(hessenberg, z);
    // Solves y·R = b, where each b_i is ±1, whichever makes y grow.
    let mut left = vec![Complex64::ZERO; rows.len()];
    for (i, row) in rows.iter().enumerate() {
        let solved = (left[i] + left[i].re.signum()) / row[0];
        left[i] = solved;
        add_multiple(&mut left[i + 1..], -solved, &row[1..]);
    }
    // Solves R·x = y*.
    let mut right = vec![Complex64::ZERO; rows.len()];
    for (i, row) in rows.iter().enumerate().rev() {
        let known = row[1..].iter().zip(&right[i + 1..]);
        right[i] = (left[i].conj() - known.map(|(a, b)| a * b).sum::<Complex64>()) / row[0];
    }
    let squared_length = |vector: &[Complex64]| vector.iter().map(|x| x.norm_sqr()).sum::<f64>();
    (squared_length(&right) / squared_length(&left)).sqrt()
}

/// The rows of R in H − z = QR, each from the diagonal on, by Givens rotations.
fn triangular_factor(hessenberg: &SquareMatrix, z: Complex64) -> Vec<Vec<Complex64>> {
    let mut rows = Vec::with_capacity(hessenberg.size());
    let mut upper: Vec<Complex64> = hessenberg.row(0).iter().map(Complex64::from).collect();
    upper[0] -= z;
    for (i, lower) in hessenberg.rows().skip(1).enumerate() {
        let length = (upper[i].norm_sqr() + lower[i] * lower[i]).sqrt();
        let (cos, sin) = (upper[i] / length, lower[i] / length);
        let rotate = |(above, &below): (&mut Complex64, &f64)| {
            let finished = cos.conj() * *above + sin * below;
            *above = cos * below - sin * *above;
            finished
        };
        let mut row: Vec<Complex64> = upper[i..].iter_mut().zip(&lower[i..]).map(rotate).collect();
        // The lower row's −z is rotated on its own, which keeps that row real.
        row[1] -= sin * z;
        upper[i + 1] -= cos * z;
        rows.push(row);
    }
    rows.push(upper.split_off(rows.len()));
    rows
}
