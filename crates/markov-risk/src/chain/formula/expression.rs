//! A parsed formula and its value.

use std::cmp::{max_by, min_by};
use std::f64::consts::{LN_2, LN_10};

use super::number::{Number, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Negate,
    Ln,
    Log2,
    Log10,
    Sqrt,
    Exp,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Number(Number),
    Letter(char),
    Unary(Function, Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
}

impl Expression {
    pub fn then(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub fn inside(self, function: Function) -> Self {
        Self::Unary(function, Box::new(self))
    }

    /// Whether one of its letters is `wanted`.
    pub fn uses(&self, wanted: &dyn Fn(char) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Letter(letter) => wanted(*letter),
            Self::Unary(_, argument) => argument.uses(wanted),
            Self::Binary(_, sides) => sides.iter().any(|side| side.uses(wanted)),
        }
    }

    pub fn value(&self, letter_value: &dyn Fn(char) -> Value) -> Value {
        match self {
            Self::Number(number) => Ok(number.clone()),
            Self::Letter(letter) => letter_value(*letter),
            Self::Unary(function, argument) => {
                let argument = argument.value(letter_value)?;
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
                let (left, right) = (sides[0].value(letter_value)?, sides[1].value(letter_value)?);
                match operator {
                    Operator::Plus => left.plus(&right),
                    Operator::Minus => left.plus(&right.negated()),
                    Operator::Times => left.times(&right),
                    Operator::Over => left.over(&right),
                    Operator::Power => left.power(&right),
                    Operator::Min => Ok(min_by(left, right, Number::compare)),
                    Operator::Max => Ok(max_by(left, right, Number::compare)),
                }
            }
        }
    }
}
