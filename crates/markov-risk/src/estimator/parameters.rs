//! The numbers that estimators take from their user.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::chain::{MAX_LENGTH, ProbabilityFormula, significant};

/// The values that a formula for c may take. The lower end leaves room for 1/n.
const FORMULA_VALUES: RangeInclusive<f64> = 1e-15..=100.0;
/// A formula is checked at each n up to this, and then at lengths a factor of 2 apart.
const CHECKED_ONE_BY_ONE: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Parameter {
    Smoothing,
    AssumedGap,
}

impl Parameter {
    pub const ALL: [Self; 2] = [Self::Smoothing, Self::AssumedGap];
}

/// A value for each [`Parameter`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parameters {
    pub smoothing: Smoothing,
    /// γ₀, if the spectral gap is assumed to be at least that.
    pub assumed_gap: Option<f64>,
}

impl Parameters {
    pub fn set(&mut self, parameter: Parameter, value: f64) {
        match parameter {
            Parameter::Smoothing => self.smoothing = Smoothing::Constant(value),
            Parameter::AssumedGap => self.assumed_gap = Some(value),
        }
    }
}

/// Add-c's c, which may depend on n.
///
/// ```
/// use markov_risk::estimator::Smoothing;
///
/// let smoothing = Smoothing::formula("1/sqrt(n)").unwrap();
/// assert_eq!(smoothing.at(16), 0.25);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Smoothing {
    Constant(f64),
    /// As [`Smoothing::formula`] accepts it.
    Formula(String),
}

impl Default for Smoothing {
    fn default() -> Self {
        Self::Constant(0.1)
    }
}

/// Why a text is no formula for c. Each message speaks of the text as “it”.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum SmoothingError {
    #[error("it {0}")]
    Syntax(String),
    #[error("it has the letter {0}, and a formula for c may use only n")]
    Letter(char),
    #[error("it has no value at n = {0}, and c needs one at every n from 2 to 10¹⁵")]
    Undefined(u64),
    #[error(
        "it is {} at n = {n}, and c must lie between 10⁻¹⁵ and 100 at every n from 2 to 10¹⁵; \
         min and max can hold it there",
        briefly(*.value)
    )]
    OutOfRange { n: u64, value: f64 },
}

fn briefly(value: f64) -> String {
    match value.abs() {
        0.0 | 1e-3..1e6 => significant(value, 3).to_string(),
        _ => format!("{value:.2e}"),
    }
}

impl Smoothing {
    /// Reads a formula in n, such as `1/log(n)`, in the language of a table's cells.
    pub fn formula(text: &str) -> Result<Self, SmoothingError> {
        let formula = ProbabilityFormula::parse(text).map_err(SmoothingError::Syntax)?;
        if let Some(&letter) = formula.letters().first() {
            return Err(SmoothingError::Letter(letter));
        }
        let doublings = (CHECKED_ONE_BY_ONE.ilog2()..=MAX_LENGTH.ilog2()).map(|power| 1 << power);
        for n in (2..CHECKED_ONE_BY_ONE).chain(doublings).chain([MAX_LENGTH]) {
            let value = formula.value(n, 0.0).ok_or(SmoothingError::Undefined(n))?;
            if !FORMULA_VALUES.contains(&value) {
                return Err(SmoothingError::OutOfRange { n, value });
            }
        }
        Ok(Self::Formula(text.trim().to_owned()))
    }

    /// c for paths of length n. A formula that strays between the lengths at which it was checked
    /// is held within its limits, and a pole counts as the upper one.
    pub fn at(&self, n: u64) -> f64 {
        let (least, most) = FORMULA_VALUES.into_inner();
        match self {
            Self::Constant(value) => *value,
            Self::Formula(text) => ProbabilityFormula::parse(text)
                .ok()
                .and_then(|formula| formula.value(n, 0.0))
                .map_or(most, |value| value.clamp(least, most)),
        }
    }
}
