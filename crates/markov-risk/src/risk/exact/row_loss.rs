//! Add-c's loss on one row, when its counts are geometric.
//!
//! With count j of mean u_j, their total of mean v, and q_j = (1 + u_j)/(k + v), the loss
//! E ln(N + kc) + Σ_j M_j·(ln M_j − E ln(N_j + c)) equals
//!
//! ```text
//! Σ_j M_j·φ(q_j/M_j − 1) − ln(1 + (k − 1)/(1 + v)) + ψ_kc(v) − Σ_j M_j·ψ_c(u_j)
//! ```
//!
//! The first form subtracts terms near ln n to leave 1/n. In the second, every term is near 1/n.

use std::sync::Arc;

use num_complex::Complex64;

use crate::math::coefficient::Value;
use crate::math::{Geometric, LogMean, ln_1p, shortfall};

/// A smaller entry adds to the loss what a zero does, and dividing by it could overflow.
const NEGLIGIBLE_PROBABILITY: f64 = 1e-100;

/// The tables that add-c needs on k states.
#[derive(Clone, Debug)]
pub struct Smoothing {
    entry: Arc<LogMean>,
    total: Arc<LogMean>,
}

impl Smoothing {
    pub fn new(c: f64, states: usize) -> Self {
        Self {
            entry: LogMean::shifted_by(c),
            total: LogMean::shifted_by(c * states as f64),
        }
    }
}

/// Sets the loss under each smoothing, for the true distribution `row` and counts with these means.
pub fn row_losses(row: &[f64], means: &[Complex64], rules: &[Smoothing], losses: &mut [Value]) {
    let states = row.len() as f64;
    let total_mean: Complex64 = means.iter().sum();
    let total = Geometric::with_mean(total_mean);
    for (loss, rule) in losses.iter_mut().zip(rules) {
        *loss = rule.total.excess(&total).into();
    }

    let share = (states + total_mean).inv();
    let mut common = Value::from(-ln_1p((states - 1.0) * total.zero_probability()));
    let mut unneeded = Complex64::ZERO;
    for (&probability, &mean) in row.iter().zip(means) {
        if probability < NEGLIGIBLE_PROBABILITY {
            unneeded += 1.0 + mean;
            continue;
        }
        let ratio = (1.0 + mean) * share / probability;
        common += (probability * shortfall(ratio - 1.0, ratio)).into();
        let count = Geometric::with_mean(mean);
        for (loss, rule) in losses.iter_mut().zip(rules) {
            *loss += (-probability * rule.entry.excess(&count)).into();
        }
    }
    common += (unneeded * share).into();
    losses.iter_mut().for_each(|loss| *loss += common);
}
