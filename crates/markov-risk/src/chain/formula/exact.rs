//! A formula's exact value, for a bounded amount of work.

use std::cmp::{max_by, min_by};
use std::collections::BTreeMap;
use std::f64::consts::{LN_2, LN_10};

use super::expression::{Expression, Function, Operator};
use super::number::{Number, Value, ValueError};

/// Fractions up to this length all cost about the same. Past it, the cost grows as the square.
const SHORT_BITS: u64 = 256;
/// What a logarithm or a power costs besides, on its way through an `f64` and its decimal.
const FUNCTION_WORK: u64 = 16;

/// The work that is left, in operations on short fractions. It is counted and not timed, so that a
/// table gives the same chain on every machine.
pub struct Allowance(pub u64);

impl Allowance {
    fn spend(&mut self, work: u64) -> Result<(), ValueError> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(ValueError::TooMuchWork)
    }

    /// Pays for making `value`, and for the one operation that will take it.
    pub fn pay_for(&mut self, value: Number) -> Value {
        self.spend(1 + (value.bits() / SHORT_BITS).pow(2))?;
        Ok(value)
    }
}

/// The value of each letter of a formula, as it was given and as a fraction.
#[derive(Default)]
pub struct Bindings(BTreeMap<char, (f64, Value)>);

impl Bindings {
    pub fn new(values: impl IntoIterator<Item = (char, f64)>) -> Self {
        let bind = |(letter, value)| (letter, (value, Number::from_f64(value)));
        Self(values.into_iter().map(bind).collect())
    }

    pub fn value(&self, letter: char) -> f64 {
        self.0[&letter].0
    }
}

impl Expression<'_> {
    pub fn value(&self, bindings: &Bindings, allowance: &mut Allowance) -> Value {
        let value = match self {
            Self::Decimal(text) => Number::from_decimal(text),
            Self::Whole(whole) => Ok(u64::from(*whole).into()),
            Self::Letter(letter) => bindings.0[letter].1.clone(),
            Self::Unary(function, argument) => {
                let argument = argument.value(bindings, allowance)?;
                if *function != Function::Negate {
                    allowance.spend(FUNCTION_WORK)?;
                }
                match function {
                    Function::Negate => Ok(argument.negated()),
                    Function::Ln => argument.ln(),
                    Function::Log2 => argument.logarithm(f64::log2, LN_2),
                    Function::Log10 => argument.logarithm(f64::log10, LN_10),
                    Function::Sqrt => argument.power(&Number::from(1).over(&2.into())?),
                    Function::Exp => argument.exp(),
                }
            }
            Self::Binary(operator, sides) => {
                let left = sides[0].value(bindings, allowance)?;
                let right = sides[1].value(bindings, allowance)?;
                match operator {
                    Operator::Plus => left.plus(&right),
                    Operator::Minus => left.plus(&right.negated()),
                    Operator::Times => left.times(&right),
                    Operator::Over => left.over(&right),
                    Operator::Power => {
                        allowance.spend(FUNCTION_WORK)?;
                        left.power(&right)
                    }
                    Operator::Min => Ok(min_by(left, right, Number::compare)),
                    Operator::Max => Ok(max_by(left, right, Number::compare)),
                }
            }
        };
        allowance.pay_for(value?)
    }
}
