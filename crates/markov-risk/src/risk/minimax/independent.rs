//! Bounds for independent draws on k symbols, where each count is binomial.

use std::iter::repeat_n;

use super::class::MinimaxBound;
use super::priors::DigammaExcess;
use super::space::normalised;
use crate::chain::Chain;
use crate::math::{climb_by_parabolas, shortfall};

/// Krichevskiy's constant: no add-c rule has a smaller worst case as n grows.
pub(super) const BEST_FIXED_C: f64 = 0.509;
/// The trapezoid rule in the logit of a probability, which gives five digits.
const LOGIT_STEP: f64 = 0.25;
const LOGIT_STEPS: std::ops::Range<i32> = -80..160;
/// The share that is taken off the lower bound, to cover both of its rules.
const QUADRATURE_ERROR: f64 = 1e-3;
/// The trapezoid rule in ln t, which gives six digits.
const LOG_STEP: f64 = 0.5;
const LOG_STEPS: std::ops::Range<i32> = -16..80;
/// The stride of a climb, in the logarithm of a rare symbol's probability.
const STRIDE: f64 = 0.2;

/// The Bayes risk of a Dirichlet(α, …, α) prior, which is E d(α + N) − d(kα + n). Here N counts the
/// symbol that is drawn next, so its probability is Beta(α + 1, (k − 1)α).
pub(super) fn independent_lower_bound(states: usize, n: u64) -> MinimaxBound {
    let (k, length) = (states as f64, n as f64);
    let alpha = (0.5 * (length / k).powf(0.25)).min(2.0);
    let excess = |shift| DigammaExcess::new(shift, length + k * alpha);
    let of_count = excess(alpha);
    let (mut sum, mut mass) = (0.0, 0.0);
    for step in LOGIT_STEPS {
        let odds = (f64::from(step) * LOGIT_STEP).exp() / k;
        let p = odds / (1.0 + odds);
        let density = p.powf(alpha + 1.0) * (1.0 + odds).powf(-(k - 1.0) * alpha);
        sum += density * of_count.mean(|y| (length * (-p * y).ln_1p()).exp());
        mass += density;
    }
    let nats = sum / mass - excess(length + k * alpha).mean(|_| 1.0);
    let member = with_equal_rows((1..=states).map(|j| (j + states) as f64).collect());
    MinimaxBound::of_prior(
        nats * (1.0 - QUADRATURE_ERROR),
        "independent draws from a random distribution",
        member,
    )
}

/// Add-c on its worst distribution. The risk is a sum of one function over the symbols, so it peaks
/// where they take two values: some symbols are rare or absent, and the others share what is left.
pub(super) fn independent_upper_bound(states: usize, n: u64) -> MinimaxBound {
    let (k, length) = (states as f64, n as f64);
    let mut worst = (0.0, Vec::new());
    for rare in 0..states {
        let common = states - rare;
        let mut risk_at = |p: f64| {
            let rest = (1.0 - rare as f64 * p) / common as f64;
            let nats = rare as f64 * symbol_risk(p, k, length)
                + common as f64 * symbol_risk(rest, k, length);
            if nats > worst.0 {
                worst = (
                    nats,
                    repeat_n(rest, common).chain(repeat_n(p, rare)).collect(),
                );
            }
            nats
        };
        risk_at(0.0);
        if common == 1 {
            let range = (1e-3 / (k + length)).ln()..=-k.ln();
            climb_by_parabolas(range, (4.0 / length).ln(), STRIDE, |log| risk_at(log.exp()));
        }
    }
    MinimaxBound::of_add_c(worst.0, BEST_FIXED_C, with_equal_rows(worst.1))
}

/// What a symbol of probability p adds to add-c's risk. With q = (np + c)/(n + kc), it is
/// p·φ(q/p − 1) + p·(ln(np + c) − E ln(N + c)), and Frullani's integral gives the second part.
fn symbol_risk(p: f64, k: f64, n: f64) -> f64 {
    let phi = |x: f64| shortfall(x.into(), (1.0 + x).into()).re;
    let (mean, total) = (n * p + BEST_FIXED_C, n + k * BEST_FIXED_C);
    if p == 0.0 {
        return mean / total;
    }
    let integrand = |step: i32| {
        let t = (f64::from(step) * LOG_STEP).exp() / mean;
        let y = -(-t).exp_m1();
        // ln E e^−tN + npt, whose terms of first order cancel.
        let spread = n * (p * phi(-y) - phi(-p * y));
        match t < 1.0 && spread < 1.0 {
            true => (-t * mean).exp() * spread.exp_m1(),
            false => (n * (-p * y).ln_1p() - BEST_FIXED_C * t).exp() - (-t * mean).exp(),
        }
    };
    let bias = phi(BEST_FIXED_C * (1.0 - k * p) / (total * p));
    p * (bias + LOG_STEP * LOG_STEPS.map(integrand).sum::<f64>())
}

fn with_equal_rows(weights: Vec<f64>) -> Chain {
    normalised(vec![weights.clone(); weights.len()])
}
