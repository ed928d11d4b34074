//! Changing one probability while its row goes on summing to 1.

use itertools::Itertools;

use super::{Letters, Table};
use crate::chain::formula::{self, LENGTH, Number, REST, STATES, constant, is_rest, write};

/// One row's values, roughly and whether or not the row is a distribution.
pub struct RowValues {
    /// A cell that has no value counts as 0.
    values: Vec<f64>,
    rests: Vec<usize>,
    stay: usize,
}

impl RowValues {
    pub fn value(&self, column: usize) -> f64 {
        self.values.get(column).copied().unwrap_or(0.0)
    }

    /// The cells that give way when `column` changes: the other `*`s, or else the likeliest other
    /// cell. Of equals, staying put gives way.
    pub fn yielding_to(&self, column: usize) -> Vec<usize> {
        let is_other = |other: &usize| *other != column;
        let rests = self.rests.iter().copied().filter(is_other).collect_vec();
        if !rests.is_empty() {
            return rests;
        }
        let others = (0..self.values.len()).chain([self.stay]).filter(is_other);
        let others = others.filter(|&other| other < self.values.len());
        Vec::from_iter(others.max_by(|&a, &b| self.values[a].total_cmp(&self.values[b])))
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

    /// The value of a cell that has no letters.
    pub fn number(&self, row: usize, column: usize) -> Option<f64> {
        constant(self.cell(row, column)).map(|number| number.to_f64())
    }

    /// Whether a text can stand in a cell.
    pub fn is_cell(text: &str) -> bool {
        is_rest(text) || formula::parse(text).is_ok()
    }

    /// A probability as a cell writes it.
    pub fn written(probability: f64) -> String {
        write::decimal(probability)
    }

    pub fn row_values(&self, row: usize, n: u64, letters: &Letters) -> RowValues {
        let letter_value = |letter| match letter {
            LENGTH => Ok(n.into()),
            STATES => Ok((self.states() as u64).into()),
            _ => Number::from_f64(letters.value(letter)),
        };
        let value = |cell: &String| {
            let value = formula::parse(cell).ok()?.value(&letter_value).ok()?;
            Some(value.to_f64().max(0.0))
        };
        let cells = self.cells.get(row).map_or(&[][..], Vec::as_slice);
        let rests = cells.iter().positions(|cell| is_rest(cell)).collect_vec();
        let values = cells.iter().map(|cell| value(cell).unwrap_or(0.0));
        let mut values = values.collect_vec();
        let left = (1.0 - values.iter().sum::<f64>()).max(0.0);
        for &rest in &rests {
            values[rest] = left / rests.len() as f64;
        }
        RowValues {
            values,
            rests,
            stay: row % self.states().max(1),
        }
    }

    /// Makes sure that the row has a `*` beside `column`, to take up that cell's changes.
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
