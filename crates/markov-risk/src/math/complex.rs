//! Complex logarithms that keep their digits near 1.

use num_complex::Complex64;

/// Below this |z|², a series is summed. Above it, a subtraction loses under two digits.
const SERIES_RADIUS_SQUARED: f64 = 0.02;

/// ln z, for |z| between 10⁻¹⁵⁰ and 10¹⁵⁰. It saves the `hypot` of `Complex64::ln`.
pub(super) fn ln(z: Complex64) -> Complex64 {
    Complex64::new(0.5 * z.norm_sqr().ln(), z.arg())
}

/// ln(1 + z)
pub fn ln_1p(z: Complex64) -> Complex64 {
    if z.norm_sqr() < SERIES_RADIUS_SQUARED {
        z - shortfall_series(z)
    } else {
        ln(1.0 + z)
    }
}

/// φ(z) = z − ln(1 + z). It takes 1 + z too, which the caller may know to more digits.
pub fn shortfall(z: Complex64, one_plus_z: Complex64) -> Complex64 {
    if z.norm_sqr() < SERIES_RADIUS_SQUARED {
        shortfall_series(z)
    } else {
        z - ln(one_plus_z)
    }
}

/// z − ln(1 + z) = zt − 2(t³/3 + t⁵/5 + …), with t = z/(2 + z).
fn shortfall_series(z: Complex64) -> Complex64 {
    const RECIPROCALS: [f64; 6] = [1. / 13., 1. / 11., 1. / 9., 1. / 7., 1. / 5., 1. / 3.];
    let t = z / (2.0 + z);
    let square = t * t;
    let tail = (RECIPROCALS.iter()).fold(Complex64::ZERO, |tail, term| term + tail * square);
    t * (z - 2.0 * tail * square)
}
