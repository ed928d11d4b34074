//! A chain as the user writes it: a table of formulas.

mod edit;
mod entries;
mod formulas;
mod headings;
mod letters;
mod probability;
mod problem;
mod row;

pub use formulas::{Evaluated, Formulas};
pub(super) use headings::Headings;
pub use headings::NameFault;
use itertools::Itertools;
pub use letters::Letters;
pub use probability::RowValues;
pub use problem::{Place, Problem, Repair};
use serde::{Deserialize, Serialize};

use super::formula::{self, MAX_SLIDERS, write};
use super::{Chain, ShapeError, order_of};

/// The user's text, which may be wrong or ragged. Its rows are in the order of a [`Chain`]'s.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    /// One for each state, which is to say each column.
    pub names: Vec<String>,
    pub cells: Vec<Vec<String>>,
}

impl Table {
    /// A table whose states are named 1, 2, …
    pub fn numbered(cells: Vec<Vec<String>>) -> Self {
        let states = cells.iter().map(Vec::len).max().unwrap_or(0);
        Self {
            names: (1..=states).map(|state| state.to_string()).collect(),
            cells,
        }
    }

    pub(super) fn from_fn(
        rows: usize,
        states: usize,
        mut cell: impl FnMut(usize, usize) -> String,
    ) -> Self {
        Self::numbered(
            (0..rows)
                .map(|row| (0..states).map(|column| cell(row, column)).collect())
                .collect(),
        )
    }

    /// Reads cells joined by `,` and rows joined by `;`. A comma in brackets stays in its cell.
    pub fn from_text(text: &str) -> Self {
        let cell = |text: &str| text.trim().to_owned();
        let rows = text.trim().split_terminator(';');
        Self::numbered(
            rows.map(|row| split_cells(row).into_iter().map(cell).collect())
                .collect(),
        )
    }

    /// Writes every digit, so that the table evaluates to the same probabilities.
    pub fn from_chain(chain: &Chain) -> Self {
        Self::from_fn(chain.contexts(), chain.states(), |row, column| {
            write::decimal(chain.row(row)[column])
        })
    }

    /// Writes `*` for each row's likeliest step, and the others to `digits`, or with every digit.
    pub fn with_rests(chain: &Chain, digits: Option<usize>) -> Self {
        Self::from_fn(chain.contexts(), chain.states(), |row, column| {
            let distribution = chain.row(row);
            match distribution.iter().position_max_by(|a, b| a.total_cmp(b)) == Some(column) {
                true => formula::REST.into(),
                false => write::decimal(digits.map_or(distribution[column], |digits| {
                    write::significant(distribution[column], digits)
                })),
            }
        })
    }

    /// k
    pub fn states(&self) -> usize {
        self.names.len()
    }

    /// m, if the table has kᵐ rows and is within the limits.
    pub fn order(&self) -> Option<usize> {
        self.checked_order().ok()
    }

    pub(super) fn checked_order(&self) -> Result<usize, ShapeError> {
        order_of(self.cells.len(), self.states())
    }

    /// The names of a row's symbols, oldest first; its number, if the table has no order.
    pub fn context_name(&self, row: usize) -> String {
        let Some(order) = self.order() else {
            return (row + 1).to_string();
        };
        let are_short = self.names.iter().all(|name| name.chars().count() == 1);
        symbols(row, self.states(), order)
            .map(|state| &self.names[state])
            .join(if are_short { "" } else { " " })
    }

    /// The letters that are sliders, in order of first use. Wrong cells count too, so that a slider
    /// stays while its formula is being edited.
    pub fn letters(&self) -> Vec<char> {
        let mut letters = formula::letters(self.cells.iter().flatten());
        letters.retain(|&letter| formula::is_slider(letter));
        letters.truncate(MAX_SLIDERS);
        letters
    }

    /// Checks the shape and reads each cell. Values are checked by [`Formulas::evaluate`].
    pub fn parse(&self) -> Result<Formulas, Vec<Problem>> {
        Formulas::parse(self)
    }
}

/// The context of these symbols, oldest first.
pub(super) fn context_of(symbols: impl Iterator<Item = usize>, states: usize) -> usize {
    symbols.fold(0, |context, symbol| context * states + symbol)
}

/// The symbols of a context, oldest first.
pub(super) fn symbols(
    context: usize,
    states: usize,
    order: usize,
) -> impl DoubleEndedIterator<Item = usize> {
    (0..order as u32)
        .rev()
        .map(move |age| context / states.pow(age) % states)
}

/// Splits at commas, but not at those of `min(…)` and `max(…)`.
fn split_cells(row: &str) -> Vec<&str> {
    let mut cuts = Vec::new();
    // For each open bracket, how many cuts came before it, and whether it belongs to a choice.
    let mut open = Vec::new();
    for (at, symbol) in row.char_indices() {
        match symbol {
            ',' => cuts.push(at),
            '(' | '[' | '{' => open.push((cuts.len(), formula::ends_with_choice(&row[..at]))),
            ')' | ']' | '}' => {
                if let Some((cuts_before, true)) = open.pop() {
                    cuts.truncate(cuts_before);
                }
            }
            _ => {}
        }
    }
    let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut + 1));
    let ends = cuts.iter().copied().chain([row.len()]);
    starts
        .zip(ends)
        .map(|(start, end)| &row[start..end])
        .collect()
}
