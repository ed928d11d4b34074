//! The eigenvalues of one class, with 1 − |λ| accurate however small it is.
//!
//! A solver finds λ to about 10⁻¹⁶, which leaves no digit of a smaller 1 − |λ|. Such a slow
//! eigenvalue lies near a d-th root of unity, so Pᵈ has an eigenvalue 1 − g with a small g. The
//! resolvent of Pᵈ with shift s is found without subtraction, and its eigenvalue s/(s + g) gives g
//! whenever g is within a few decades of s. A ladder of shifts covers every scale.

use std::f64::consts::TAU;

use itertools::Itertools;
use num_complex::Complex64;

use super::block::Block;
use super::eigenvalue::Eigenvalue;
use crate::math::{self, Enclosure, Pseudospectrum, SquareMatrix};

/// Above this distance from the unit circle, a direct solution has nine digits.
const SLOW: f64 = 1e-6;
/// Less than the spacing of the 256th roots of unity, and more than a slow eigenvalue strays.
const NEAR_ROOT: f64 = 0.01;
/// The solver cannot confuse rates this far apart: its error is below 10⁻¹⁴.
const APART: f64 = 1e-13;
/// A shift s serves g from s/10⁴ to 10⁴·s, and so costs at most four digits.
const REACH: f64 = 1e4;
/// Takes the shift down to 10⁻³⁰⁰.
const RUNGS: usize = 38;
/// The last shift does not reach a g below this.
const TOO_SMALL: f64 = 1e-303;

pub struct Solver {
    block: Block,
    /// How many eigenvalues lie on the unit circle: the period of a closed class, else none.
    roots: usize,
    form: Form,
}

/// A matrix with the eigenvalues of P, or of a function of P, that a solver handles better.
pub enum Form {
    /// √P_ij·√P_ji, for a reversible class.
    Symmetric,
    /// P_ij·w_i/w_j, for these weights w.
    Scaled(Vec<f64>),
}

/// −ln(λᵈ)/d, which is the same for each multiple d of the order of λ's root of unity.
#[derive(Clone, Copy)]
struct Rate {
    value: Complex64,
    error: f64,
}

/// An eigenvalue near a root of unity of this order.
struct Slow {
    index: usize,
    order: u32,
    rate: Rate,
}

impl Solver {
    pub fn new(block: Block, roots: usize, form: Form) -> Self {
        Self { block, roots, form }
    }

    /// All eigenvalues, those on the unit circle first; `None` if an iteration does not converge.
    pub fn eigenvalues(&self) -> Option<Vec<Eigenvalue>> {
        let mut enclosures = self.solve(&self.block.steps)?.enclosures();
        let mut all = Vec::new();
        for turn in 0..self.roots {
            let root = root_of_unity(turn, self.roots);
            take_nearest(&mut enclosures, |enclosure| enclosure.value - root)?;
            all.push(Eigenvalue::on_unit_circle(root));
        }
        all.extend(enclosures.into_iter().map(Eigenvalue::from_enclosure));
        self.refine(&mut all[self.roots..])?;
        Some(all)
    }

    fn refine(&self, eigenvalues: &mut [Eigenvalue]) -> Option<()> {
        let mut slow = eigenvalues
            .iter()
            .enumerate()
            .filter(|(_, eigenvalue)| eigenvalue.distance < SLOW)
            .filter_map(|(index, &Eigenvalue { value, error, .. })| {
                let order = (1..=self.block.size() as u32)
                    .find(|&d| (value.powu(d) - 1.0).norm() < NEAR_ROOT)?;
                let value = -value.powu(order).ln() / f64::from(order);
                let rate = Rate { value, error };
                Some(Slow { index, order, rate })
            })
            .collect_vec();
        slow.sort_by_key(|slow| slow.order);
        share_one_power(&mut slow);
        for order in slow.iter().map(|slow| slow.order).dedup().collect_vec() {
            let mut rates = self.rates(order)?;
            // Those of lower orders are already accurate, and claim their own rates first.
            for slow in slow
                .iter_mut()
                .filter(|slow| order.is_multiple_of(slow.order))
            {
                let rate = take_nearest(&mut rates, |rate| rate.value - slow.rate.value)?;
                if slow.order == order {
                    slow.rate = rate;
                }
            }
        }
        for Slow { index, rate, .. } in slow {
            let (eigenvalue, distance) = (&mut eigenvalues[index], -(-rate.value.re).exp_m1());
            eigenvalue.distance = distance.max(0.0);
            eigenvalue.distance_bounds = [distance - rate.error, distance + rate.error];
            eigenvalue.value *= (1.0 - eigenvalue.distance) / eigenvalue.value.norm();
        }
        Some(())
    }

    /// −ln(1 − g)/d for the eigenvalues 1 − g of Pᵈ, other than exact ones. A g too small for an
    /// `f64` counts as 0.
    fn rates(&self, order: u32) -> Option<Vec<Rate>> {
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
            let images = self.solve(&power.resolvent(shift))?;
            // |g|/s, from the image s/(s + g).
            let ratios = (images.values().iter()).map(|image| ((1.0 - image) / image).norm());
            let in_reach = ratios
                .enumerate()
                .filter(|(_, ratio)| ratio.is_finite())
                .sorted_by(|a, b| a.1.total_cmp(&b.1))
                .skip(exact)
                .take(wanted - found.len())
                .filter(|&(_, ratio)| ratio > 1.0 / REACH);
            found.extend(
                in_reach.map(|(index, _)| Rate::of_image(images.enclosure(index), shift, order)),
            );
            if found.len() == wanted {
                break;
            }
            shift /= REACH * REACH;
        }
        let too_small = Rate {
            value: Complex64::ZERO,
            error: TOO_SMALL,
        };
        found.resize(wanted, too_small);
        found.retain(|rate| rate.value.is_finite());
        Some(found)
    }

    fn solve(&self, matrix: &SquareMatrix) -> Option<Pseudospectrum> {
        let size = matrix.size();
        match &self.form {
            Form::Symmetric => {
                Pseudospectrum::of_symmetric(&SquareMatrix::from_fn(size, |i, j| {
                    matrix[(i, j)].sqrt() * matrix[(j, i)].sqrt()
                }))
            }
            Form::Scaled(scales) => Pseudospectrum::of(&SquareMatrix::from_fn(size, |i, j| {
                matrix[(i, j)] * (scales[i] / scales[j])
            })),
        }
    }
}

impl Rate {
    /// From the eigenvalue s/(s + g) of the resolvent of Pᵈ with shift s.
    fn of_image(Enclosure { value, radius, .. }: Enclosure, shift: f64, order: u32) -> Self {
        let g = (1.0 - value) / value * shift;
        let g_error = shift * radius / (value.norm() * (value.norm() - radius).max(0.0));
        Self {
            value: -math::ln_1p(-g) / f64::from(order),
            // Each product on the way to Pᵈ adds its rounding, which cancels the division by d.
            error: g_error / (1.0 - g).norm(),
        }
    }
}

/// Gives all of `slow` the highest order, if it is a multiple of the others and the solver's rates
/// are enough to tell the orders apart. A ring then needs one power, not one for each divisor.
fn share_one_power(slow: &mut [Slow]) {
    let highest = slow.last().map_or(1, |slow| slow.order);
    let are_apart =
        |a: &Slow, b: &Slow| a.order == b.order || (a.rate.value - b.rate.value).norm() > APART;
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

/// Removes the item with the smallest `offset`.
fn take_nearest<T>(items: &mut Vec<T>, offset: impl Fn(&T) -> Complex64) -> Option<T> {
    let distances = items.iter().map(|item| offset(item).norm());
    let nearest = distances.position_min_by(f64::total_cmp)?;
    Some(items.swap_remove(nearest))
}
