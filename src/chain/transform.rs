//! One-click changes. Each gives a new table with the same names, and keeps formulas where it can.

use thiserror::Error;

use super::formula::{self, MAX_FORMULA_CHARS, constant, is_rest, write};
use super::{Problem, ShapeError, Table};

#[derive(Clone, Debug, Error, PartialEq)]
pub enum TransformError {
    #[error("{}", .0.message)]
    Table(Problem),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("This change needs a chain of order 1.")]
    HigherOrder,
    #[error("Row {} would need a formula longer than the limit of {MAX_FORMULA_CHARS} characters.", .0 + 1)]
    TooLong(usize),
}

impl From<Vec<Problem>> for TransformError {
    fn from(mut problems: Vec<Problem>) -> Self {
        Self::Table(problems.swap_remove(0))
    }
}

pub type Transformed = Result<Table, TransformError>;

/// Divides each row by its sum. A row with a `*` or with only zeros stays as it is.
pub fn rescale_rows(table: &Table) -> Transformed {
    table.parse()?;
    let rescaled = |row: &Vec<String>| {
        if row.iter().any(|cell| is_rest(cell)) {
            return row.clone();
        }
        let sum = write::sum(row.iter().map(String::as_str));
        if constant(&sum).is_some_and(|sum| sum.is_zero()) {
            return row.clone();
        }
        row.iter().map(|cell| write::quotient(cell, &sum)).collect()
    };
    with_cells(table, table.cells.iter().map(rescaled).collect())
}

/// Swaps rows and columns. A `*` stays the rest of the row that it lands in.
pub fn transpose(table: &Table) -> Transformed {
    check_first_order(table)?;
    let column = |column: usize| table.cells.iter().map(|row| row[column].clone()).collect();
    with_cells(table, (0..table.states()).map(column).collect())
}

fn check_first_order(table: &Table) -> Result<(), TransformError> {
    table.parse()?;
    if table.checked_order()? == 1 {
        Ok(())
    } else {
        Err(TransformError::HigherOrder)
    }
}

fn with_cells(table: &Table, cells: Vec<Vec<String>>) -> Transformed {
    match cells
        .iter()
        .position(|row| row.iter().any(|cell| formula::is_too_long(cell)))
    {
        Some(row) => Err(TransformError::TooLong(row)),
        None => Ok(Table {
            names: table.names.clone(),
            cells,
        }),
    }
}
