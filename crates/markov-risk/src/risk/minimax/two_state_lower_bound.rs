//! The lower bound for two states: the Bayes risk of the prior (61), on the step paths 2…21…1.

use crate::chain::structure::stationary_distribution;
use crate::chain::{Chain, MAX_LENGTH};
use crate::estimator::kl_loss;
use crate::math::long_sum;
use crate::risk::Risk;
use crate::risk::exact::hybrid::StepPaths;

/// (60) needs α = ln(1/γ₀) above 1, and the prior grows without bound as α falls to 1.
const LEAST_ALPHA: f64 = 1.05;

/// The chains of (61) that keep the assumption. They enter state 1 with probability 1/n, and leave
/// it with probability α⁻ᵐ for β < m < 5β. Without an assumption, or with one below 1/n, γ₀ is 1/n.
pub fn two_state_prior(n: u64, assumed_gap: Option<f64>) -> Vec<Chain> {
    let enter = 1.0 / n as f64;
    let assumption = assumed_gap.unwrap_or(0.0);
    let alpha = -assumption.max(enter).ln();
    if alpha < LEAST_ALPHA {
        return Vec::new();
    }
    let beta = (alpha / (5.0 * alpha.ln())).ceil() as i32;
    (beta + 1..5 * beta)
        .map(|m| alpha.powi(-m))
        .filter(|leave| (enter + leave).min(2.0 - enter - leave) > assumption)
        .filter_map(|leave| Chain::from_rows(&[[1.0 - leave, leave], [enter, 1.0 - enter]]).ok())
        .collect()
}

/// (63) and (64) with the paths' exact probabilities, as `AtLeast`. It is `None` if the prior is
/// empty or n is out of range.
pub fn two_state_lower_bound(n: u64, assumed_gap: Option<f64>) -> Option<Risk> {
    let prior = two_state_prior(n, assumed_gap);
    if prior.is_empty() || n > MAX_LENGTH {
        return None;
    }
    let paths: Vec<StepPaths> = prior
        .iter()
        .map(|chain| StepPaths::ending_in(0, chain, &stationary_distribution(chain)))
        .collect();
    let total = long_sum(n - 1, n as f64, |run, waits| {
        let probabilities: Vec<f64> = paths
            .iter()
            .map(|paths| paths.probability(run, waits))
            .collect();
        let evidence: f64 = probabilities.iter().sum();
        if evidence < f64::MIN_POSITIVE {
            return 0.0;
        }
        let rows = || {
            probabilities
                .iter()
                .zip(&prior)
                .map(|(probability, chain)| (probability, chain.row(0)))
        };
        let guess = [0, 1].map(|j| {
            rows()
                .map(|(probability, row)| probability / evidence * row[j])
                .sum()
        });
        rows()
            .map(|(probability, row)| probability * kl_loss(row, &guess))
            .sum()
    });
    Some(Risk::AtLeast(total / prior.len() as f64))
}
