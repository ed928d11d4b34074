//! Undoes what printing does to a matrix: rules, empty margins, blocks of columns and long form.

use std::collections::HashMap;

use itertools::Itertools;
use markov_risk::chain::MAX_STATES;

use super::cell::{Cell, Holds};
use crate::import::Separator;
use crate::import::text::Record;
use crate::label;

const WEIGHT_NAMES: [&str; 9] = [
    "freq",
    "count",
    "counts",
    "n",
    "p",
    "prob",
    "probability",
    "chance",
    "weight",
];

/// A row of a possible matrix, with the line that it was written on.
#[derive(Clone)]
pub struct TextRow {
    pub line: usize,
    pub cells: Vec<Cell>,
}

impl TextRow {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn first(&self) -> &Cell {
        &self.cells[0]
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.label.as_str())
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }

    /// Whether dots stand for some of its numbers.
    pub fn is_shortened(&self) -> bool {
        let is_dots = |cell: &Cell| ["...", "…", "⋯", "⋮"].contains(&cell.label.as_str());
        let rest = &self.cells[1..];
        let is_numbers = rest
            .iter()
            .all(|cell| is_dots(cell) || cell.value().is_some());
        !self.first().is_blank() && is_numbers && rest.iter().any(is_dots)
    }

    fn join_first(&mut self, words: usize) {
        let label = self.labels().take(words).join(" ");
        self.cells.splice(..words, [Cell::new(&label)]);
    }
}

/// The records as rows, none of them empty.
pub fn rows(records: &[Record], separator: Separator) -> Vec<TextRow> {
    let is_rule =
        |label: &str| label.len() > 2 && label.chars().all(|symbol| "-:=+".contains(symbol));
    let is_used = |column: &usize| {
        records.iter().any(|record| {
            record
                .fields
                .get(*column)
                .is_some_and(|field| !field.is_blank())
        })
    };
    let widest = records
        .iter()
        .map(|record| record.fields.len())
        .max()
        .unwrap_or(0);
    let start = (0..widest).find(is_used).unwrap_or(0);
    let end = (0..widest).rfind(is_used).map_or(0, |last| last + 1);
    let mut rows = (records.iter())
        .filter(|record| !record.filled().all(is_rule))
        .map(|record| TextRow {
            line: record.start.line,
            cells: (record.fields.iter().take(end).skip(start))
                .map(|field| Cell::new(field.label()))
                .collect(),
        })
        .collect_vec();
    if separator == Separator::Spaces {
        for row in &mut rows {
            // pandas marks a block that goes on below.
            let is_marked = row.width() > 1;
            row.cells.pop_if(|cell| is_marked && cell.label == "\\");
        }
        rows = join_matlab_blocks(rows);
        join_words_of_labels(&mut rows);
        join_labelled_blocks(&mut rows);
    }
    settle_last_column(&mut rows);
    from_long_form(&rows).unwrap_or(rows)
}

/// Moves row labels from the right to the left, and drops a column of remarks there.
fn settle_last_column(rows: &mut [TextRow]) {
    let Some((header, body)) = rows.split_first().filter(|(_, body)| body.len() > 1) else {
        return;
    };
    let lasts = || body.iter().map(|row| &row.cells[row.width() - 1]);
    if !body.iter().all(|row| row.width() == header.width())
        || lasts().any(|cell| cell.value().is_some() || cell.is_probability())
    {
        return;
    }
    let names = header.labels().take(header.width() - 1).collect_vec();
    let are_numbers = |skip: usize| {
        body.iter().all(|row| {
            row.cells[skip..row.width() - 1]
                .iter()
                .all(|cell| cell.value().is_some())
        })
    };
    let are_labels = lasts()
        .map(|cell| &cell.label)
        .sorted()
        .eq(names.iter().copied().sorted());
    if are_labels && are_numbers(0) {
        rows.iter_mut().for_each(|row| row.cells.rotate_right(1));
    } else if body
        .iter()
        .map(|row| &row.first().label)
        .eq(names.iter().skip(1))
        && are_numbers(1)
    {
        rows.iter_mut().for_each(|row| _ = row.cells.pop());
    }
}

/// Makes one cell of "light rain" or "State 1" at the start of a row of numbers.
fn join_words_of_labels(rows: &mut [TextRow]) {
    let is_numbers = |row: &&mut TextRow| {
        row.width() > 2
            && row.cells[row.width() - 2..]
                .iter()
                .all(|cell| cell.value().is_some())
    };
    let mut rows = rows.iter_mut().filter(is_numbers).collect_vec();
    let share_a_word = rows.len() > 1
        && rows
            .iter()
            .all(|row| row.first().is_text() && row.first().label == rows[0].first().label);
    for row in &mut rows {
        let is_word =
            |cell: &&Cell| cell.is_text() || (cell.holds == Holds::Letter && row.first().is_text());
        let words = row.cells.iter().take_while(is_word).count();
        row.join_first(words.max(if share_a_word { 2 } else { 1 }));
    }
}

fn append(block: &mut [TextRow], more: &[TextRow], labels: usize) {
    for (row, more) in block.iter_mut().zip(more) {
        row.cells.extend_from_slice(&more.cells[labels..]);
    }
}

/// MATLAB prints a wide matrix in blocks, each under "Columns 1 through 7".
fn join_matlab_blocks(rows: Vec<TextRow>) -> Vec<TextRow> {
    let is_caption = |row: &TextRow| ["Columns", "Column"].contains(&row.first().label.as_str());
    let blocks = rows.split(is_caption).skip(1).collect_vec();
    if blocks.len() < 2 || !blocks.iter().map(|block| block.len()).all_equal() {
        return rows;
    }
    let mut joined = blocks[0].to_vec();
    for block in &blocks[1..] {
        append(&mut joined, block, 0);
    }
    joined
}

/// R and pandas print a wide matrix in blocks, each with a header and the same row labels.
fn join_labelled_blocks(rows: &mut Vec<TextRow>) {
    let is_block = |block: &[TextRow]| {
        block[1..]
            .iter()
            .all(|row| row.width() == block[0].width() + 1)
    };
    let ends_in_two_blocks = |rows: &[TextRow], height: usize| {
        rows.len() >= 2 * height && {
            let (first, second) = rows[rows.len() - 2 * height..].split_at(height);
            let mut labels = first.iter().zip(second).skip(1);
            is_block(first)
                && is_block(second)
                && labels.all(|(a, b)| a.first().label == b.first().label)
        }
    };
    let Some(height) = (3..=rows.len() / 2).find(|&height| ends_in_two_blocks(rows, height)) else {
        return;
    };
    while ends_in_two_blocks(rows, height) {
        let last = rows.split_off(rows.len() - height);
        let header = rows.len() - height;
        append(&mut rows[header..=header], &last, 0);
        append(&mut rows[header + 1..], &last[1..], 1);
    }
}

/// A table headed `from, to, count` with one row for each transition.
fn from_long_form(rows: &[TextRow]) -> Option<Vec<TextRow>> {
    let (header, edges) = rows.split_first()?;
    // R and pandas put the row's number first.
    let skip = usize::from(header.first().is_blank());
    let is_charts_data = header.labels().skip(3).eq(["kind", "standard error"]);
    let (from, to, weight) = header
        .labels()
        .skip(skip)
        .take(if is_charts_data { 3 } else { usize::MAX })
        .map(str::to_lowercase)
        .collect_tuple()?;
    let is_pair = [("from", "to"), ("source", "target"), ("var1", "var2")].contains(&(&from, &to));
    let edges: Vec<&[Cell; 3]> = edges
        .iter()
        .map(|row| match is_charts_data {
            true => row.cells.first_chunk(),
            false => row.cells.last_chunk(),
        })
        .collect::<Option<_>>()?;
    if !is_pair || !WEIGHT_NAMES.contains(&weight.as_str()) {
        return None;
    }
    let weights: HashMap<_, _> = (edges.iter())
        .map(|[from, to, weight]| ((&*from.label, &*to.label), weight))
        .collect();
    if weights.len() < edges.len() {
        return None;
    }
    let ends = |end: usize| edges.iter().map(move |edge| &*edge[end].label);
    // One name past the limit is enough for the refusal.
    let names = ends(0)
        .chain(ends(1))
        .unique()
        .take(MAX_STATES + 1)
        .collect_vec();
    let row = |first: &str, cells: Vec<Cell>| TextRow {
        line: header.line,
        cells: [vec![Cell::new(first)], cells].concat(),
    };
    let mut rows = vec![row("", names.iter().copied().map(Cell::new).collect())];
    for &from in &names {
        let cell = |&to| {
            weights
                .get(&(from, to))
                .map_or_else(|| Cell::new("0"), |&weight| weight.clone())
        };
        rows.push(row(from, names.iter().map(cell).collect()));
    }
    Some(rows)
}

/// Whether the first column holds times or ids, so that the rows are observations.
pub fn are_a_log(rows: &[TextRow]) -> bool {
    let width = rows.last().map_or(0, TextRow::width);
    let Some(at) = rows
        .iter()
        .position(|row| row.width() == width && row.filled() > 1)
    else {
        return false;
    };
    let (header, firsts) = (&rows[at], || rows[at + 1..].iter().map(TextRow::first));
    let name = &header.first().label;
    let names_rows = firsts()
        .take(width - 1)
        .map(|cell| cell.label.as_str())
        .eq(header.labels().skip(1));
    // "Day" may be a state, but then probabilities or counts stand under it.
    let counts_up = firsts()
        .map(Cell::value)
        .tuple_windows()
        .all(|(earlier, later)| later == earlier.map(|value| value + 1.0));
    let is_index = label::is_usual_heading(name) || counts_up;
    (label::names_time(name) || label::names_id(name)) && is_index && !(names_rows && width > 2)
}

/// Whether every label is one of R's `[1,]` or `[,1]`, which name nothing.
pub fn are_r_indices(labels: &[String]) -> bool {
    labels.iter().all(|name| label::is_r_index(name))
}
