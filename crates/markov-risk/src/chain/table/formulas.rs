//! A parsed table, which gives a chain for each n and each setting of the sliders.

use std::cell::RefCell;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::problem::{Place, Problem, Repair, brief};
use super::row::{Distribution, LetterValue, Row, all, in_words, is_nearly_one};
use super::{Letters, Table};
use crate::chain::formula::{LENGTH, Number, STATES, Value};
use crate::chain::{Chain, ShapeError};

/// A notice lists this many rescaled rows, and counts them if there are more.
const MAX_LISTED_ROWS: usize = 6;

#[derive(Clone, Debug)]
pub struct Formulas {
    states: usize,
    sliders: Vec<char>,
    rows: Vec<Row>,
    /// A curve asks for many n at one setting, so what does not depend on n is kept.
    last_setting: RefCell<Option<Setting>>,
}

#[derive(Clone, Debug)]
struct Setting {
    positions: Vec<f64>,
    values: Vec<Value>,
    /// For each row without n, its distribution once it is known.
    distributions: Vec<Option<Distribution>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluated {
    pub chain: Chain,
    /// Whole sentences on what was rescaled.
    pub notices: Vec<String>,
}

impl Formulas {
    pub(super) fn parse(table: &Table) -> Result<Self, Vec<Problem>> {
        check_shape(table)?;
        Ok(Self {
            states: table.states(),
            sliders: table.letters(),
            rows: all(table
                .cells
                .iter()
                .enumerate()
                .map(|(index, row)| Row::parse(index, row)))?,
            last_setting: RefCell::new(None),
        })
    }

    pub fn depends_on_n(&self) -> bool {
        self.rows.iter().any(Row::depends_on_n)
    }

    /// The chain at this length and these sliders. Each probability is rounded once, at the end.
    pub fn evaluate(&self, n: u64, letters: &Letters) -> Result<Evaluated, Vec<Problem>> {
        let positions = self
            .sliders
            .iter()
            .map(|&letter| letters.value(letter))
            .collect_vec();
        let mut last_setting = self.last_setting.borrow_mut();
        last_setting.take_if(|setting| setting.positions != positions);
        let Setting {
            values,
            distributions,
            ..
        } = last_setting.get_or_insert_with(|| Setting {
            values: positions.iter().copied().map(Number::from_f64).collect(),
            positions,
            distributions: vec![None; self.rows.len()],
        });
        let letter_value = |letter| match letter {
            LENGTH => Ok(n.into()),
            STATES => Ok((self.states as u64).into()),
            _ => {
                let slider = self.sliders.iter().position(|&slider| slider == letter);
                values[slider.expect("every other letter is a slider")].clone()
            }
        };
        let distributions =
            all(self
                .rows
                .iter()
                .zip(distributions)
                .map(|(row, known)| match known {
                    Some(distribution) => Ok(distribution.clone()),
                    None if row.depends_on_n() => row.distribution(&letter_value),
                    None => row
                        .distribution(&letter_value)
                        .inspect(|distribution| *known = Some(distribution.clone())),
                }))
            .map_err(|mut problems| {
                if let Some(likely_cause) = self.transposition(&letter_value) {
                    problems.insert(0, likely_cause);
                }
                problems
            })?;
        Ok(Evaluated {
            chain: Chain::from_rows(&distributions).expect("the shape and each row are checked"),
            notices: rescaling_notice(&distributions).into_iter().collect(),
        })
    }

    /// The likely cause of wrong rows, if the columns are distributions.
    fn transposition(&self, letter_value: LetterValue) -> Option<Problem> {
        let is_distribution = |column| {
            let entries: Option<Vec<_>> = self
                .rows
                .iter()
                .map(|row| {
                    row.entry(column, letter_value)
                        .filter(|entry| !entry.is_negative())
                })
                .collect();
            entries
                .is_some_and(|entries| Number::sum(&entries).is_ok_and(|sum| is_nearly_one(&sum)))
        };
        let cause =
            "The columns sum to 1, but here each row holds the probabilities of leaving its state";
        (self.rows.len() == self.states && (0..self.states).all(is_distribution))
            .then(|| Problem::new(Place::Table, cause, vec![Repair::Transpose]))
    }
}

fn check_shape(table: &Table) -> Result<(), Vec<Problem>> {
    let states = table.states();
    let shape = table.checked_order();
    // Past a limit the table is not looked at. A ragged row, though, explains a wrong row count.
    if matches!(shape, Ok(_) | Err(ShapeError::RowCount { .. })) {
        all(table
            .cells
            .iter()
            .map(Vec::len)
            .enumerate()
            .map(|(row, length)| {
                if length == states {
                    return Ok(());
                }
                let cause = format!("fills {length} of the table’s {states} columns");
                let repairs = if length < states && shape.is_ok() {
                    vec![Repair::PadRows]
                } else {
                    Vec::new()
                };
                Err(vec![Problem::new(Place::Row(row), &cause, repairs)])
            }))?;
    }
    shape.map(drop).map_err(|error| {
        vec![Problem {
            place: Place::Table,
            message: error.to_string(),
            repairs: Vec::new(),
        }]
    })
}

fn rescaling_notice(distributions: &[Distribution]) -> Option<String> {
    let rescaled = distributions
        .iter()
        .zip(1..)
        .filter_map(|(distribution, row)| Some((row, distribution.rescaled_from?)))
        .collect_vec();
    match rescaled[..] {
        [] => None,
        [(row, sum)] => Some(format!(
            "Row {row} summed to {} and was rescaled to sum to 1.",
            brief(sum)
        )),
        _ if rescaled.len() <= MAX_LISTED_ROWS => {
            let (rows, sums): (Vec<_>, Vec<_>) = rescaled
                .iter()
                .map(|(row, sum): &(usize, _)| (row.to_string(), brief(*sum)))
                .unzip();
            Some(format!(
                "Rows {} summed to {} and were rescaled to sum to 1.",
                in_words(&rows),
                in_words(&sums)
            ))
        }
        _ => {
            let (least, most) = rescaled
                .iter()
                .map(|(_, sum)| *sum)
                .minmax()
                .into_option()?;
            Some(format!(
                "{} rows summed to between {} and {} and were rescaled to sum to 1.",
                rescaled.len(),
                brief(least),
                brief(most)
            ))
        }
    }
}
