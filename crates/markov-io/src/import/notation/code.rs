//! Finds the data, and the names that go with it, among the lists of a piece of code.

use std::ptr;

use itertools::Itertools;
use markov_risk::chain::order_of;

use super::PlainRow;
use super::tree::{Item, List, Value};
use crate::import::Notice;
use crate::import::text::usual_size;
use crate::label;
use crate::label::TEXT_MARK;

/// More keys than a table of states can need; each costs a cell in every row.
const MAX_KEYS: usize = 256;

pub fn rows(statements: &List, notices: &mut Vec<Notice>) -> Option<Vec<PlainRow>> {
    let mut lists = Vec::new();
    gather(statements, None, &mut lists);
    let tables = lists.iter().filter(|(key, _)| *key != Some("dimnames"));
    let mut tables = tables.filter_map(|&(_, list)| Some((list, table(list, notices)?)));
    if let Some((list, rows)) = tables.next() {
        let mut own = Vec::new();
        // A call's other arguments may hold names, but a table's own rows do not.
        if list.call != "matrix" {
            gather(list, None, &mut own);
        }
        lists.retain(|(_, other)| !own.iter().any(|(_, own)| ptr::eq(*own, *other)));
        let is_keyed = list.items.iter().all(|item| item.key.is_some());
        return Some(if is_keyed {
            rows
        } else {
            with_names(rows, &lists)
        });
    }
    let flat = lists.iter().skip(1).filter(|(_, list)| is_flat(list));
    let (_, longest) = flat.max_by_key(|(_, list)| cells(list).len())?;
    Some(flat_rows(longest))
}

/// Every list with its key, outer ones first.
fn gather<'a>(list: &'a List, key: Option<&'a str>, found: &mut Vec<(Option<&'a str>, &'a List)>) {
    found.push((key, list));
    for (item, inner) in sublists(list) {
        gather(inner, item.key.as_deref(), found);
    }
}

fn sublists(list: &List) -> impl Iterator<Item = (&Item, &List)> {
    list.items.iter().filter_map(|item| match &item.value {
        Value::List(inner) => Some((item, inner)),
        _ => None,
    })
}

fn is_flat(list: &List) -> bool {
    sublists(list).next().is_none()
}

fn item_cells(item: &Item, has_commas: bool) -> Vec<String> {
    let cell = |word: &str| match word {
        "None" => "NA".into(),
        _ => word.into(),
    };
    match &item.value {
        Value::Quoted(text) if text.starts_with(TEXT_MARK) => vec![name(text)],
        Value::Quoted(text) => vec![text.clone()],
        Value::Bare(text) if has_commas => vec![cell(text)],
        Value::Bare(text) => text.split_whitespace().map(cell).collect(),
        Value::List(_) => Vec::new(),
    }
}

fn cells(list: &List) -> Vec<String> {
    let items = list.items.iter();
    items
        .flat_map(|item| item_cells(item, list.has_commas))
        .collect()
}

fn name(text: &str) -> String {
    format!("{TEXT_MARK}{text}")
}

/// The rows of a list that has no lists in it: `[1 2; 3 4]`, or one long sequence.
fn flat_rows(list: &List) -> Vec<PlainRow> {
    let split = |at_line_ends: bool| {
        let mut rows: Vec<PlainRow> = Vec::new();
        for item in &list.items {
            let cells = item_cells(item, list.has_commas);
            match rows.last_mut() {
                Some(row) if !item.starts_row && (!at_line_ends || item.line == row.line) => {
                    row.cells.extend(cells)
                }
                _ => rows.push(PlainRow {
                    line: item.line,
                    cells,
                }),
            }
        }
        rows
    };
    // MATLAB ends a row at a line's end, where NumPy only wraps.
    let by_line = split(true);
    let is_table = by_line.iter().map(|row| row.cells.len()).all_equal_value();
    let has_strings = (list.items.iter()).any(|item| matches!(item.value, Value::Quoted(_)));
    match !has_strings && is_table.is_ok_and(|width| order_of(by_line.len(), width).is_ok()) {
        true => by_line,
        false => split(false),
    }
}

fn table(list: &List, notices: &mut Vec<Notice>) -> Option<Vec<PlainRow>> {
    if list.call == "matrix"
        && let Some(rows) = r_matrix(list)
    {
        return Some(rows);
    }
    if is_flat(list) {
        let rows = flat_rows(list);
        return (rows.len() > 1).then_some(rows);
    }
    let inner = sublists(list).collect_vec();
    let is_rows = inner.len() > 1
        && inner.len() == list.items.len()
        && inner.iter().all(|(_, row)| is_one_row(row));
    let keys: Option<Vec<_>> = inner.iter().map(|(item, _)| item.key.as_deref()).collect();
    let is_legend = keys
        .iter()
        .flatten()
        .any(|key| ["states", "names"].contains(key));
    if !is_rows || is_legend {
        return None;
    }
    let entries = inner.iter().flat_map(|(_, row)| &row.items);
    let columns: Option<Vec<_>> = entries.map(|entry| entry.key.as_deref()).collect();
    let columns = columns.map(|keys| keys.into_iter().unique().collect_vec());
    let columns = columns.filter(|keys| (1..=MAX_KEYS).contains(&keys.len()));
    let mut rows = (inner.iter())
        .map(|(item, row)| PlainRow {
            line: item.line,
            cells: columns
                .as_ref()
                .map_or_else(|| cells(row), |keys| keyed_cells(row, keys)),
        })
        .collect_vec();
    if list.call == "cbind" {
        rows = transposed(&rows);
    }
    if keys.is_some() && columns.is_some() {
        notices.push(Notice::new(
            "The outer keys are read as rows. pandas writes columns there unless told \
             orient=\"index\".",
        ));
    }
    Some(framed(rows, columns, keys))
}

fn is_one_row(list: &List) -> bool {
    is_flat(list) && !list.items.iter().any(|item| item.starts_row)
}

fn keyed_cells(row: &List, keys: &[&str]) -> Vec<String> {
    let cell = |key: &&str| {
        let entry = row
            .items
            .iter()
            .find(|entry| entry.key.as_deref() == Some(key));
        entry.map_or_else(String::new, |entry| item_cells(entry, true).concat())
    };
    keys.iter().map(cell).collect()
}

fn transposed(rows: &[PlainRow]) -> Vec<PlainRow> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let column = |at: usize| PlainRow {
        line: rows[0].line,
        cells: rows
            .iter()
            .filter_map(|row| row.cells.get(at).cloned())
            .collect(),
    };
    (0..width).map(column).collect()
}

/// `matrix(c(…), nrow, ncol, byrow)`, which fills its columns first unless told otherwise.
fn r_matrix(call: &List) -> Option<Vec<PlainRow>> {
    let (data, entries) = sublists(call).next().filter(|(_, list)| list.call == "c")?;
    let argument = |key: &str, position: usize| {
        let named = call
            .items
            .iter()
            .find(|item| item.key.as_deref() == Some(key));
        let item = named.or_else(|| {
            call.items
                .iter()
                .filter(|item| item.key.is_none())
                .nth(position - usize::from(data.key.is_some()))
        });
        item.map(|item| item_cells(item, true).concat())
    };
    let size = |key, position| {
        argument(key, position)?
            .trim_end_matches('L')
            .parse::<usize>()
            .ok()
    };
    let cells = cells(entries);
    let height = size("nrow", 1).or_else(|| cells.len().checked_div(size("ncol", 2)?));
    let height = height.unwrap_or(cells.len().isqrt()).max(1);
    let by_row = argument("byrow", 3).is_some_and(|flag| flag.starts_with('T'));
    let length = if by_row {
        cells.len().div_ceil(height).max(1)
    } else {
        height
    };
    let line_of = |at: usize| {
        entries
            .items
            .get(at * length)
            .map_or(data.line, |item| item.line)
    };
    let rows = (cells.chunks(length).enumerate())
        .map(|(at, cells)| PlainRow {
            line: line_of(at),
            cells: cells.to_vec(),
        })
        .collect_vec();
    Some(if by_row { rows } else { transposed(&rows) })
}

/// Takes names from the lists of the right length that stand beside the table.
fn with_names(rows: Vec<PlainRow>, others: &[(Option<&str>, &List)]) -> Vec<PlainRow> {
    let names = |length: usize, own_key: &str| {
        let fitting = others.iter().filter_map(|&(key, list)| {
            let is_named = key.is_some_and(|key| ["states", "columns", "index"].contains(&key));
            let texts = list.items.iter().map(|item| match &item.value {
                Value::Quoted(text) => Some(text.as_str()),
                Value::Bare(text) if is_named => Some(text.as_str()),
                _ => None,
            });
            let texts: Vec<_> = texts.collect::<Option<_>>()?;
            (texts.len() == length).then_some((key == Some(own_key), texts))
        });
        fitting.collect_vec()
    };
    let width = usual_size(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
    // In R's `dimnames` the rows' names come first and the columns' last.
    let columns = names(width, "columns")
        .into_iter()
        .max_by_key(|(is_own, _)| *is_own);
    let labels = names(rows.len(), "index")
        .into_iter()
        .min_by_key(|(is_own, _)| !is_own);
    // A list of states names the rows of a higher order too, as its contexts.
    let states = columns
        .as_ref()
        .filter(|_| others.iter().any(|(key, _)| *key == Some("states")));
    let contexts = states
        .zip(order_of(rows.len(), width).ok())
        .map(|((_, states), order)| label::contexts(states, order));
    let contexts = contexts
        .as_ref()
        .map(|contexts| contexts.iter().map(String::as_str).collect());
    framed(
        rows,
        columns.map(|(_, names)| names),
        labels.map(|(_, names)| names).or(contexts),
    )
}

fn framed(
    mut rows: Vec<PlainRow>,
    columns: Option<Vec<&str>>,
    labels: Option<Vec<&str>>,
) -> Vec<PlainRow> {
    for (row, label) in rows.iter_mut().zip(labels.iter().flatten()) {
        row.cells.insert(0, name(label));
    }
    if let (Some(columns), Some(first)) = (columns, rows.first()) {
        let corner = labels.map(|_| String::new());
        let header = PlainRow {
            line: first.line,
            cells: corner
                .into_iter()
                .chain(columns.into_iter().map(name))
                .collect(),
        };
        rows.insert(0, header);
    }
    rows
}
