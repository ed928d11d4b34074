//! One row of formulas, and the distribution that it gives.

use itertools::Itertools;

use super::entries::Entries;
use super::headings::Headings;
use super::problem::{Place, Problem, Repair, brief};
use crate::chain::formula::{self, Bindings, Expression, STATES, ValueError};

/// A message gives the values of its cell's letters, unless they are more than this.
const MAX_LISTED_LETTERS: usize = 8;
/// Rows printed to two decimals miss 1 by about this much.
pub const MAX_RESCALING: f64 = 0.02;
/// The most by which the printed `f64`s of an exact distribution miss 1. Such a row is left as it
/// is, so that a chain survives being written down.
const PRINTING_ERROR: f64 = 2.0 * f64::EPSILON;
/// Another program's arithmetic explains a miss this small, so it gets no notice.
const FLOAT_NOISE: f64 = 1e-13;

pub struct Row<'a> {
    index: usize,
    texts: &'a [String],
    /// `None` is the rest of the row.
    cells: Vec<Option<Expression<'a>>>,
    headings: &'a Headings,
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

impl<'a> Row<'a> {
    pub fn parse(
        index: usize,
        texts: &'a [String],
        headings: &'a Headings,
    ) -> Result<Self, Vec<Problem>> {
        let cells = all(texts.iter().enumerate().map(|(column, text)| {
            let formula = (!formula::is_rest(text)).then(|| formula::parse(text));
            formula.transpose().map_err(|error| {
                let place = Place::Cell(index, column);
                vec![Problem::of_syntax(headings, place, text, &error)]
            })
        }))?;
        Ok(Self {
            index,
            texts,
            cells,
            headings,
        })
    }

    pub fn distribution(&self, bindings: &Bindings) -> Result<Distribution, Vec<Problem>> {
        let problem = |column: Option<usize>, cause: String, repairs| {
            let place = column.map_or(Place::Row(self.index), |column| {
                Place::Cell(self.index, column)
            });
            let cause = cause + &self.settings(column, bindings);
            vec![Problem::new(self.headings, place, &cause, repairs)]
        };
        let no_value = |column, error: ValueError| problem(column, error.to_string(), Vec::new());
        let rests = self.cells.iter().filter(|cell| cell.is_none()).count() as u64;

        let entries = Entries::of(&self.cells, bindings, self.headings.rows.len());
        let mut probabilities = all(entries.values.iter().enumerate().map(|(column, value)| {
            let no_value = |error| no_value(Some(column), error);
            let value = value.as_ref().map_err(|&error| no_value(error))?;
            let probability = value.to_normal_f64().map_err(no_value)?;
            // A row of plain numbers may be counts, which its sum reports better.
            let may_be_count =
                rests == 0 && !self.cells[column].iter().any(Expression::has_letters);
            if value.is_negative() || (value.is_above_one() && !may_be_count) {
                return Err(problem(
                    Some(column),
                    outside_range(probability),
                    Vec::new(),
                ));
            }
            Ok(probability)
        }))?;
        let sum = entries.sum.clone().map_err(|error| no_value(None, error))?;

        if let Some(column) = self.cells.iter().position(Option::is_none) {
            let share = entries
                .rest()
                .and_then(|rest| rest.over(&rests.into())?.to_normal_f64())
                .map_err(|error| no_value(Some(column), error))?;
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
        if miss > MAX_RESCALING {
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
    fn settings(&self, column: Option<usize>, bindings: &Bindings) -> String {
        let mut letters = match column.filter(|&column| self.cells[column].is_some()) {
            Some(column) => formula::letters([&self.texts[column]]),
            None => formula::letters(self.texts),
        };
        letters.retain(|&letter| letter != STATES);
        if !(1..=MAX_LISTED_LETTERS).contains(&letters.len()) {
            return String::new();
        }
        let setting = |letter| format!("{letter} = {}", brief(bindings.value(letter)));
        let settings = letters.into_iter().map(setting).collect_vec();
        format!(" when {}", in_words(&settings))
    }
}

fn outside_range(probability: f64) -> String {
    format!("leaves [0, 1]: it is {}", brief(probability))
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
    let (values, problems): (_, Vec<_>) = results.partition_result();
    if problems.is_empty() {
        Ok(values)
    } else {
        Err(problems.into_iter().flatten().collect())
    }
}
