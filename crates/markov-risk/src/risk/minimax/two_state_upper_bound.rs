//! The upper bound for two states: the hybrid's exact risk on the worst chain found.
//!
//! A chain flips with probabilities a ≤ b, and its absolute gap is 1 − |1 − a − b|. The peaks of
//! the risk lie on the border of the region that keeps the assumption, or on its line of symmetry.
//! Each of those ridges is climbed in ln a, from near where its peak is known to be.

use super::WorstChain;
use crate::chain::{Chain, MAX_LENGTH};
use crate::estimator::Estimator;
use crate::math::climb_by_parabolas;

/// In ln a. A parabola over this stride misses even a lopsided peak by only about 10⁻⁵.
const STRIDE: f64 = 0.08;
/// The least n·a. Below it the risk is that of a = 0, to five digits.
const LEAST_ENTRIES: f64 = 1e-7;
/// The ridge a + b = 2 − γ₀ is climbed if it holds chains with n·a below this.
const FEW_ENTRIES: f64 = 10.0;

/// The chains with b = offset + slope·a, for a in a range.
struct Ridge {
    offset: f64,
    slope: f64,
    least: f64,
    most: f64,
    /// n·a near the peak.
    entries: f64,
}

/// The worst chain found with a gap of at least `assumed_gap`, for the hybrid that is assumed it.
/// It is `None` if n is out of range or the assumption is no gap.
pub fn two_state_upper_bound(n: u64, assumed_gap: Option<f64>) -> Option<WorstChain> {
    let (length, gap) = (n as f64, assumed_gap.unwrap_or(0.0));
    if !(2..=MAX_LENGTH).contains(&n) || !(0.0..=1.0).contains(&gap) {
        return None;
    }
    // A chain that stays in one state keeps every assumption, and is the worst at the smallest n.
    let constant = Chain::from_rows(&[[1.0, 0.0]; 2]).expect("each row is a distribution");
    let mut worst = None;
    WorstChain::challenge(&mut worst, constant, n, Estimator::Hybrid { assumed_gap });
    for ridge in ridges(length, gap) {
        let least = ridge.least.max(LEAST_ENTRIES / length);
        if least > ridge.most {
            continue;
        }
        let guess = (ridge.entries / length).ln();
        climb_by_parabolas(least.ln()..=ridge.most.ln(), guess, STRIDE, |log_a| {
            let a = log_a.exp().clamp(least, ridge.most);
            let b = (ridge.offset + ridge.slope * a).min(1.0);
            let chain =
                Chain::from_rows(&[[1.0 - a, a], [b, 1.0 - b]]).expect("a and b are probabilities");
            WorstChain::challenge(&mut worst, chain, n, Estimator::Hybrid { assumed_gap })
        });
    }
    worst
}

fn ridges(length: f64, gap: f64) -> Vec<Ridge> {
    let symmetric = Ridge {
        offset: 0.0,
        slope: 1.0,
        least: gap / 2.0,
        most: 1.0 - gap / 2.0,
        entries: 2.7,
    };
    let slowest = Ridge {
        offset: gap,
        slope: -1.0,
        least: 0.0,
        most: gap / 2.0,
        entries: 2.2 + 5.0 * gap / (1.0 - gap + 2.0 / length.sqrt()),
    };
    let returning_at_once = Ridge {
        offset: 1.0,
        slope: 0.0,
        least: 0.0,
        most: 1.0 - gap,
        entries: 1.6 + 2.5 * gap.powf(0.25),
    };
    let most_periodic = Ridge {
        offset: 2.0 - gap,
        slope: -1.0,
        least: 1.0 - gap,
        most: 1.0 - gap / 2.0,
        entries: 4.0,
    };
    let mut ridges = vec![symmetric, slowest, returning_at_once];
    if most_periodic.least * length < FEW_ENTRIES {
        ridges.push(most_periodic);
    }
    ridges
}
