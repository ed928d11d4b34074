//! Gauss and Legendre's quadrature. The nodes are computed, since tables of them are large.

use std::f64::consts::PI;

/// Each step doubles the digits, and the first guess has two.
const NEWTON_STEPS: usize = 5;

/// The places and weights that integrate every polynomial of degree below 2·`nodes` over [0, 1].
pub fn gauss_rule(nodes: usize) -> Vec<(f64, f64)> {
    let node = |index: usize| {
        let mut x = (PI * (index as f64 + 0.75) / (nodes as f64 + 0.5)).cos();
        for _ in 0..NEWTON_STEPS {
            let (value, slope) = legendre(nodes, x);
            x -= value / slope;
        }
        let (_, slope) = legendre(nodes, x);
        ((1.0 - x) / 2.0, 1.0 / ((1.0 - x * x) * slope * slope))
    };
    (0..nodes).map(node).collect()
}

/// Legendre's polynomial and its slope, for |x| < 1.
fn legendre(degree: usize, x: f64) -> (f64, f64) {
    let (mut lower, mut value) = (0.0, 1.0);
    for m in (0..degree).map(|m| m as f64) {
        (lower, value) = (value, ((2.0 * m + 1.0) * x * value - m * lower) / (m + 1.0));
    }
    (value, degree as f64 * (lower - x * value) / (1.0 - x * x))
}
