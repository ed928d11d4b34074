//! Eigenvalues and spectral gaps of the chain on contexts. `docs/methods/spectrum.md` has the
//! method.

mod block;
mod pseudo;
mod solver;

pub(super) use block::Block;
use itertools::Itertools;
use num_complex::Complex64;
pub use pseudo::{PseudoGap, PseudoGapSearch};
use serde::{Deserialize, Serialize};
use solver::{Route, SLOW, Solver};

use super::formula::write;
use super::structure::{Classes, stationary_distribution, transition_matrix};
use super::{Chain, reversal};

/// The digits of a gap that is known from the classes alone.
const ALL_DIGITS: u8 = f64::DIGITS as u8;
/// The error of a well-conditioned eigenvalue, for each square root of the matrix's size.
const SOLVER_ERROR: f64 = 4.0 * f64::EPSILON;
/// The relative error of a slow eigenvalue's distance, at the far end of a shift's reach.
const REFINED_ERROR: f64 = 1e-11;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Eigenvalue {
    pub value: Complex64,
    /// 1 − |λ|, with its own digits even where `value` rounds to the unit circle.
    pub distance: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spectrum {
    /// One for each context: the eigenvalue 1, then the others by their distance.
    pub eigenvalues: Vec<Eigenvalue>,
    /// γ* = 1 − max |λ| over all eigenvalues but the first (8).
    pub absolute_gap: f64,
    /// How many significant digits of γ* can be trusted. With 0, it is not known and must not be
    /// shown.
    pub digits: u8,
    /// γ = 1 − λ₂ (53), if the chain on contexts is reversible.
    pub gap: Option<f64>,
    /// Whether a stationary path is as likely backwards as forwards (92). At a higher order that
    /// does not make the chain on contexts reversible.
    pub reversible: bool,
}

impl Spectrum {
    /// γ* without the digits that cannot be trusted; `None` if that leaves none.
    pub fn trusted_gap(&self) -> Option<f64> {
        self.trusted(self.absolute_gap)
    }

    /// A part of an eigenvalue, with no more digits than γ* has.
    pub fn trusted(&self, value: f64) -> Option<f64> {
        (self.digits > 0).then(|| write::significant(value, self.digits.into()))
    }

    pub fn of(chain: &Chain) -> Self {
        let (matrix, classes, distribution) = (
            transition_matrix(chain),
            Classes::of(chain),
            stationary_distribution(chain),
        );
        let (mut eigenvalues, mut second_opinion) = (Vec::new(), Vec::new());
        let mut roots = 0;
        // A closed class comes first, and with it the eigenvalue 1.
        for class in classes.all().iter().sorted_by_key(|class| !class.is_closed) {
            let class_roots = class.period.filter(|_| class.is_closed).unwrap_or(0);
            let class_distribution = class
                .members
                .iter()
                .map(|&context| distribution[context])
                .collect();
            let solver = Solver::new(
                Block::of(&matrix, &class.members),
                class_distribution,
                class_roots,
                class.is_reversible,
            );
            let direct = solver.eigenvalues(Route::Direct);
            let disturbed = if solver.is_symmetric() {
                direct.clone()
            } else {
                solver.eigenvalues(Route::Disturbed)
            };
            match (direct, disturbed) {
                (Some(direct), Some(disturbed)) => {
                    eigenvalues.extend(direct);
                    second_opinion.extend(disturbed);
                }
                (direct, disturbed) => eigenvalues.extend(direct.or(disturbed).unwrap_or_default()),
            }
            roots += class_roots;
        }
        eigenvalues.sort_by(|a, b| a.distance.total_cmp(&b.distance));

        let absolute_gap = if roots > 1 {
            0.0
        } else {
            least_distance(&eigenvalues)
        };
        let digits = if roots > 1 {
            ALL_DIGITS
        } else if second_opinion.len() < chain.contexts() {
            0
        } else {
            trusted_digits(
                absolute_gap,
                least_distance(&second_opinion),
                chain.contexts(),
            )
        };
        let is_balanced = classes.closed().all(|class| class.is_reversible);
        let from_one = |other: &Eigenvalue| {
            if other.value.re > 0.0 {
                other.distance
            } else {
                1.0 - other.value.re
            }
        };
        Self {
            gap: eigenvalues
                .iter()
                .skip(1)
                .map(from_one)
                .reduce(f64::min)
                .filter(|&gap| is_balanced && (gap > 0.0 || classes.closed().count() > 1)),
            reversible: reversal::is_reversible(chain),
            eigenvalues,
            absolute_gap,
            digits,
        }
    }
}

/// γ*, from eigenvalues that start with the eigenvalue 1.
fn least_distance(eigenvalues: &[Eigenvalue]) -> f64 {
    eigenvalues
        .iter()
        .skip(1)
        .map(|eigenvalue| eigenvalue.distance)
        .reduce(f64::min)
        .unwrap_or(0.0)
}

/// The digits on which two routes agree, less one, since they may agree on one more by luck.
fn trusted_digits(gap: f64, second_opinion: f64, size: usize) -> u8 {
    let least_error = if gap < SLOW {
        REFINED_ERROR * gap
    } else {
        SOLVER_ERROR * (size as f64).sqrt()
    };
    let error = least_error.max((gap - second_opinion).abs());
    if gap > 0.0 {
        ((gap / error).log10() - 1.0) as u8
    } else {
        0
    }
}

/// Whether the distribution of the context tends to one limit from every start.
pub(super) fn mixes(classes: &Classes) -> bool {
    classes.closed().map(|class| class.period).eq([Some(1)])
}
