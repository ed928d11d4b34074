//! Lower bounds from chains that mix, for paths too long for a grid on all chains.
//!
//! The prior's density is √(u(1 − u)·v(1 − v))·(1 − (λ/w)²)², where λ = 1 − u − v and w = 1 − γ₀.
//! The last factor is there only under an assumed gap.
//!
//! Given a cell, u and v have independent Beta likelihoods, so the posterior is a small sum. The
//! Bayes risk varies over cells only as fast as the prior does, so a few hundred cells give it.

use std::num::NonZero;
use std::sync::LazyLock;

use gauss_quad::GaussLegendre;
use itertools::{Itertools, iproduct};

use crate::estimator::kl_loss;
use crate::estimator::minimax::WeightedChain;
use crate::estimator::minimax::class::{Class, angle, probability};

const OUTER_NODES: NonZero<usize> = NonZero::new(24).unwrap();
static OUTER_RULE: LazyLock<GaussLegendre> = LazyLock::new(|| GaussLegendre::new(OUTER_NODES));
/// A Beta distribution is summed at this many nodes on each side, this many deviations apart.
const BETA_NODES: i32 = 9;
const BETA_SPACING: f64 = 0.65;
/// The cells of shorter paths are too few for an integral to stand for their sum.
const LEAST_LENGTH: u64 = 100;
/// The least w·√n. A narrower class is too thin for those nodes.
const LEAST_WIDTH: f64 = 2.5;
/// Cells count if their own λ is within this many times 1/√n of the class.
const SPILL: f64 = 2.5;

/// The Bayes risk in nats, and the prior at the nodes of its quadrature.
pub fn smooth_prior(class: Class) -> (f64, Vec<WeightedChain>) {
    let (length, width) = (class.length(), 1.0 - class.gap);
    let deviation = 1.0 / length.sqrt();
    if class.n < LEAST_LENGTH || width < LEAST_WIDTH * deviation {
        return independent_draws(length);
    }
    let density = Density { width };
    let mut prior = band(width);
    for chain in &mut prior {
        let [u, v] = chain.flips;
        chain.weight *= (u * (1.0 - u) * v * (1.0 - v)).sqrt() * density.across(u + v);
    }
    let total: f64 = prior.iter().map(|chain| chain.weight).sum();
    prior.iter_mut().for_each(|chain| chain.weight /= total);

    let cells = iproduct!(band(width + SPILL * deviation), [false, true]);
    let risk = |(cell, starts_elsewhere): (WeightedChain, bool)| {
        cell.weight * density.cell_risk(length, cell.flips, starts_elsewhere)
    };
    // Paths that end in the other state add as much again.
    (2.0 * cells.map(risk).sum::<f64>() / total, prior)
}

/// Gauss nodes on the chains with |λ| ≤ `width`, weighted by area.
fn band(width: f64) -> Vec<WeightedChain> {
    let across = |(u, u_weight): (f64, f64)| {
        let vs = gauss_nodes((1.0 - width - u).max(0.0), (1.0 + width - u).min(1.0));
        vs.map(move |(v, weight)| WeightedChain {
            flips: [u, v],
            weight: u_weight * weight,
        })
    };
    gauss_nodes(0.0, 1.0).flat_map(across).collect()
}

/// Nodes and weights on a range of probabilities, placed by angle to smooth a square root's ends.
fn gauss_nodes(low: f64, high: f64) -> impl Iterator<Item = (f64, f64)> {
    let (middle, half) = (
        angle(low).midpoint(angle(high)),
        (angle(high) - angle(low)) / 2.0,
    );
    OUTER_RULE.iter().map(move |(node, weight)| {
        let angle = middle + half * node;
        (probability(angle), half * weight * (2.0 * angle).sin())
    })
}

struct Density {
    width: f64,
}

impl Density {
    /// The prior's factor in u + v.
    fn across(&self, sum: f64) -> f64 {
        if self.width == 1.0 {
            return 1.0;
        }
        (1.0 - ((1.0 - sum) / self.width).powi(2)).max(0.0).powi(2)
    }

    /// Prior mass times posterior loss, for each unit of area, of the cells in which the last state
    /// and the other are left with these frequencies.
    fn cell_risk(&self, length: f64, frequencies: [f64; 2], starts_elsewhere: bool) -> f64 {
        let steps = length - 1.0 - f64::from(starts_elsewhere);
        let sum = frequencies[0] + frequencies[1];
        let visits = [1, 0].map(|other| steps * frequencies[other] / sum);
        let [us, vs] = [0, 1].map(|state| beta_nodes(frequencies[state], visits[state]));
        let posterior = us.iter().map(|&(u, u_weight)| {
            let opening = if starts_elsewhere { u } else { frequencies[1] };
            let given_u = vs
                .iter()
                .map(|&(v, weight)| weight * v / (u + v) * self.across(u + v));
            (u, u_weight * opening * given_u.sum::<f64>())
        });
        let posterior = posterior.collect_vec();
        let mass: f64 = posterior.iter().map(|(_, weight)| weight).sum();
        if mass == 0.0 {
            return 0.0;
        }
        let guess = posterior.iter().map(|(u, weight)| u * weight).sum::<f64>() / mass;
        let loss =
            |&(u, weight): &(f64, f64)| weight * kl_loss(&[u, 1.0 - u], &[guess, 1.0 - guess]);
        let cells_per_area = visits[0] * visits[1] / sum;
        cells_per_area / ((visits[0] + 1.0) * (visits[1] + 1.0))
            * posterior.iter().map(loss).sum::<f64>()
    }
}

/// Nodes p for the Beta distribution after `visits` with this frequency of leaving. Their weights
/// include the prior's factor √(p(1 − p)).
fn beta_nodes(frequency: f64, visits: f64) -> Vec<(f64, f64)> {
    let total = visits + 2.0;
    let mean = (frequency * visits + 1.0) / total;
    let step = BETA_SPACING / (total * mean * (1.0 - mean)).sqrt();
    let nodes = (-BETA_NODES..=BETA_NODES).map(|index| {
        let odds = mean / (1.0 - mean) * (step * f64::from(index)).exp();
        let p = odds / (1.0 + odds);
        (
            p,
            (-total * kl_loss(&[mean, 1.0 - mean], &[p, 1.0 - p])).exp(),
        )
    });
    let nodes = nodes.collect_vec();
    let sum: f64 = nodes.iter().map(|(_, weight)| weight).sum();
    nodes
        .into_iter()
        .map(|(p, weight)| (p, weight / sum * (p * (1.0 - p)).sqrt()))
        .collect()
}

/// The uniform prior on independent draws, which have the gap 1. With N = n + 2, the posterior
/// Beta(a, b) loses at least (1 − 1/6a − 1/6b)/2N, and the mean of 1/a is at most (1 + ln N)/(n + 1).
fn independent_draws(length: f64) -> (f64, Vec<WeightedChain>) {
    let total = length + 2.0;
    let nats = (1.0 - (1.0 + total.ln()) / (3.0 * (length + 1.0))) / (2.0 * total);
    let chain = |(u, weight)| WeightedChain {
        flips: [u, 1.0 - u],
        weight,
    };
    (nats, gauss_nodes(0.0, 1.0).map(chain).collect())
}
