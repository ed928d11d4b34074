//! The Bayes risk of a Dirichlet prior on a choice of the next symbol, from a fixed start.
//!
//! If the prior has the shapes α_j, and side j has been taken N_j times, the posterior has the
//! shapes a_j = α_j + N_j. With M_j the probability of side j, the posterior mean loses
//!
//! ```text
//! E[ Σ_j M_j·(d(a_j) − d(Σ_l a_l)) ]        d(x) = ψ(x + 1) − ln x
//! ```
//!
//! Each term has one count, which is geometric under the generating function in the path's length.

use std::iter::Sum;
use std::ops::Mul;

use num_complex::{Complex64, ComplexFloat};

use crate::chain::Chain;
use crate::math::coefficient::{Extraction, Lattice, Value};
use crate::risk::exact::peaks::peaks;
use crate::risk::exact::resolvent::Resolvents;

/// The step of the trapezoid rule in ln t, which gives d to five digits.
const LOG_STEP: f64 = 0.8;
/// The rule starts at t = e^−this/x for the largest x. What it leaves out is all but the same for
/// every x, and cancels in the loss.
const LOG_MARGIN: f64 = 6.0;
/// The rule ends where e^−xt is e^−this for the smallest x.
const LAST_EXPONENT: f64 = 16.0;

/// d(N + shift) = ∫ e^−(N + shift)t·(1/t − 1/(eᵗ − 1)) dt, as a sum of terms weight·(1 − y)^N.
#[derive(Clone, Debug)]
pub struct DigammaExcess {
    /// Each y with its weight.
    terms: Vec<(f64, f64)>,
}

impl DigammaExcess {
    /// It serves while N + shift is at most `largest`.
    pub fn new(shift: f64, largest: f64) -> Self {
        let nodes = (0..).map(|step| (f64::from(step) * LOG_STEP - LOG_MARGIN).exp() / largest);
        let term = |t: f64| {
            // The series keeps the digits that the subtraction would lose.
            let kernel = match t < 1e-3 {
                true => t / 2.0 - t * t / 12.0,
                false => 1.0 - t / t.exp_m1(),
            };
            (-(-t).exp_m1(), LOG_STEP * kernel * (-shift * t).exp())
        };
        let nodes = nodes.take_while(|t| shift * t < LAST_EXPONENT);
        Self {
            terms: nodes.map(term).collect(),
        }
    }

    /// E d(N + shift), given y ↦ E (1 − y)^N.
    pub fn mean(&self, transform: impl Fn(f64) -> f64) -> f64 {
        let terms = self.terms.iter();
        terms.map(|&(y, weight)| weight * transform(y)).sum()
    }

    /// E d(N + shift) for a geometric N with this mean.
    pub(super) fn geometric_mean<T: Mean>(&self, mean: T) -> T {
        let term =
            |&(y, weight): &(f64, f64)| <T as From<f64>>::from(weight) / (T::one() + mean * y);
        self.terms.iter().map(term).sum()
    }
}

/// The mean of a count under a generating function, at a real or a complex point.
pub(super) trait Mean: ComplexFloat + From<f64> + Mul<f64, Output = Self> + Sum {}

impl Mean for f64 {}
impl Mean for Complex64 {}

/// The mean loss on one chain after so many transitions, less its numerical error.
/// `row_loss(context, means)` is the loss on a row whose counts are geometric with these means.
pub(super) fn mean_loss(
    chain: &Chain,
    transitions: u64,
    row_loss: impl Fn(usize, &[Complex64]) -> Complex64,
) -> f64 {
    // A chain whose spectrum cannot be found counts as 0, which keeps a lower bound one.
    let Some(peaks) = peaks(chain, transitions) else {
        return 0.0;
    };
    let resolvents = Resolvents::new(chain, transitions);
    let mut extraction = Extraction::new(transitions, 1, Lattice::Coarse, &peaks);
    while !extraction.is_done() {
        extraction.take_point(|point, loss| {
            let resolvent = resolvents.at(point);
            for (context, &weight) in resolvent.last_context.iter().enumerate() {
                loss[0] += Value::from(weight * row_loss(context, &resolvent.mean_counts(context)));
            }
        });
    }
    let loss = extraction.coefficients()[0];
    loss.value - loss.error
}
