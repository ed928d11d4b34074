//! CSV in which text is always quoted, and marked if a spreadsheet would run it.

use std::fmt::Write;

use itertools::Itertools;
use markov_risk::chain::Table;

use super::row_names;
use crate::label::{TEXT_MARK, needs_text_mark};
use crate::limits::{MAX_FILE_BYTES, MAX_SYMBOLS};

/// Excel reads a CSV file as UTF-8 only if it starts so. Some other programs take the mark for a
/// part of the first name, so a file of plain ASCII goes without.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The whole of a file.
pub(super) fn file(header: String, rows: impl Iterator<Item = String>) -> String {
    let text: String = [header].into_iter().chain(rows).collect();
    match text.is_ascii() {
        true => text,
        false => format!("{BYTE_ORDER_MARK}{text}"),
    }
}

/// Always quoted, which a CSV library does only by what a field looks like: the state "1" is text,
/// and the number 1 is not.
pub(super) fn quoted(text: &str, is_marked: bool) -> String {
    let mark = is_marked.then_some(TEXT_MARK);
    format!(
        "\"{}{}\"",
        mark.iter().format(""),
        text.replace('"', "\"\"")
    )
}

/// A field that the reader takes back as it is.
fn text_field(text: &str, among: &[String]) -> String {
    quoted(text, needs_text_mark(text, among))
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
    file(header, rows)
}

/// A trajectory as `step,state`, written a stretch at a time.
pub struct TrajectoryCsv {
    header: String,
    fields: Vec<String>,
    steps: u64,
}

impl TrajectoryCsv {
    pub fn new(names: &[String]) -> Self {
        let mark = if names.iter().all(|name| name.is_ascii()) {
            ""
        } else {
            BYTE_ORDER_MARK
        };
        Self {
            header: format!("{mark}step,state\n"),
            fields: names.iter().map(|name| text_field(name, names)).collect(),
            steps: 0,
        }
    }

    /// A round length at which any trajectory over these states is within the reader's limits.
    pub fn most_steps(&self) -> u64 {
        let longest = self.fields.iter().map(String::len).max().unwrap_or(0);
        let line_bytes = format!("{},\n", MAX_SYMBOLS - 1).len() + longest;
        let room = (MAX_FILE_BYTES - self.header.len() as u64) / line_bytes as u64;
        room - room % 10u64.pow(room.max(1).ilog10())
    }

    /// The steps written so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The file's next lines, for symbols that are indices into the names.
    pub fn lines(&mut self, symbols: &[u8]) -> String {
        let mut text = String::new();
        text.extend((self.steps == 0).then_some(self.header.as_str()));
        for &symbol in symbols {
            self.steps += 1;
            let state = &self.fields[usize::from(symbol)];
            writeln!(text, "{},{state}", self.steps).expect("a string takes any text");
        }
        text
    }
}
