//! What the priors that hide a uniform coin behind a sticky state have in common.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use gauss_quad::GaussLegendre;
use num_complex::Complex64;
use serde::{Deserialize, Serialize};

use crate::math::coefficient::{Extraction, Lattice, Point, Value};
use crate::risk::Risk;
use crate::risk::exact::series::trusted;

const COIN_NODES: NonZero<usize> = NonZero::new(16).unwrap();

/// In t, where the coin's smaller probability is t⁴/2. The power smooths the logarithm at 0.
static COIN_RULE: LazyLock<GaussLegendre> = LazyLock::new(|| GaussLegendre::new(COIN_NODES));

/// The probabilities a and b of entering and of leaving the part of a chain that hides a coin.
/// Chain (34) has 2/n and 1/n; chains (44) and (109) have 1/n for both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairRates {
    pub enter: f64,
    pub leave: f64,
}

impl PairRates {
    /// a = 1/n and b = max(4/n, γ₀), which make the three-state lower bound climb steeply. For γ₀
    /// near 1, a is cut so that the assumption holds.
    pub fn steep(n: u64, assumed_gap: Option<f64>) -> Self {
        let leave = (4.0 / n as f64).max(assumed_gap.unwrap_or(0.0)).min(1.0);
        Self {
            enter: (1.0 / n as f64).min(1.0 - leave),
            leave,
        }
    }

    /// a = 1/n and b = 12/n, which make the order-2 lower bound climb steeply.
    pub fn steep_at_order_two(n: u64) -> Self {
        Self {
            enter: 1.0 / n as f64,
            leave: (12.0 / n as f64).min(1.0),
        }
    }

    /// The least absolute gap of the three-state prior's chains, whose eigenvalues are 1, 1 − a − b
    /// and (1 − b)(1 − 2q). The lower bound holds under any assumed gap up to this.
    pub fn least_gap(self) -> f64 {
        self.leave.min(2.0 - self.enter - self.leave)
    }
}

/// The mean of a risk over coins (p, 1 − p) with p uniform on [0, ½], as `AtLeast`.
///
/// `series_at(w)(coin)` is the generating function of the risk with that coin.
pub(super) fn mean_over_coins<Series: Fn([f64; 2]) -> Value>(
    transitions: u64,
    peaks: &[RangeInclusive<u64>],
    series_at: impl Fn(Point) -> Series,
) -> Option<Risk> {
    let mean_on = |lattice| {
        let mut extraction = Extraction::new(transitions, 1, lattice, peaks);
        while !extraction.is_done() {
            extraction.take_point(|point, mean| {
                let series = series_at(point);
                for (node, weight) in COIN_RULE.iter() {
                    let (t, weight) = (node.midpoint(1.0), weight / 2.0);
                    let p = t.powi(4) / 2.0;
                    mean[0] += series([p, 1.0 - p]) * Complex64::from(4.0 * t.powi(3) * weight);
                }
            });
        }
        trusted(extraction.coefficients()[0])
    };
    [Lattice::Coarse, Lattice::Fine]
        .into_iter()
        .find_map(mean_on)
        .map(Risk::AtLeast)
}
