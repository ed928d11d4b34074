//! Parts a table into titles, a header, row labels, values and totals.

use itertools::Itertools;
use markov_risk::chain::order_of;

use super::cell::{Cell, Holds, sum};
use super::rows::{TextRow, are_r_indices};
use crate::import::text::{mostly, usual_size};
use crate::label;

const MAX_TITLE_ROWS: usize = 12;
/// How far a printed total may be from the sum of printed entries, as a fraction of it.
const TOTAL_ROUNDING: f64 = 0.02;

pub struct Frame {
    pub names: Option<Vec<String>>,
    pub labels: Option<Vec<String>>,
    /// Without their labels. There is at least one.
    pub rows: Vec<TextRow>,
    pub skipped_lines: Vec<usize>,
    pub had_totals: bool,
}

impl Frame {
    /// Nothing if no row holds values.
    pub fn new(rows: Vec<TextRow>) -> Option<Self> {
        let has_formulas = rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(|cell| cell.holds == Holds::Formula);
        let holds_values = |row: &TextRow| {
            let is_value = |cell: &&Cell| {
                cell.value().is_some()
                    || cell.is_probability()
                    || (has_formulas && cell.holds == Holds::Letter)
            };
            let values = row.cells.iter().filter(is_value).count();
            values > 0 && values >= row.cells[1..].iter().filter(|cell| cell.is_text()).count()
        };
        let under_corner = header_with_empty_corner(&rows).map(|header| header + 1);
        let width = match under_corner {
            Some(first) => rows[first - 1].width(),
            None => usual_size(
                rows.iter()
                    .filter(|row| holds_values(row))
                    .map(TextRow::width),
            )?,
        };
        let is_title = |row: &TextRow| {
            let introduces = row.labels().last().is_some_and(|last| last.ends_with(':'));
            let is_short = row.width() != width || row.filled() == 1 || introduces;
            is_short
                && row.cells.iter().any(Cell::is_text)
                && !row
                    .cells
                    .iter()
                    .any(|cell| matches!(cell.holds, Holds::Number(_)))
        };
        let is_body = |row: &TextRow| holds_values(row) && !is_title(row);
        let mut start = under_corner.or_else(|| rows.iter().position(is_body))?;
        let is_bare = |row: &TextRow| {
            row.width() == width && row.filled() > 1 && !row.cells[1..].iter().any(Cell::is_text)
        };
        let is_named = |row: &TextRow| {
            start > 0
                && row.width() == width
                && rows[start - 1]
                    .labels()
                    .contains(&row.first().label.as_str())
        };
        let end = rows
            .iter()
            .rposition(|row| is_body(row) || is_bare(row) || is_named(row))?
            + 1;

        let header = if under_corner.is_some() {
            // pandas gives the name of the index a row of its own.
            let is_index_name = rows[start].filled() == 1 && !is_named(&rows[start]);
            let header = start - 1;
            start += usize::from(is_index_name);
            Some(header)
        } else if starts_with_header(rows.get(start..end)?, width) {
            start += 1;
            Some(start - 1)
        } else {
            (start.saturating_sub(2)..start).rfind(|&above| rows[above].filled() > 1)
        };
        let mut body = rows
            .get(start..end)
            .filter(|body| !body.is_empty())?
            .to_vec();
        let header_row = header.map(|header| &rows[header]);
        let labels = (under_corner.is_some() || has_labels(&body, width, header_row, has_formulas))
            .then(|| {
                body.iter_mut()
                    .map(|row| row.cells.remove(0).label)
                    .collect_vec()
            });
        let columns = width - usize::from(labels.is_some());
        let names = header_row.and_then(|header| names(header, columns, labels.as_deref()));
        let header = header.filter(|_| names.is_some());
        let skipped = (0..start)
            .filter(|&row| Some(row) != header)
            .chain(end..rows.len());
        let mut frame = Self {
            names: names.filter(|names| !are_r_indices(names)),
            labels: labels.filter(|labels| !are_r_indices(labels)),
            rows: body,
            skipped_lines: skipped.map(|row| rows[row].line).collect(),
            had_totals: false,
        };
        frame.drop_totals();
        Some(frame)
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    pub fn width(&self) -> usize {
        let usual = || usual_size(self.rows.iter().map(TextRow::width)).unwrap_or(0);
        self.names.as_ref().map_or_else(usual, Vec::len)
    }

    fn drop_totals(&mut self) {
        let ends_in_total = |names: &Option<Vec<String>>| {
            names
                .as_ref()
                .is_some_and(|names| names.len() > 2 && label::names_total(&names[names.len() - 1]))
        };
        let (has_row, has_column) = (ends_in_total(&self.labels), ends_in_total(&self.names));
        let ends_in_sum = |row: &TextRow| {
            row.cells.split_last().is_some_and(|(last, rest)| {
                last.value()
                    .is_some_and(|total| (sum(rest) - total).abs() <= TOTAL_ROUNDING * total)
            })
        };
        // A state may itself be called "All" or "Total", and then it heads a row and a column.
        let is_column = has_column
            && self.rows.iter().all(ends_in_sum)
            && !self
                .rows
                .iter()
                .all(|row| (sum(&row.cells) - 1.0).abs() <= TOTAL_ROUNDING);
        let is_row = has_row
            && (is_column || !has_column)
            && order_of(self.rows.len(), self.width() - usize::from(is_column)).is_err();
        if is_column {
            self.names.iter_mut().for_each(|names| _ = names.pop());
            self.rows.iter_mut().for_each(|row| _ = row.cells.pop());
        }
        if is_row {
            self.labels.iter_mut().for_each(|labels| _ = labels.pop());
            self.rows.pop();
        }
        self.had_totals = is_row || is_column;
    }
}

fn header_with_empty_corner(rows: &[TextRow]) -> Option<usize> {
    rows.windows(3).take(MAX_TITLE_ROWS).position(|rows| {
        let (names, labels) = (&rows[0].cells[1..], [rows[1].first(), rows[2].first()]);
        // Names that look like probabilities must head the rows too. Otherwise an entry is missing.
        let heads_rows = || {
            labels.iter().zip(names).all(|(label, name)| {
                label.label.starts_with(&names[0].label) && label.label.ends_with(&name.label)
                    || label.label == name.label
            })
        };
        rows[0].first().is_blank()
            && names.len() > 1
            && rows[0].filled() == names.len()
            && !labels[0].is_blank()
            && (heads_rows() || !names.iter().chain([labels[0]]).any(Cell::is_probability))
    })
}

/// Whether the first row is a header, although its names could be values.
fn starts_with_header(block: &[TextRow], width: usize) -> bool {
    let [first, rest @ ..] = block else {
        return false;
    };
    let labels = || rest.iter().map(|row| row.first().label.as_str());
    let has_probabilities = rest
        .iter()
        .flat_map(|row| &row.cells)
        .any(Cell::is_probability);
    let fits = |rows: usize| order_of(rows, width).is_ok() || order_of(rows, width - 1).is_ok();
    let is_counting = first.cells.iter().all(Cell::is_whole) && sum(&first.cells) > 1.0;
    let is_corner = match first.first().holds {
        Holds::Text | Holds::Missing => true,
        Holds::Letter => !first.cells.iter().any(Cell::is_probability),
        _ => has_probabilities && is_counting,
    };
    // A symmetric matrix also has its first row down its first column.
    let repeats_labels = match first.width() < width {
        true => first.labels().eq(labels()),
        false => is_corner && first.labels().skip(1).eq(labels()),
    };
    let could_be_names =
        !first.cells.iter().any(Cell::is_probability) && first.labels().all_unique();
    let stands_out = first.width() + 1 == width
        || first.first().is_text() && !mostly(rest, |row| row.first().value().is_none())
        || !fits(block.len()) && fits(rest.len());
    !rest.is_empty() && (repeats_labels || could_be_names && stands_out)
}

fn has_labels(
    body: &[TextRow],
    width: usize,
    header: Option<&TextRow>,
    has_formulas: bool,
) -> bool {
    let firsts = || body.iter().map(TextRow::first);
    let could_be_labels = firsts().map(|cell| &cell.label).all_unique();
    let are_announced = header.is_some_and(|header| {
        let names = header.labels().skip(usize::from(header.width() == width));
        header.width() + 1 >= width
            && header.width() <= width
            && mostly(firsts(), |cell| {
                names.clone().contains(&cell.label.as_str())
            })
            && order_of(body.len(), width).is_err()
    });
    let make_it_fit = order_of(body.len(), width).is_err()
        && order_of(body.len(), width - 1).is_ok()
        && !firsts().any(Cell::is_probability);
    let are_letters = !has_formulas && firsts().all(|cell| cell.holds == Holds::Letter);
    mostly(firsts(), Cell::is_text)
        || could_be_labels && (are_announced || make_it_fit || are_letters)
}

/// The names in a row above the values, unless it is a title.
fn names(header: &TextRow, columns: usize, labels: Option<&[String]>) -> Option<Vec<String>> {
    let words = header.labels().map(str::to_owned).collect_vec();
    // Names with spaces fall apart in a header that spaces separate.
    if let Some(labels) = labels.filter(|labels| labels.len() == columns && words.len() > columns)
        && words.join(" ").ends_with(&labels.join(" "))
    {
        return Some(labels.to_vec());
    }
    let corner = words
        .len()
        .checked_sub(columns)
        .filter(|&extra| extra <= usize::from(labels.is_some()))?;
    let names = &words[corner..];
    let is_title_word = |word: &String| {
        ["matrix", "table", "="].contains(&word.to_lowercase().as_str()) || word.ends_with(':')
    };
    let is_title = labels.is_none() && names.iter().any(is_title_word);
    (!is_title && !names.iter().any(String::is_empty)).then(|| names.to_vec())
}
