//! Reads a matrix's entries as probabilities, percentages, counts or formulas.

use itertools::Itertools;
use markov_risk::chain::Table;
use markov_risk::fit::{Fitted, NeverLeft};

use super::cell::{Cell, Holds, sum, sums_to};
use super::frame::Frame;
use crate::import::text::mostly;
use crate::import::{ImportError, Notice, Options};
use crate::wording::{empty_rows_remark, quoted};

impl Frame {
    fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.rows.iter_mut().flat_map(|row| &mut row.cells)
    }

    /// Reads 1,428 as a count where nothing else has decimals and a decimal would give no chain.
    pub fn read_thousands(&mut self) -> Option<Notice> {
        let is_grouped = |cell: &&Cell| cell.as_thousands().is_some();
        let example = self.cells().find(is_grouped)?.clone();
        let is_counts = self
            .cells()
            .all(|cell| cell.is_whole() || cell.holds == Holds::Missing || is_grouped(&cell));
        let is_chain = [1.0, 100.0]
            .into_iter()
            .any(|total| self.rows.iter().all(|row| sums_to(&row.cells, total)));
        if !is_counts || is_chain {
            return None;
        }
        for cell in self.cells_mut() {
            if let Some(digits) = cell.as_thousands() {
                *cell = Cell::new(&digits);
            }
        }
        Some(Notice::new(format!(
            "{} is read as the count {}.",
            quoted(&example.label),
            example.as_thousands()?
        )))
    }

    /// Refuses text, and fills in missing entries where the rest of their row leaves no doubt.
    pub fn check_entries(&mut self, options: &Options) -> Result<Option<Notice>, ImportError> {
        // A wrong formula is better mended in the editor, which marks it in place.
        let has_formulas = self.cells().any(|cell| cell.holds == Holds::Formula);
        let mut first_filled = None;
        for row in &mut self.rows {
            let is_complete = sums_to(&row.cells, 1.0) || sums_to(&row.cells, 100.0);
            for (column, cell) in row.cells.iter_mut().enumerate() {
                let place = || {
                    let name = self.names.as_ref().map(|names| quoted(&names[column]));
                    format!(
                        "Line {}, column {}",
                        row.line,
                        name.unwrap_or_else(|| (column + 1).to_string())
                    )
                };
                let is_gap = is_complete && !cell.text.contains(char::is_alphabetic);
                match cell.holds {
                    Holds::Missing if options.missing_is_zero || is_gap => {
                        first_filled.get_or_insert_with(place);
                        *cell = Cell::new("0");
                    }
                    Holds::Missing => {
                        let what = if cell.is_blank() {
                            "is empty".into()
                        } else {
                            format!("holds {}", quoted(&cell.label))
                        };
                        let repair = options
                            .repair("Read missing entries as 0", |o| o.missing_is_zero = true);
                        return Err(ImportError::new(format!(
                            "{} {what}, where a number should be.",
                            place()
                        ))
                        .offering([repair]));
                    }
                    Holds::Text if !has_formulas && cell.text.chars().count() > 2 => {
                        let what = quoted(&cell.label);
                        return Err(ImportError::new(format!(
                            "{} holds {what}, which is no number or formula.",
                            place()
                        )));
                    }
                    _ => {}
                }
            }
        }
        Ok(first_filled.map(|place| {
            Notice::new(format!(
                "Missing entries are read as 0. The first: {place}."
            ))
        }))
    }

    /// The frame must be square.
    pub fn transpose(&mut self) {
        let rows = self.rows.clone();
        for (at, row) in self.rows.iter_mut().enumerate() {
            row.cells = rows.iter().map(|old| old.cells[at].clone()).collect();
        }
    }

    /// The frame must have a chain's shape.
    pub fn into_table(self, options: &Options, notices: &mut Vec<Notice>) -> Table {
        let texts = self
            .rows
            .iter()
            .map(|row| row.cells.iter().map(|cell| cell.text.clone()).collect());
        let mut table = Table::numbered(texts.collect());
        if let Some(names) = &self.names {
            table.names.clone_from(names);
        }
        let states = table.states();
        let counts: Option<Vec<u64>> = (self.cells())
            .map(|cell| match cell.holds {
                Holds::Whole(count) => Some(count),
                _ => None,
            })
            .collect();
        if let Some(counts) = counts.filter(|_| !self.rows.iter().all(|row| sum(&row.cells) == 1.0))
        {
            let transposing = options.repair("Transpose", |o| o.transposed = !o.transposed);
            notices.push(Notice::offering(
                "The whole numbers are read as counts of transitions from each row to each \
                 column, and each row is divided by its total.",
                (self.rows.len() == states)
                    .then_some(transposing)
                    .into_iter()
                    .chain([options.as_sequences()]),
            ));
            return remarked(Fitted::new(table.names, &counts, NeverLeft::Stays), notices);
        }

        let is_percent = self.is_percentages(states);
        if is_percent {
            notices.push(Notice::new(
                "The entries add up to 100, and are read as percentages.",
            ));
            for (text, cell) in table.cells.iter_mut().flatten().zip(self.cells()) {
                if text.contains('/') {
                    *text = format!("({text})%");
                } else if !text.ends_with('%') && cell.value() != Some(0.0) {
                    text.push('%');
                }
            }
        }
        let is_zeros = |&row: &usize| {
            self.rows[row]
                .cells
                .iter()
                .all(|cell| cell.holds == Holds::Whole(0))
        };
        let (empty_rows, filled): (Vec<_>, Vec<_>) = (0..self.rows.len()).partition(is_zeros);
        if is_percent
            || filled
                .iter()
                .all(|&row| sums_to(&self.rows[row].cells, 1.0))
        {
            for &row in &empty_rows {
                table.cells[row][row % states] = "1".into();
            }
            return remarked(Fitted { table, empty_rows }, notices);
        }
        table
    }

    /// Whether numbers without a percent sign add up to 100, along the rows or down the columns.
    fn is_percentages(&self, states: usize) -> bool {
        let column = |at: usize| self.rows.iter().map(|row| &row.cells[at]).collect_vec();
        self.cells().all(|cell| cell.value().is_some())
            && (mostly(
                self.rows.iter().filter(|row| sum(&row.cells) > 0.0),
                |row| sums_to(&row.cells, 100.0),
            ) || (0..states).all(|at| sums_to(column(at), 100.0)))
    }
}

/// The table, with a notice of the rows that were made absorbing.
fn remarked(fitted: Fitted, notices: &mut Vec<Notice>) -> Table {
    notices.extend(empty_rows_remark(&fitted, NeverLeft::Stays).map(Notice::new));
    fitted.table
}
