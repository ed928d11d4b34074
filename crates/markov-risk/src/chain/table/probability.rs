//! Changing one probability while its row goes on summing to 1.

use itertools::Itertools;

use super::{Letters, Table};
use crate::chain::formula::{self, Expression, LENGTH, REST, STATES, constant, is_rest};

/// One row's values, roughly and whether or not the row is a distribution.
pub struct RowValues {
    /// A cell that has no value counts as 0.
    values: Vec<f64>,
    rests: Vec<usize>,
    /// The cells that have no letters, which can be written over with no loss.
    numbers: Vec<usize>,
    stay: usize,
    /// Whether the cell of staying put has no letter that the rest of the row lacks, as in `1-p,p`.
    is_stay_spare: bool,
}

impl RowValues {
    pub fn value(&self, column: usize) -> f64 {
        self.values.get(column).copied().unwrap_or(0.0)
    }

    /// The cells that give way when `column` changes: the other `*`s, or else the likeliest other
    /// number, and of equals, staying put. A formula keeps its place, unless it only spells out the
    /// probability of staying put. A 0 does too, unless that is all that is left of staying put.
    pub fn yielding_to(&self, column: usize) -> Vec<usize> {
        let is_other = |other: &usize| *other != column;
        let rests = self.rests.iter().copied().filter(is_other).collect_vec();
        if !rests.is_empty() {
            return rests;
        }
        let numbers = self.numbers.iter().copied();
        let others = numbers
            .filter(|&other| self.values[other] > 0.0)
            .chain(self.is_stay_spare.then_some(self.stay))
            .filter(is_other);
        Vec::from_iter(others.max_by(|&a, &b| self.values[a].total_cmp(&self.values[b])))
    }

    /// Whether a cell other than `column` has any probability.
    pub fn has_other_than(&self, column: usize) -> bool {
        let mut positive = self.values.iter().positions(|&value| value > 0.0);
        positive.any(|other| other != column)
    }

    /// The largest probability that `column` can be given.
    pub fn most(&self, column: usize) -> f64 {
        let cells = self.yielding_to(column).into_iter().chain([column]);
        cells.map(|cell| self.value(cell)).sum::<f64>().min(1.0)
    }
}

impl Table {
    /// A cell's text. One that a short row lacks is empty.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        let cell = self.cells.get(row).and_then(|cells| cells.get(column));
        cell.map_or("", String::as_str)
    }

    /// Sets a cell's text, and lengthens a row that is too short to have the cell.
    pub fn write(&mut self, row: usize, column: usize, text: &str) {
        let cells = &mut self.cells[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text.into();
    }

    /// The value of a cell that has no letters.
    pub fn number(&self, row: usize, column: usize) -> Option<f64> {
        constant(self.cell(row, column)).map(|number| number.to_f64())
    }

    /// Whether a text can stand in a cell.
    pub fn is_cell(text: &str) -> bool {
        is_rest(text) || formula::parse(text).is_ok()
    }

    pub fn row_values(&self, row: usize, n: u64, letters: &Letters) -> RowValues {
        let letter_value = |letter| match letter {
            LENGTH => n as f64,
            STATES => self.states() as f64,
            _ => letters.value(letter),
        };
        let cells = self.cells.get(row).map_or(&[][..], Vec::as_slice);
        let rests = cells.iter().positions(|cell| is_rest(cell)).collect_vec();
        let formulas = cells
            .iter()
            .map(|cell| formula::parse(cell).ok())
            .collect_vec();
        let value = |formula: &Option<Expression>| formula.as_ref()?.estimate(&letter_value);
        let values = formulas.iter().map(value);
        let mut values = values
            .map(|it| it.map_or(0.0, |it| it.value.max(0.0)))
            .collect_vec();
        let left = (1.0 - values.iter().sum::<f64>()).max(0.0);
        for &rest in &rests {
            values[rest] = left / rests.len() as f64;
        }
        let is_number =
            |formula: &Option<Expression>| formula.as_ref().is_some_and(|it| !it.has_letters());
        let stay = row % self.states().max(1);
        let is_stay_spare = cells.get(stay).is_some_and(|cell| {
            let elsewhere = formula::letters(cells[..stay].iter().chain(&cells[stay + 1..]));
            formula::letters([cell])
                .iter()
                .all(|letter| elsewhere.contains(letter))
        });
        RowValues {
            values,
            rests,
            numbers: formulas.iter().positions(is_number).collect(),
            stay,
            is_stay_spare,
        }
    }

    /// Puts a `*` beside `column` to take up that cell's changes, if any cell can give way.
    pub fn make_room(&mut self, row: usize, column: usize, n: u64, letters: &Letters) {
        for yielding in self.row_values(row, n, letters).yielding_to(column) {
            self.cells[row][yielding] = REST.into();
        }
    }

    /// Whether a cell is the rest of its row.
    pub fn is_rest(&self, row: usize, column: usize) -> bool {
        is_rest(self.cell(row, column))
    }
}
