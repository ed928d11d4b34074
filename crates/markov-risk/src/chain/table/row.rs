//! One row of formulas, and the distribution that it gives.

use itertools::Itertools;

use super::problem::{Place, Problem, Repair, brief};
use crate::chain::formula::{
    self, Expression, LENGTH, Number, STATES, SyntaxError, Value, ValueError,
};

/// Rows printed to two decimals miss 1 by about this much.
const MAX_RESCALING: f64 = 0.02;
/// The most by which the printed `f64`s of an exact distribution miss 1. Such a row is left as it
/// is, so that a chain survives being written down.
const PRINTING_ERROR: f64 = 2.0 * f64::EPSILON;
/// Another program's arithmetic explains a miss this small, so it gets no notice.
const FLOAT_NOISE: f64 = 1e-13;

#[derive(Clone, Debug)]
pub struct Row {
    index: usize,
    /// `None` is the rest of the row.
    cells: Vec<Option<Expression>>,
    letters: Vec<char>,
}

#[derive(Clone, Debug)]
pub struct Distribution {
    pub probabilities: Vec<f64>,
    /// The row's sum, if it was rescaled by more than noise.
    pub rescaled_from: Option<f64>,
}

impl AsRef<[f64]> for Distribution {
    fn as_ref(&self) -> &[f64] {
        &self.probabilities
    }
}

pub type LetterValue<'a> = &'a dyn Fn(char) -> Value;

impl Row {
    pub fn parse(index: usize, texts: &[String]) -> Result<Self, Vec<Problem>> {
        let cell = |text: &str| -> Result<_, SyntaxError> {
            (!formula::is_rest(text))
                .then(|| formula::parse(text))
                .transpose()
        };
        let cells = all(texts.iter().enumerate().map(|(column, text)| {
            cell(text)
                .map_err(|error| vec![Problem::of_syntax(Place::Cell(index, column), text, &error)])
        }))?;
        let letters = formula::letters(texts);
        Ok(Self {
            index,
            cells,
            letters,
        })
    }

    pub fn depends_on_n(&self) -> bool {
        self.letters.contains(&LENGTH)
    }

    /// The value of one cell, unless it is `*` or has none.
    pub fn entry(&self, column: usize, letter_value: LetterValue) -> Option<Number> {
        self.cells[column].as_ref()?.value(letter_value).ok()
    }

    pub fn distribution(&self, letter_value: LetterValue) -> Result<Distribution, Vec<Problem>> {
        let problem = |column: Option<usize>, cause: String, repairs| {
            let place = column.map_or(Place::Row(self.index), |column| {
                Place::Cell(self.index, column)
            });
            vec![Problem::new(
                place,
                &(cause + &self.settings(column, letter_value)),
                repairs,
            )]
        };
        let no_value = |column, error: ValueError| problem(column, error.to_string(), Vec::new());
        let rests = self.cells.iter().filter(|cell| cell.is_none()).count() as u64;

        // Each entry, exact and rounded. A rest counts as 0 until the others are known.
        let (values, mut probabilities): (Vec<_>, Vec<_>) =
            all(self.cells.iter().enumerate().map(|(column, cell)| {
                let Some(formula) = cell else {
                    return Ok((Number::from(0), 0.0));
                };
                let no_value = |error| no_value(Some(column), error);
                let value = formula.value(letter_value).map_err(no_value)?;
                let probability = value.to_normal_f64().map_err(no_value)?;
                // A row of plain numbers may be counts, which its sum reports better.
                let is_too_large = value.is_above_one() && (rests > 0 || formula.uses(&|_| true));
                if value.is_negative() || is_too_large {
                    return Err(problem(
                        Some(column),
                        outside_range(probability),
                        Vec::new(),
                    ));
                }
                Ok((value, probability))
            }))?
            .into_iter()
            .unzip();
        let sum = Number::sum(&values).map_err(|error| no_value(None, error))?;

        if let Some(column) = self.cells.iter().position(Option::is_none) {
            let share = sum
                .complement()
                .over(&rests.into())
                .and_then(|share| share.to_normal_f64());
            let share = share.map_err(|error| no_value(Some(column), error))?;
            if share < 0.0 {
                let cause = format!("is the rest of its row, and so {}", outside_range(share));
                return Err(problem(Some(column), cause, Vec::new()));
            }
            self.cells
                .iter()
                .positions(Option::is_none)
                .for_each(|column| probabilities[column] = share);
            return Ok(Distribution {
                probabilities,
                rescaled_from: None,
            });
        }

        let (miss, total) = (sum.complement().to_f64().abs(), sum.to_f64());
        if !is_nearly_one(&sum) {
            let repairs = if sum.is_zero() {
                Vec::new()
            } else {
                vec![Repair::RescaleRows]
            };
            return Err(problem(
                None,
                format!("sums to {} instead of 1", brief(total)),
                repairs,
            ));
        }
        if miss > PRINTING_ERROR || probabilities.iter().any(|&probability| probability > 1.0) {
            probabilities
                .iter_mut()
                .for_each(|probability| *probability /= total);
        }
        Ok(Distribution {
            probabilities,
            rescaled_from: (miss > FLOAT_NOISE).then_some(total),
        })
    }

    /// " when p = 0.9 and n = 4", for the letters on which a cell, or else the row, depends.
    fn settings(&self, column: Option<usize>, letter_value: LetterValue) -> String {
        let formula = column.and_then(|column| self.cells[column].as_ref());
        let settings = self
            .letters
            .iter()
            .filter(|&&letter| {
                letter != STATES
                    && formula.is_none_or(|formula| formula.uses(&|used| used == letter))
            })
            .filter_map(|&letter| {
                Some(format!(
                    "{letter} = {}",
                    brief(letter_value(letter).ok()?.to_f64())
                ))
            })
            .collect_vec();
        if settings.is_empty() {
            String::new()
        } else {
            format!(" when {}", in_words(&settings))
        }
    }
}

fn outside_range(probability: f64) -> String {
    format!("leaves [0, 1]: it is {}", brief(probability))
}

/// Whether a sum is close enough to 1 to be rescaled.
pub fn is_nearly_one(sum: &Number) -> bool {
    sum.complement().to_f64().abs() <= MAX_RESCALING
}

/// "a, b and c"
pub fn in_words(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Every value, or else every problem.
pub fn all<T>(
    results: impl Iterator<Item = Result<T, Vec<Problem>>>,
) -> Result<Vec<T>, Vec<Problem>> {
    let (mut values, mut problems) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(mut more) => problems.append(&mut more),
        }
    }
    if problems.is_empty() {
        Ok(values)
    } else {
        Err(problems)
    }
}
