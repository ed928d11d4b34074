//! CSV in which text is always quoted, and marked if a spreadsheet would run it.

use std::fmt::Write;

use itertools::Itertools;

use super::row_names;
use crate::chain::Table;
use crate::import::{TEXT_MARK, needs_text_mark};

/// Always quoted, which a CSV library does only by what a field looks like: the state "1" is text,
/// and the number 1 is not.
pub(super) fn text_field(text: &str, among: &[String]) -> String {
    let mark = needs_text_mark(text, among).then_some(TEXT_MARK);
    format!(
        "\"{}{}\"",
        mark.iter().format(""),
        text.replace('"', "\"\"")
    )
}

pub(super) fn line(fields: impl IntoIterator<Item = String>) -> String {
    fields.into_iter().join(",") + "\n"
}

pub(super) fn matrix(table: &Table) -> String {
    let name = |name: &String| text_field(name, &[]);
    let entry = |cell: &String| match cell.parse::<f64>() {
        Ok(_) if cell.starts_with(|first: char| first.is_ascii_digit()) => cell.clone(),
        _ => name(cell),
    };
    let header = line(
        ["\"\"".into()]
            .into_iter()
            .chain(table.names.iter().map(name)),
    );
    let rows = row_names(table).into_iter().zip(&table.cells);
    let rows =
        rows.map(|(label, cells)| line([name(&label)].into_iter().chain(cells.iter().map(entry))));
    [header].into_iter().chain(rows).collect()
}

/// A trajectory as `step,state`, written a stretch at a time.
pub struct TrajectoryCsv {
    fields: Vec<String>,
    steps: u64,
    text: String,
}

impl TrajectoryCsv {
    pub fn new(names: &[String]) -> Self {
        Self {
            fields: names.iter().map(|name| text_field(name, names)).collect(),
            steps: 0,
            text: "step,state\n".into(),
        }
    }

    /// Adds the next symbols, which are indices into the names.
    pub fn extend(&mut self, symbols: &[u8]) {
        for &symbol in symbols {
            self.steps += 1;
            let state = &self.fields[usize::from(symbol)];
            writeln!(self.text, "{},{state}", self.steps).expect("a string takes any text");
        }
    }

    /// The bytes so far, for a caller that stays within the reader's limit on a file's size.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn finish(self) -> String {
        self.text
    }
}
