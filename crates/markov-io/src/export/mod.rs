//! Matrices, trajectories and charts' data as text for other programs. A state's name stays text in
//! all of them, and [`crate::import`] reads the matrices and trajectories back.

mod code;
mod csv;
mod data_table;
mod latex;

use markov_risk::chain::{Chain, Table};
use serde::{Deserialize, Serialize};

pub use self::csv::TrajectoryCsv;
pub use self::data_table::{DataTable, Datum};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatrixFormat {
    Latex,
    NumPy,
    R,
    Csv,
}

impl MatrixFormat {
    pub const ALL: [Self; 4] = [Self::Latex, Self::NumPy, Self::R, Self::Csv];

    pub fn label(self) -> &'static str {
        match self {
            Self::Latex => "LaTeX",
            Self::NumPy => "NumPy",
            Self::R => "R",
            Self::Csv => "CSV",
        }
    }

    /// The table's cells as they are written. In NumPy and R, a table with any formula in it is an
    /// array of strings.
    pub fn formulas(self, table: &Table) -> String {
        match self {
            Self::Latex => latex::matrix(table),
            Self::NumPy => code::numpy(table),
            Self::R => code::r(table),
            Self::Csv => self::csv::matrix(table),
        }
    }

    /// The chain's probabilities with all their digits.
    pub fn values(self, names: &[String], chain: &Chain) -> String {
        self.formulas(&Table {
            names: names.to_vec(),
            ..Table::from_chain(chain)
        })
    }
}

fn row_names(table: &Table) -> Vec<String> {
    (0..table.cells.len())
        .map(|row| table.context_name(row))
        .collect()
}
