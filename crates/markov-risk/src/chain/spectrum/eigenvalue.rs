//! An eigenvalue with its errors, and the digits that they leave.

use num_complex::Complex64;
use serde::{Deserialize, Serialize};

use crate::chain::significant;
use crate::math::Enclosure;

/// An eigenvalue λ of the chain on contexts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Eigenvalue {
    /// λ as it was computed.
    pub value: Complex64,
    /// How far from `value` the true λ may be.
    pub error: f64,
    /// 1 − |λ|, with its own digits even where `value` rounds to the unit circle.
    pub distance: f64,
    /// A lower and an upper bound on the true 1 − |λ|.
    pub distance_bounds: [f64; 2],
}

impl Eigenvalue {
    /// A root of unity that a closed class is known to have.
    pub(super) fn on_unit_circle(value: Complex64) -> Self {
        Self::with_relative_error(value, 0.0, f64::EPSILON)
    }

    pub(super) fn with_relative_error(value: Complex64, distance: f64, error: f64) -> Self {
        Self {
            value,
            error,
            distance: distance.min(1.0),
            distance_bounds: [distance * (1.0 - error), distance * (1.0 + error)],
        }
    }

    pub(super) fn from_enclosure(enclosure: Enclosure) -> Self {
        let distance = 1.0 - enclosure.value.norm();
        Self {
            value: enclosure.value,
            error: enclosure.radius,
            distance: distance.max(0.0),
            distance_bounds: [distance - enclosure.outward, distance + enclosure.radius],
        }
    }

    /// How many significant digits of `distance` can be trusted.
    pub fn distance_digits(&self) -> u8 {
        trusted_digits(self.distance, self.distance_bounds)
    }

    /// 1 − |λ| without the digits that cannot be trusted; `None` if that leaves none.
    pub fn trusted_distance(&self) -> Option<f64> {
        let digits = self.distance_digits();
        (digits > 0).then(|| significant(self.distance, digits.into()))
    }

    /// λ without the decimals that cannot be trusted; `None` if that leaves none.
    pub fn trusted_value(&self) -> Option<Complex64> {
        let trusted = |part: f64| {
            (1..=f64::DIGITS as i32).rev().find_map(|decimals| {
                let scale = 10f64.powi(decimals);
                let [low, high] = [-self.error, self.error].map(|by| ((part + by) * scale).round());
                // Adding 0 turns −0 into 0.
                (low == high).then_some(low / scale + 0.0)
            })
        };
        Some(Complex64::new(
            trusted(self.value.re)?,
            trusted(self.value.im)?,
        ))
    }
}

/// The most significant digits to which every number within the bounds rounds alike. The relative
/// error of `value` is also below 10 to the minus that many.
pub(super) fn trusted_digits(value: f64, [low, high]: [f64; 2]) -> u8 {
    if !value.is_normal() {
        return if [low, high] == [0.0; 2] {
            f64::DIGITS as u8
        } else {
            0
        };
    }
    // The cast takes NaN and every negative number to 0.
    let most = (low / (value - low).max(high - value)).log10() as u8;
    let agree = |&digits: &u8| significant(low, digits.into()) == significant(high, digits.into());
    (1..=most.min(f64::DIGITS as u8)).rfind(agree).unwrap_or(0)
}
