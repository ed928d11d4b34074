//! Exact fractions, so that `1 - 3/n` keeps its digits at n = 10¹⁵ and `0.7 + 0.2 + 0.1` is 1.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use thiserror::Error;

/// Numbers stay within 2^±2048, about 10^±616: room for the square of any `f64`.
const MAX_MAGNITUDE_BITS: u64 = 2048;
/// A longer fraction is cut to this length, which leaves it 600 good digits.
const MAX_BITS: u64 = 2 * MAX_MAGNITUDE_BITS;
/// A longer fraction seldom reduces to a short one, and finding out is slow.
const MAX_REDUCED_BITS: u64 = 512;
/// This close to 1, a number is handled through its distance from 1, which holds its digits.
const NEAR_ONE: f64 = 0.01;

/// Why a formula has no value. Each message ends a sentence about a cell.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum ValueError {
    #[error("divides by zero")]
    DivisionByZero,
    #[error("needs a number past the limits of 1e-308 and 1e308")]
    OutOfRange,
    #[error("takes the logarithm of a number that is not above 0")]
    LogOfNonPositive,
    #[error("takes a root of a negative number")]
    RootOfNegative,
    #[error("passes the limit on one row’s exact arithmetic, and rounding would lose its digits")]
    TooMuchWork,
}

pub type Value = Result<Number, ValueError>;

/// A fraction with a positive denominator. It is left unreduced, since a greatest common divisor
/// costs more than all the rest of a formula.
#[derive(Clone, Debug)]
pub struct Number {
    top: BigInt,
    bottom: BigInt,
}

impl From<u64> for Number {
    fn from(whole: u64) -> Self {
        Self {
            top: whole.into(),
            bottom: BigInt::one(),
        }
    }
}

impl Number {
    fn bounded(mut top: BigInt, mut bottom: BigInt) -> Value {
        if top.is_zero() {
            return Ok(0.into());
        }
        if top.bits().abs_diff(bottom.bits()) > MAX_MAGNITUDE_BITS {
            return Err(ValueError::OutOfRange);
        }
        if let Some(excess) = top.bits().max(bottom.bits()).checked_sub(MAX_BITS) {
            top >>= excess;
            bottom >>= excess;
        }
        Ok(Self { top, bottom })
    }

    /// Reads an unsigned decimal such as `12.5e-3`, whose form the caller has checked.
    pub fn from_decimal(text: &str) -> Value {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = BigInt::parse_bytes([whole, fraction].concat().as_bytes(), 10)
            .expect("a decimal has digits");
        let exponent: i16 = exponent
            .replace('−', "-")
            .parse()
            .map_err(|_| ValueError::OutOfRange)?;
        let shift = i32::from(exponent) - fraction.len() as i32;
        if u64::from(shift.unsigned_abs()) > MAX_MAGNITUDE_BITS {
            return Err(ValueError::OutOfRange);
        }
        let scale = BigInt::from(10).pow(shift.unsigned_abs());
        if shift < 0 {
            Self::bounded(digits, scale)
        } else {
            Self::bounded(digits * scale, BigInt::one())
        }
    }

    /// The shortest decimal that prints as `value`: 0.3 is three tenths.
    pub fn from_f64(value: f64) -> Value {
        if !value.is_finite() {
            return Err(ValueError::OutOfRange);
        }
        let size = Self::from_decimal(&format!("{:e}", value.abs()))?;
        Ok(if value < 0.0 { size.negated() } else { size })
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        BigRational::new_raw(self.top.clone(), self.bottom.clone())
            .to_f64()
            .expect("the denominator is not zero")
    }

    /// The nearest `f64`, unless that overflows or loses digits to underflow.
    pub fn to_normal_f64(&self) -> Result<f64, ValueError> {
        Some(self.to_f64())
            .filter(|nearest| nearest.is_normal() || self.is_zero())
            .ok_or(ValueError::OutOfRange)
    }

    /// The numerator and the denominator in lowest terms, if they are short.
    pub fn lowest_terms(&self) -> Option<(i64, i64)> {
        if self.bits() > MAX_REDUCED_BITS {
            return None;
        }
        let divisor = self.top.gcd(&self.bottom);
        let lowest = |part: &BigInt| (part / &divisor).to_i64();
        lowest(&self.top).zip(lowest(&self.bottom))
    }

    /// The numerator and the denominator.
    pub fn parts(&self) -> (&BigInt, &BigInt) {
        (&self.top, &self.bottom)
    }

    /// The length of the numerator and the denominator together.
    pub fn bits(&self) -> u64 {
        self.top.bits() + self.bottom.bits()
    }

    pub fn is_zero(&self) -> bool {
        self.top.is_zero()
    }

    pub fn is_negative(&self) -> bool {
        self.top.is_negative()
    }

    pub fn is_above_one(&self) -> bool {
        self.top > self.bottom
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (&self.top * &other.bottom).cmp(&(&other.top * &self.bottom))
    }

    pub fn negated(self) -> Self {
        Self {
            top: -self.top,
            bottom: self.bottom,
        }
    }

    /// 1 − x
    pub fn complement(&self) -> Self {
        Self {
            top: &self.bottom - &self.top,
            bottom: self.bottom.clone(),
        }
    }

    pub fn plus(&self, other: &Self) -> Value {
        if self.bottom == other.bottom {
            return Self::bounded(&self.top + &other.top, self.bottom.clone());
        }
        // Among decimals one denominator divides the other, so a long sum of them stays short.
        let (fine, coarse) = if self.bottom > other.bottom {
            (self, other)
        } else {
            (other, self)
        };
        let ratio = &fine.bottom / &coarse.bottom;
        if &ratio * &coarse.bottom == fine.bottom {
            return Self::bounded(ratio * &coarse.top + &fine.top, fine.bottom.clone());
        }
        Self::bounded(
            &self.top * &other.bottom + &other.top * &self.bottom,
            &self.bottom * &other.bottom,
        )
    }

    pub fn sum<'a>(terms: impl IntoIterator<Item = &'a Self>) -> Value {
        terms
            .into_iter()
            .filter(|term| !term.is_zero())
            .try_fold(0.into(), |sum: Self, term| sum.plus(term))
    }

    pub fn times(&self, other: &Self) -> Value {
        Self::bounded(&self.top * &other.top, &self.bottom * &other.bottom)
    }

    pub fn over(&self, other: &Self) -> Value {
        if other.is_zero() {
            return Err(ValueError::DivisionByZero);
        }
        let top = &self.top * &other.bottom;
        Self::bounded(
            if other.is_negative() { -top } else { top },
            &self.bottom * other.top.abs(),
        )
    }

    /// Exact for a whole exponent, while the result is short enough to write down.
    pub fn power(&self, exponent: &Self) -> Value {
        if exponent.is_negative() {
            let inverse = Self::from(1).over(self)?;
            return inverse.power(&exponent.clone().negated());
        }
        if !(&exponent.top % &exponent.bottom).is_zero() {
            return self.rounded_power(exponent);
        }
        let whole = &exponent.top / &exponent.bottom;
        let bits = self.top.bits().max(self.bottom.bits());
        match whole
            .to_u32()
            .filter(|&times| u64::from(times) * bits <= MAX_BITS)
        {
            Some(times) => Self::bounded(self.top.pow(times), self.bottom.pow(times)),
            None if self.is_negative() => {
                let size = self.clone().negated().rounded_power(exponent)?;
                Ok(if whole.bit(0) { size.negated() } else { size })
            }
            None => self.rounded_power(exponent),
        }
    }

    fn rounded_power(&self, exponent: &Self) -> Value {
        if self.is_negative() {
            return Err(ValueError::RootOfNegative);
        }
        if self.is_zero() {
            return Ok(0.into());
        }
        let (base, power) = (self.to_normal_f64()?, exponent.to_normal_f64()?);
        let log = base.ln();
        if log.abs() < NEAR_ONE || (power * log).abs() < NEAR_ONE {
            self.ln()?.times(exponent)?.exp()
        } else {
            Self::from_positive(base.powf(power))
        }
    }

    pub fn exp(&self) -> Value {
        let exponent = self.to_normal_f64()?;
        if exponent.abs() < NEAR_ONE {
            Self::from_f64(exponent.exp_m1())?.plus(&1.into())
        } else {
            Self::from_positive(exponent.exp())
        }
    }

    pub fn ln(&self) -> Value {
        self.logarithm(f64::ln, 1.0)
    }

    /// The logarithm that `log` computes, to a base whose natural logarithm is `ln_base`.
    pub fn logarithm(&self, log: fn(f64) -> f64, ln_base: f64) -> Value {
        if !self.top.is_positive() {
            return Err(ValueError::LogOfNonPositive);
        }
        let from_one = -self.complement().to_normal_f64()?;
        Self::from_f64(if from_one.abs() < NEAR_ONE {
            from_one.ln_1p() / ln_base
        } else {
            log(self.to_normal_f64()?)
        })
    }

    /// An underflow to 0 would delete a transition, and so change the chain's classes.
    fn from_positive(value: f64) -> Value {
        if value.is_normal() {
            Self::from_f64(value)
        } else {
            Err(ValueError::OutOfRange)
        }
    }
}
