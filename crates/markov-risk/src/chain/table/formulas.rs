//! A table whose cells are all formulas, which gives a chain for each n and each setting of the
//! sliders.

use std::cell::RefCell;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::headings::Headings;
use super::problem::{Place, Problem, Repair, brief};
use super::row::{Distribution, MAX_RESCALING, Row, all, in_words};
use super::{Letters, Table};
use crate::chain::formula::{self, Bindings, LENGTH, MAX_SLIDERS, STATES};
use crate::chain::{Chain, ShapeError};

/// A notice lists this many rescaled rows, and counts them if there are more.
const MAX_LISTED_ROWS: usize = 6;

/// A row is parsed anew for each evaluation. That costs less than its arithmetic, and the trees of
/// a whole table would take thirty times the memory of its text.
#[derive(Clone, Debug)]
pub struct Formulas {
    cells: Vec<Vec<String>>,
    headings: Headings,
    sliders: Vec<char>,
    /// For each row, whether it depends on n.
    varies: Vec<bool>,
    /// A curve asks for many n at one setting, so what does not depend on n is kept.
    last_setting: RefCell<Option<Setting>>,
}

#[derive(Clone, Debug)]
struct Setting {
    positions: Vec<f64>,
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
        let headings = Headings::of(table);
        check_shape(table, &headings)?;
        let rows = table.cells.iter().enumerate();
        all(rows.map(|(index, row)| Row::parse(index, row, &headings).map(drop)))?;
        let row_letters = table.cells.iter().map(formula::letters).collect_vec();
        let letters = row_letters.iter().flatten().copied().unique();
        let sliders = letters
            .filter(|&letter| formula::is_slider(letter))
            .collect_vec();
        if sliders.len() > MAX_SLIDERS {
            let cause =
                format!("The table has more letters than the limit of {MAX_SLIDERS} sliders");
            return Err(vec![Problem::new(
                &headings,
                Place::Table,
                &cause,
                Vec::new(),
            )]);
        }
        Ok(Self {
            cells: table.cells.clone(),
            headings,
            sliders,
            varies: row_letters
                .iter()
                .map(|row| row.contains(&LENGTH))
                .collect(),
            last_setting: RefCell::new(None),
        })
    }

    pub fn depends_on_n(&self) -> bool {
        self.varies.contains(&true)
    }

    /// The chain at this length and these sliders. Each probability is rounded once, at the end,
    /// unless its row passes the limit on exact arithmetic: it is then good to ten digits.
    pub fn evaluate(&self, n: u64, letters: &Letters) -> Result<Evaluated, Vec<Problem>> {
        let sliders = self
            .sliders
            .iter()
            .map(|&letter| (letter, letters.value(letter)));
        let positions = sliders.clone().map(|(_, value)| value).collect_vec();
        let states = self.headings.columns.len();
        let bindings = Bindings::new(sliders.chain([(LENGTH, n as f64), (STATES, states as f64)]));

        let mut last_setting = self.last_setting.borrow_mut();
        last_setting.take_if(|setting| setting.positions != positions);
        let setting = last_setting.get_or_insert_with(|| Setting {
            positions,
            distributions: vec![None; self.cells.len()],
        });
        let distribution = |(index, known): (usize, &mut Option<Distribution>)| {
            if let Some(distribution) = known {
                return Ok(distribution.clone());
            }
            let row = Row::parse(index, &self.cells[index], &self.headings)?;
            let distribution = row.distribution(&bindings)?;
            *known = (!self.varies[index]).then(|| distribution.clone());
            Ok(distribution)
        };
        let distributions = all(setting
            .distributions
            .iter_mut()
            .enumerate()
            .map(distribution))
        .map_err(|problems| {
            self.transposition(&bindings)
                .into_iter()
                .chain(problems)
                .collect_vec()
        })?;
        Ok(Evaluated {
            chain: Chain::from_rows(&distributions).expect("the shape and each row are checked"),
            notices: Vec::from_iter(rescaling_notice(&distributions, &self.headings)),
        })
    }

    /// The likely cause of wrong rows, if the columns are distributions.
    fn transposition(&self, bindings: &Bindings) -> Option<Problem> {
        let entry = |cell: &str| {
            let formula = formula::parse(cell).ok()?;
            let estimate = formula.estimate(&|letter| bindings.value(letter))?;
            (estimate.value >= 0.0).then_some(estimate.value)
        };
        let is_distribution = |column: usize| {
            let sum: Option<f64> = self.cells.iter().map(|row| entry(&row[column])).sum();
            sum.is_some_and(|sum| (sum - 1.0).abs() <= MAX_RESCALING)
        };
        let states = self.headings.columns.len();
        let cause =
            "The columns sum to 1, but here each row holds the probabilities of leaving its state";
        (self.cells.len() == states && (0..states).all(is_distribution))
            .then(|| Problem::new(&self.headings, Place::Table, cause, vec![Repair::Transpose]))
    }
}

fn check_shape(table: &Table, headings: &Headings) -> Result<(), Vec<Problem>> {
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
                Err(vec![Problem::new(
                    headings,
                    Place::Row(row),
                    &cause,
                    repairs,
                )])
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

fn rescaling_notice(distributions: &[Distribution], headings: &Headings) -> Option<String> {
    let rescaled = distributions
        .iter()
        .zip(&headings.rows)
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
                .map(|&(row, sum)| (row.clone(), brief(sum)))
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
