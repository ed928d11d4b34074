//! Non-negative numbers with the digits of an `f64` and a far wider range.

use std::ops::{Add, Div, Mul};

use num_traits::{One, Zero};

/// The unit of the exponent, in bits. Products of two fractions stay well inside an `f64`.
const STEP_BITS: i32 = 512;
const STEP: f64 = power_of_two(STEP_BITS);
const MAX_FRACTION: f64 = power_of_two(STEP_BITS / 2);

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// fraction · 2^(512·steps). A product of hundreds of probabilities of 10⁻³⁰⁰ does not underflow.
#[derive(Clone, Copy, Debug)]
pub struct Wide {
    fraction: f64,
    steps: i32,
}

impl Wide {
    /// 2^(−2²⁰): negligible beside any product of up to 900 positive `f64`s.
    pub const INFINITESIMAL: Self = Self {
        fraction: 1.0,
        steps: -(1 << 20) / STEP_BITS,
    };

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        libm::scalbn(self.fraction, self.steps * STEP_BITS)
    }

    #[inline]
    fn normalised(mut fraction: f64, mut steps: i32) -> Self {
        if fraction > MAX_FRACTION {
            (fraction, steps) = (fraction / STEP, steps + 1);
        } else if fraction < 1.0 / MAX_FRACTION {
            (fraction, steps) = (fraction * STEP, steps - 1);
        }
        if fraction == 0.0 {
            return Self::zero();
        }
        Self { fraction, steps }
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        // The ends of an f64's range are two steps away.
        let once = Self::normalised(value, 0);
        Self::normalised(once.fraction, once.steps)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.steps >= other.steps {
            (self, other)
        } else {
            (other, self)
        };
        match large.steps - small.steps {
            0 => Self::normalised(large.fraction + small.fraction, large.steps),
            1 => Self::normalised(large.fraction + small.fraction / STEP, large.steps),
            _ => large,
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::normalised(self.fraction * other.fraction, self.steps + other.steps)
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::normalised(self.fraction / other.fraction, self.steps - other.steps)
    }
}

impl Zero for Wide {
    #[inline]
    fn zero() -> Self {
        // Below every other number's steps, so that a sum ignores it.
        Self {
            fraction: 0.0,
            steps: -(1 << 21),
        }
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.fraction == 0.0
    }
}

impl One for Wide {
    fn one() -> Self {
        Self::from(1.0)
    }
}
