//! The eigenvalues of one class, with 1 − |λ| accurate however small it is.
//!
//! A solver finds λ to about 10⁻¹⁶, which leaves no digit of a smaller 1 − |λ|. Such a slow
//! eigenvalue lies near a d-th root of unity, so Pᵈ has an eigenvalue 1 − g with a small g. The
//! resolvent of Pᵈ with shift s is found without subtraction, and its eigenvalue s/(s + g) gives g
//! whenever g is within a few decades of s. A ladder of shifts covers every scale.

use std::f64::consts::TAU;

use itertools::Itertools;
use num_complex::Complex64;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Eigenvalue;
use super::block::Block;
use crate::math::{self, SquareMatrix};

/// Above this distance from the unit circle, a direct solution has nine digits.
pub const SLOW: f64 = 1e-6;
/// Less than the spacing of the 256th roots of unity, and more than a slow eigenvalue strays.
const NEAR_ROOT: f64 = 0.01;
/// The solver cannot confuse rates this far apart: its error is below 10⁻¹⁴.
const APART: f64 = 1e-13;
/// A shift s serves g from s/10⁴ to 10⁴·s, and so costs at most four digits.
const REACH: f64 = 1e4;
/// Takes the shift down to 10⁻³⁰⁰.
const RUNGS: usize = 38;

pub struct Solver {
    block: Block,
    /// Merged away: each was an eigenvalue 0.
    zeros: usize,
    /// How many eigenvalues lie on the unit circle: the period of a closed class, else none.
    roots: usize,
    form: Form,
}

/// A matrix with the eigenvalues of P, or of a function of P, that a solver handles better.
enum Form {
    /// √P_ij·√P_ji, for a reversible class.
    Symmetric,
    /// P_ij·w_i/w_j. With w = √π its norm is 1, however uneven π is.
    Scaled(Vec<f64>),
}

/// The disagreement of the two routes measures the error.
#[derive(Clone, Copy)]
pub enum Route {
    Direct,
    /// Solves the transpose, with noise as large as a solver's own rounding added to each entry.
    /// Without the noise, both routes can drop the same tiny entry and agree on a wrong value.
    Disturbed,
}

/// An eigenvalue near a root of unity of this order.
struct Slow {
    index: usize,
    order: u32,
    /// −ln(λᵈ)/d, which is the same for each multiple d of the order.
    rate: Complex64,
}

impl Solver {
    /// `distribution` is π on the block's contexts, and is ignored unless it is positive.
    pub fn new(block: Block, distribution: Vec<f64>, roots: usize, is_reversible: bool) -> Self {
        let size = block.size();
        let (block, distribution) = block.merged(distribution);
        let form = if is_reversible {
            Form::Symmetric
        } else if distribution
            .iter()
            .all(|probability| probability.is_normal())
        {
            Form::Scaled(
                distribution
                    .iter()
                    .map(|probability| probability.sqrt())
                    .collect(),
            )
        } else {
            Form::Scaled(vec![1.0; distribution.len()])
        };
        Self {
            zeros: size - block.size(),
            block,
            roots,
            form,
        }
    }

    /// Whether the eigenvalues are well conditioned, so that one route is enough.
    pub fn is_symmetric(&self) -> bool {
        matches!(self.form, Form::Symmetric)
    }

    /// All eigenvalues, those on the unit circle first; `None` if an iteration does not converge.
    pub fn eigenvalues(&self, route: Route) -> Option<Vec<Eigenvalue>> {
        let mut values = self.solve(&self.block.steps, route)?;
        let roots = (0..self.roots)
            .map(|turn| root_of_unity(turn, self.roots))
            .collect_vec();
        for &root in &roots {
            take_nearest(&mut values, root)?;
        }
        let with_distance = |value, distance| Eigenvalue { value, distance };
        let mut all = Vec::new();
        all.extend(roots.iter().map(|&root| with_distance(root, 0.0)));
        all.extend(
            values
                .iter()
                .map(|&value| with_distance(value, 1.0 - value.norm())),
        );
        self.refine(&mut all[self.roots..], route)?;
        all.resize(all.len() + self.zeros, with_distance(Complex64::ZERO, 1.0));
        Some(all)
    }

    fn refine(&self, eigenvalues: &mut [Eigenvalue], route: Route) -> Option<()> {
        let mut slow = eigenvalues
            .iter()
            .enumerate()
            .filter(|(_, eigenvalue)| eigenvalue.distance < SLOW)
            .filter_map(|(index, Eigenvalue { value, .. })| {
                let order = (1..=self.block.size() as u32)
                    .find(|&d| (value.powu(d) - 1.0).norm() < NEAR_ROOT)?;
                Some(Slow {
                    index,
                    order,
                    rate: -value.powu(order).ln() / f64::from(order),
                })
            })
            .collect_vec();
        slow.sort_by_key(|slow| slow.order);
        share_one_power(&mut slow);
        for order in slow.iter().map(|slow| slow.order).dedup().collect_vec() {
            let mut rates = self.rates(order, route)?;
            // Those of lower orders are already accurate, and claim their own rates first.
            for slow in slow
                .iter_mut()
                .filter(|slow| order.is_multiple_of(slow.order))
            {
                let rate = take_nearest(&mut rates, slow.rate)?;
                if slow.order == order {
                    slow.rate = rate;
                }
            }
        }
        for Slow { index, rate, .. } in slow {
            eigenvalues[index].distance = -(-rate.re).exp_m1();
        }
        for Eigenvalue { value, distance } in eigenvalues
            .iter_mut()
            .filter(|eigenvalue| eigenvalue.distance < SLOW)
        {
            *distance = distance.max(0.0);
            *value *= (1.0 - *distance) / value.norm();
        }
        Some(())
    }

    /// −ln(1 − g)/d for the eigenvalues 1 − g of Pᵈ, other than exact ones. A g too small for an
    /// `f64` counts as 0.
    fn rates(&self, order: u32, route: Route) -> Option<Vec<Complex64>> {
        let power = self.block.power(order.into());
        let exact = if self.roots == 0 {
            0
        } else {
            num_integer::gcd(self.roots, order as usize)
        };
        let wanted = power.size() - exact;
        let mut found = Vec::with_capacity(wanted);
        let mut shift = 1.0 / REACH;
        for _ in 0..RUNGS {
            let images = self.solve(&power.resolvent(shift), route)?;
            let ratios = images
                .iter()
                .map(|image| (1.0 - image) / image)
                .filter(|ratio| ratio.is_finite());
            let missing = ratios
                .into_iter()
                .sorted_by(|a, b| a.norm().total_cmp(&b.norm()))
                .skip(exact)
                .take(wanted - found.len());
            found.extend(
                missing
                    .filter(|ratio| ratio.norm() > 1.0 / REACH)
                    .map(|ratio| ratio * shift),
            );
            if found.len() == wanted {
                break;
            }
            shift /= REACH * REACH;
        }
        found.resize(wanted, 0.0.into());
        let rates = found.iter().map(|g| -math::ln_1p(-g) / f64::from(order));
        Some(rates.filter(|rate| rate.is_finite()).collect())
    }

    fn solve(&self, matrix: &SquareMatrix, route: Route) -> Option<Vec<Complex64>> {
        match &self.form {
            Form::Symmetric => {
                let entry = |i, j| {
                    if i == j {
                        matrix[(i, i)]
                    } else {
                        matrix[(i, j)].sqrt() * matrix[(j, i)].sqrt()
                    }
                };
                let values =
                    math::symmetric_eigenvalues(&SquareMatrix::from_fn(matrix.size(), entry))?;
                Some(values.into_iter().map(Complex64::from).collect())
            }
            Form::Scaled(scales) => {
                let scaled = |i: usize, j: usize| matrix[(i, j)] * (scales[i] / scales[j]);
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
                math::eigenvalues(&SquareMatrix::from_fn(matrix.size(), |i, j| match route {
                    Route::Direct => scaled(i, j),
                    Route::Disturbed => {
                        scaled(j, i) + rng.random_range(-f64::EPSILON..f64::EPSILON)
                    }
                }))
            }
        }
    }
}

/// Gives all of `slow` the highest order, if it is a multiple of the others and the solver's rates
/// are enough to tell the orders apart. A ring then needs one power, not one for each divisor.
fn share_one_power(slow: &mut [Slow]) {
    let highest = slow.last().map_or(1, |slow| slow.order);
    let are_apart = |a: &Slow, b: &Slow| a.order == b.order || (a.rate - b.rate).norm() > APART;
    let can_share =
        |a: &Slow| highest.is_multiple_of(a.order) && slow.iter().all(|b| are_apart(a, b));
    if slow.iter().all(can_share) {
        slow.iter_mut().for_each(|slow| slow.order = highest);
    }
}

fn root_of_unity(turn: usize, order: usize) -> Complex64 {
    if 2 * turn == order {
        (-1.0).into()
    } else {
        Complex64::cis(TAU * turn as f64 / order as f64)
    }
}

fn take_nearest(values: &mut Vec<Complex64>, target: Complex64) -> Option<Complex64> {
    let nearest = values
        .iter()
        .map(|value| (value - target).norm())
        .position_min_by(f64::total_cmp)?;
    Some(values.swap_remove(nearest))
}
