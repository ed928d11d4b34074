//! A formula's value in floating point, with a bound on its error. Its cost depends on the
//! formula's length alone.

use super::expression::{Expression, Function, Operator};

/// The relative error of one operation, with room for a `powf` that is off in its last place.
const ROUNDING: f64 = 2.0 * f64::EPSILON;
/// A whole number of this many digits is exact in an `f64`.
const EXACT_DIGITS: usize = 15;

/// The true value is within `error` of `value`.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    /// `None` if `value` has overflowed, or may have underflowed.
    pub fn rounded(value: f64) -> Option<Self> {
        value.is_normal().then(|| Self {
            value,
            error: ROUNDING * value.abs(),
        })
    }

    pub fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    fn is_zero(self) -> bool {
        self.value == 0.0
    }

    fn may_be_zero(self) -> bool {
        !self.is_zero() && self.error >= self.value.abs()
    }

    /// Each operation is monotone in each operand on either side of 0, so its extremes are at the
    /// ends of their intervals.
    fn combine(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Option<Self> {
        let value = operation(self.value, other.value);
        if self.may_be_zero() || other.may_be_zero() {
            return None;
        }
        if value == 0.0 && (self.is_zero() || other.is_zero()) {
            return Some(Self::exact(0.0));
        }
        let mut spread: f64 = 0.0;
        for left in [self.value - self.error, self.value + self.error] {
            for right in [other.value - other.error, other.value + other.error] {
                let end = Some(operation(left, right)).filter(|end| end.is_finite())?;
                spread = spread.max((end - value).abs());
            }
        }
        Self::rounded(value).map(|rounded| Self {
            value,
            error: rounded.error + spread,
        })
    }
}

fn of_decimal(text: &str) -> Option<Estimate> {
    let value = (text.parse().or_else(|_| text.replace('−', "-").parse())).ok()?;
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_exact = whole.len() <= EXACT_DIGITS
        && whole.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    match is_exact {
        true => Some(Estimate::exact(value)),
        false => Estimate::rounded(value),
    }
}

impl Expression<'_> {
    /// `None` if the formula has no value, or if floating point loses all of its digits.
    pub fn estimate(&self, letter_value: &impl Fn(char) -> f64) -> Option<Estimate> {
        match self {
            Self::Decimal(text) => of_decimal(text),
            Self::Whole(whole) => Some(Estimate::exact(f64::from(*whole))),
            Self::Letter(letter) => match letter_value(*letter) {
                0.0 => Some(Estimate::exact(0.0)),
                value => Estimate::rounded(value),
            },
            Self::Unary(function, argument) => {
                let argument = argument.estimate(letter_value)?;
                let function = match function {
                    Function::Negate => {
                        let value = -argument.value;
                        return Some(Estimate { value, ..argument });
                    }
                    Function::Ln => f64::ln,
                    Function::Log2 => f64::log2,
                    Function::Log10 => f64::log10,
                    Function::Sqrt => f64::sqrt,
                    Function::Exp => f64::exp,
                };
                argument.combine(Estimate::exact(1.0), |argument, _| function(argument))
            }
            Self::Binary(operator, sides) => {
                let left = sides[0].estimate(letter_value)?;
                let right = sides[1].estimate(letter_value)?;
                left.combine(right, |left, right| match operator {
                    Operator::Plus => left + right,
                    Operator::Minus => left - right,
                    Operator::Times => left * right,
                    Operator::Over => left / right,
                    Operator::Power => left.powf(right),
                    Operator::Min => left.min(right),
                    Operator::Max => left.max(right),
                })
            }
        }
    }
}
