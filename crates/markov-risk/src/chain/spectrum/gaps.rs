//! The gaps that follow from a chain's eigenvalues.

use serde::{Deserialize, Serialize};

use super::eigenvalue::{Eigenvalue, trusted_digits};
use super::reduction::eigenvalues_of;
use crate::chain::structure::{Classes, transition_matrix};
use crate::chain::{Chain, reversal, significant};

/// A chain's eigenvalues and gaps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spectrum {
    /// One for each context: the eigenvalue 1, then the others by their distance. It is empty if
    /// the solver does not converge.
    pub eigenvalues: Vec<Eigenvalue>,
    /// γ* = 1 − max |λ| over all eigenvalues but the first (8).
    pub absolute_gap: f64,
    /// How many significant digits of γ* can be trusted. With 0, it is not known and must not be
    /// shown.
    pub digits: u8,
    /// γ = 1 − λ₂ (53), if the chain on contexts is reversible.
    pub gap: Option<f64>,
    /// How many significant digits of γ can be trusted.
    pub gap_digits: u8,
    /// Whether a stationary path is as likely backwards as forwards (92). At a higher order that
    /// does not make the chain on contexts reversible.
    pub reversible: bool,
}

impl Spectrum {
    /// Costs O(contexts³).
    pub fn of(chain: &Chain) -> Self {
        let matrix = transition_matrix(chain);
        let classes = Classes::of_matrix(&matrix);
        let eigenvalues = eigenvalues_of(&matrix, &classes).unwrap_or_default();
        let others = eigenvalues.iter().skip(1);
        let distances = (others.clone()).map(|other| (other.distance, other.distance_bounds));
        let (absolute_gap, digits) = match classes.mixes() {
            true => least(distances).unwrap_or((0.0, 0)),
            false => (0.0, f64::DIGITS as u8),
        };
        let gap = match classes.closed().count() {
            1 => least(others.map(distance_from_one)).filter(|&(gap, _)| gap > 0.0),
            _ => Some((0.0, f64::DIGITS as u8)),
        };
        let gap = gap.filter(|_| classes.closed().all(|class| class.is_reversible));
        Self {
            absolute_gap,
            digits,
            gap: gap.map(|(gap, _)| gap),
            gap_digits: gap.map_or(0, |(_, digits)| digits),
            reversible: reversal::is_reversible(chain),
            eigenvalues,
        }
    }

    /// γ* without the digits that cannot be trusted; `None` if that leaves none.
    pub fn trusted_gap(&self) -> Option<f64> {
        (self.digits > 0).then(|| significant(self.absolute_gap, self.digits.into()))
    }

    /// How many significant digits of the relaxation time 1/γ* can be trusted.
    pub fn relaxation_digits(&self) -> u8 {
        if self.digits == 0 || self.absolute_gap == 0.0 {
            return self.digits;
        }
        let bound = |side: usize| {
            let others = self.eigenvalues[1..].iter();
            others.fold(f64::INFINITY, |least, other| {
                least.min(other.distance_bounds[side])
            })
        };
        trusted_digits(
            self.absolute_gap.recip(),
            [1, 0].map(|side| bound(side).recip()),
        )
    }
}

/// 1 − λ and its bounds. Only a transient class can have a λ that is not real, and its largest is.
fn distance_from_one(eigenvalue: &Eigenvalue) -> (f64, [f64; 2]) {
    if eigenvalue.value.re > 0.0 {
        return (eigenvalue.distance, eigenvalue.distance_bounds);
    }
    let distance = 1.0 - eigenvalue.value.re;
    let low = (distance - eigenvalue.error).max(eigenvalue.distance_bounds[0]);
    (distance, [low, distance + eigenvalue.error])
}

/// The least of several numbers with bounds, and its trusted digits. Any of them may be the least
/// in truth, so all their bounds count.
fn least(numbers: impl Iterator<Item = (f64, [f64; 2])>) -> Option<(f64, u8)> {
    let (value, bounds) = numbers.reduce(|(a, [a_low, a_high]), (b, [b_low, b_high])| {
        (a.min(b), [a_low.min(b_low), a_high.min(b_high)])
    })?;
    Some((value, trusted_digits(value, bounds)))
}
