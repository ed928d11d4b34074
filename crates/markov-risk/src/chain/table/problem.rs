//! What is wrong with a table, and what would mend it.

use serde::{Deserialize, Serialize};

use super::headings::Headings;
use crate::chain::formula::{self, SyntaxError, write};

/// Enough to recognise a value in a message.
const MESSAGE_DIGITS: usize = 6;

/// Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Table,
    Row(usize),
    Cell(usize, usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub place: Place,
    /// A whole sentence that names the place and the cause.
    pub message: String,
    pub repairs: Vec<Repair>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Repair {
    /// Rewrites every cell that holds this text.
    Replace {
        old: String,
        new: String,
    },
    /// Fills short rows with zeros.
    PadRows,
    Transpose,
    RescaleRows,
}

impl Problem {
    /// `cause` finishes a sentence whose subject is the place.
    pub(super) fn new(
        headings: &Headings,
        place: Place,
        cause: &str,
        repairs: Vec<Repair>,
    ) -> Self {
        let Headings { rows, columns } = headings;
        let message = match place {
            Place::Table => format!("{cause}."),
            Place::Row(row) => format!("Row {} {cause}.", rows[row]),
            Place::Cell(row, column) => {
                format!("Row {}, column {} {cause}.", rows[row], columns[column])
            }
        };
        Self {
            place,
            message,
            repairs,
        }
    }

    pub(super) fn of_syntax(
        headings: &Headings,
        place: Place,
        cell: &str,
        error: &SyntaxError,
    ) -> Self {
        let readings = match error {
            SyntaxError::Ambiguous(readings) => readings.to_vec(),
            SyntaxError::Empty => vec!["0".into()],
            SyntaxError::Comma => mended(cell.replace(',', ".")),
            SyntaxError::Unclosed => mended(format!("{})", cell.trim())),
            _ => Vec::new(),
        };
        let repairs = readings.into_iter().map(|new| Repair::Replace {
            old: cell.trim().into(),
            new,
        });
        Self::new(headings, place, &error.to_string(), repairs.collect())
    }
}

fn mended(cell: String) -> Vec<String> {
    Vec::from_iter(formula::parse(&cell).is_ok().then_some(cell))
}

impl Repair {
    /// The text of its button.
    pub fn label(&self) -> String {
        match self {
            Self::Replace { old, new } if old.is_empty() => format!("Fill empty cells with {new}"),
            Self::Replace { new, .. } => format!("Write {new}"),
            Self::PadRows => "Fill short rows with 0".into(),
            Self::Transpose => "Transpose".into(),
            Self::RescaleRows => "Rescale rows".into(),
        }
    }
}

/// A value for a message. One that is not 1 never looks like 1.
pub(super) fn brief(value: f64) -> String {
    let rounded = write::significant(value, MESSAGE_DIGITS);
    write::decimal(if rounded == 1.0 { value } else { rounded })
}
