//! A lower bound from reversible chains on three states that mix. It tends to 5/2n.
//!
//! A reversible chain is a symmetric table of flows F_ij = u_i·u_j·exp(t_ij), with u_1 fixed and
//! t_ii = 0. If every |t_ij| ≤ h, Birkhoff's contraction theorem keeps its eigenvalues within
//! tanh(3h/4) of 0. The prior is a smooth bump on a box of these five parameters.
//!
//! A row is two coins: whether to go to state 1, and if not, whether to state 2. By Pinsker's
//! inequality a coin loses at least twice its squared error, which is tight for a fair coin, and at
//! the box's centre all are fair. Van Trees's inequality bounds that squared error by gᵀD⁻¹g, where
//! g is the mean gradient of the coin's bias, and D the information in the path and the prior.
//! Both are weighted by the probability that the coin is the next to be tossed.

use std::array::from_fn;
use std::num::NonZero;

use faer::Mat;
use faer::prelude::Solve;
use gauss_quad::GaussLegendre;
use itertools::{Itertools, iproduct};

use crate::math::add_multiple;
use crate::risk::minimax::class::MinimaxBound;
use crate::risk::minimax::space::normalised;

/// ln u_2, ln u_3, t_12, t_13 and t_23.
const PARAMETERS: usize = 5;
type Vector = [f64; PARAMETERS];
type Matrix = [Vector; PARAMETERS];

/// The Gauss nodes on each axis, for the bound and for the measure of its error.
const NODES: [usize; 2] = [5, 4];
/// No box holds an eigenvalue of a larger modulus, apart from the 1.
const LARGEST_MODULUS: f64 = 0.8;
/// A box must have some width, so the bound is left out under a stronger assumption.
const LARGEST_GAP: f64 = 0.999;

pub fn reversible_mixing_bound(n: u64, assumed_gap: f64) -> Option<MinimaxBound> {
    if assumed_gap > LARGEST_GAP {
        return None;
    }
    // A wider box tells the predictor less, and a narrower one keeps the coins nearer to fair.
    let width = (n as f64).powf(-0.25).min(0.4);
    let modulus = (1.0 - assumed_gap).min(LARGEST_MODULUS);
    let h = (4.0 * width).min(modulus.atanh() * 4.0 / 3.0);
    let half_widths = [2.5 * width, 2.5 * width, h, h, h];
    let [fine, coarse] = NODES.map(|nodes| integrate(half_widths, n, nodes));
    let member = flows([0.3, -0.3, -0.4, 0.2, -0.3], half_widths);
    Some(MinimaxBound::of_prior(
        fine - (fine - coarse).abs(),
        "random reversible chains that mix",
        normalised(member.map(Vec::from).to_vec()),
    ))
}

/// The gradient of ln F_ij, which is the same everywhere.
fn flow_gradient(i: usize, j: usize) -> Vector {
    let ends = |state| f64::from(i == state) + f64::from(j == state);
    let joins = |sum| f64::from(i != j && i + j == sum);
    [ends(1), ends(2), joins(1), joins(2), joins(3)]
}

/// The flows at a place in the box, given by coordinates in [−1, 1]. They add up to 1.
fn flows(place: Vector, half_widths: Vector) -> [[f64; 3]; 3] {
    const CENTRE: [f64; 3] = [2.0, 1.0, 1.0];
    let flows: [[f64; 3]; 3] = from_fn(|i| {
        from_fn(|j| {
            let gradient = flow_gradient(i, j);
            let terms =
                (0..PARAMETERS).map(|axis| gradient[axis] * place[axis] * half_widths[axis]);
            CENTRE[i] * CENTRE[j] * terms.sum::<f64>().exp()
        })
    });
    let total: f64 = flows.as_flattened().iter().sum();
    flows.map(|row| row.map(|flow| flow / total))
}

/// The sums g and D of one coin.
#[derive(Clone, Copy, Default)]
struct Coin {
    gradient: Vector,
    information: Matrix,
}

fn integrate(half_widths: Vector, n: u64, nodes: usize) -> f64 {
    let rule = GaussLegendre::new(NonZero::new(nodes).expect("a rule has nodes"));
    let mut coins = [[Coin::default(); 2]; 3];
    for point in [(); PARAMETERS]
        .map(|()| rule.iter())
        .into_iter()
        .multi_cartesian_product()
    {
        // On each axis the prior's density is 15/16·(1 − x²)².
        let density = |&&(x, weight): &&(f64, f64)| weight * 15.0 / 16.0 * (1.0 - x * x).powi(2);
        let place: Vector = from_fn(|axis| point[axis].0);
        let score =
            from_fn(|axis| -4.0 * place[axis] / (1.0 - place[axis].powi(2)) / half_widths[axis]);
        let weight = point.iter().map(density).product();
        add_chain(&mut coins, flows(place, half_widths), score, weight, n);
    }
    let loss = |coin: &Coin| {
        let information = Mat::from_fn(PARAMETERS, PARAMETERS, |a, b| coin.information[a][b]);
        let gradient = Mat::from_fn(PARAMETERS, 1, |a, _| coin.gradient[a]);
        let solved = information.partial_piv_lu().solve(&gradient);
        2.0 * (gradient.transpose() * solved)[(0, 0)]
    };
    coins.as_flattened().iter().map(loss).sum()
}

/// Adds one chain's share to the sums. `score` is the gradient of the prior's log-density there.
fn add_chain(coins: &mut [[Coin; 2]; 3], flows: [[f64; 3]; 3], score: Vector, weight: f64, n: u64) {
    // The flow from i to the states from `first` on, and the gradient of its logarithm.
    let tail = |i: usize, first: usize| {
        let flow: f64 = flows[i][first..].iter().sum();
        let mut gradient = Vector::default();
        for (j, part) in flows[i].iter().enumerate().skip(first) {
            add_multiple(&mut gradient, part / flow, &flow_gradient(i, j));
        }
        (flow, gradient)
    };
    let rows: [_; 3] = from_fn(|i| tail(i, 0));
    let mut step_information = [Matrix::default(); 3];
    let (mut score, mut trace_of_square) = (score, 0.0);
    for (i, j) in iproduct!(0..3, 0..3) {
        let (probability, gradient) = (flows[i][j] / rows[i].0, flow_gradient(i, j));
        add_square(
            &mut step_information[i],
            probability,
            difference(gradient, rows[i].1),
        );
        // Dividing the flows by their total takes their mean gradient off each.
        add_multiple(&mut score, -flows[i][j], &gradient);
        trace_of_square += probability * flows[j][i] / rows[j].0;
    }
    // No eigenvalue but the 1 is larger than this.
    let modulus = (trace_of_square - 1.0)
        .clamp(0.0, LARGEST_MODULUS.powi(2))
        .sqrt();

    for (i, side) in iproduct!(0..3, 0..2) {
        let (coin, (flow, flow_score)) = (&mut coins[i][side], tail(i, side));
        let bias_gradient = difference(flow_gradient(i, side), flow_score);
        add_multiple(&mut coin.gradient, weight * flows[i][side], &bias_gradient);
        let whole_score = from_fn(|axis| score[axis] + flow_score[axis]);
        add_square(&mut coin.information, weight * flow, whole_score);
        // Read backwards, a path that ends in i is the same chain run from i.
        for (j, information) in step_information.iter().enumerate() {
            let early = (rows[j].0 / rows[i].0).sqrt() * modulus / (1.0 - modulus);
            let visits = f64::from(i == j) + (n - 2) as f64 * rows[j].0 + early;
            let sum = coin.information.as_flattened_mut();
            add_multiple(sum, weight * flow * visits, information.as_flattened());
        }
    }
}

fn difference(a: Vector, b: Vector) -> Vector {
    from_fn(|axis| a[axis] - b[axis])
}

/// sum += weight·v·vᵀ
fn add_square(sum: &mut Matrix, weight: f64, vector: Vector) {
    for (row, entry) in sum.iter_mut().zip(vector) {
        add_multiple(row, weight * entry, &vector);
    }
}
