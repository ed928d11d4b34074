//! CSV in which text is always quoted, and marked if a spreadsheet would run it.

use std::fmt::Write;

use itertools::Itertools;

use super::row_names;
use crate::chain::Table;
use crate::import::{TEXT_MARK, needs_text_mark};

/// Numbers outside this range are written with an exponent.
const PLAIN_RANGE: std::ops::Range<f64> = 1e-5..1e16;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// With every digit. Infinity is `Inf`, which R and pandas read, and NaN is an empty cell.
    Number(f64),
    Empty,
}

impl Cell {
    fn field(&self) -> String {
        match *self {
            Self::Text(ref text) => text_field(text, &[]),
            Self::Number(value) if value.is_infinite() => value.to_string().replace("inf", "Inf"),
            Self::Number(value) if value == 0.0 || PLAIN_RANGE.contains(&value.abs()) => {
                value.to_string()
            }
            Self::Number(value) if !value.is_nan() => format!("{value:e}"),
            Self::Number(_) | Self::Empty => String::new(),
        }
    }
}

/// The `csv` crate's writer cannot do this: it quotes by what a field looks like, and the state
/// "1" must be quoted where the number 1 is not.
fn text_field(text: &str, among: &[String]) -> String {
    let mark = needs_text_mark(text, among).then_some(TEXT_MARK);
    format!(
        "\"{}{}\"",
        mark.iter().format(""),
        text.replace('"', "\"\"")
    )
}

fn line(fields: impl IntoIterator<Item = String>) -> String {
    fields.into_iter().join(",") + "\n"
}

pub fn csv<Row: AsRef<[Cell]>>(
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let header = line(header.iter().map(|name| text_field(name.as_ref(), &[])));
    let rows = rows
        .into_iter()
        .map(|row| line(row.as_ref().iter().map(Cell::field)));
    [header].into_iter().chain(rows).collect()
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
