//! What the first rows say about each column, and which rows are headings.

use std::collections::HashSet;

use itertools::Itertools;
use markov_risk::chain::MAX_STATES;

use crate::import::text::{Field, Record, mostly, share, usual_size, variety};
use crate::label;

const MAX_HEADINGS: usize = 12;
/// Headings are judged against this many cells below them.
const WITNESS_CELLS: usize = 6000;
/// Among this many cells, a first one that never comes again is more likely a name than a state.
const ENOUGH_TO_RECUR: usize = 20;
/// A column is numeric although a few of its cells are not.
const SHARE_OF_NUMBERS: f64 = 0.7;
/// With more different values than this, decimals are measurements.
const MAX_DECIMAL_STATES: usize = 12;

/// The values of one column that are not missing.
pub struct Profile<'a> {
    pub values: Vec<&'a str>,
    pub different: usize,
}

impl<'a> Profile<'a> {
    pub fn new(records: &'a [Record], column: usize) -> Self {
        let fields = records
            .iter()
            .filter_map(|record| record.fields.get(column));
        let fields =
            fields.filter(|field| !field.is_blank() && !label::is_missing_mark(&field.text));
        let values = fields.map(Field::label).collect_vec();
        Self {
            different: variety(&values),
            values,
        }
    }

    pub fn repeats(&self) -> bool {
        self.different < self.values.len()
    }

    pub fn is_dates(&self) -> bool {
        mostly(&self.values, |value| label::is_date(value))
    }

    /// 0, 1, 2, … or 1, 2, 3, …
    pub fn is_counter(&self) -> bool {
        let counts_from = |first: usize| {
            (self.values.iter().zip(first..)).all(|(value, count)| value.parse() == Ok(count))
        };
        self.values.len() > 2 && (counts_from(0) || counts_from(1))
    }

    fn is_numeric(&self) -> bool {
        share(&self.values, |value| label::starts_as_number(value)) > SHARE_OF_NUMBERS
    }

    pub fn is_measured(&self) -> bool {
        let has_decimals =
            |value: &&str| label::number(value).is_some_and(|value| value.fract() != 0.0);
        self.different > MAX_DECIMAL_STATES && self.values.iter().any(has_decimals)
    }

    pub fn could_be_states(&self) -> bool {
        (1..=MAX_STATES).contains(&self.different)
    }

    /// Higher for a likelier column of states, and nothing for one that should not be guessed.
    pub fn likelihood(&self, name: &str) -> Option<impl Ord + use<>> {
        let is_index = label::names_time(name)
            || label::names_id(name)
            || self.is_dates()
            || self.is_counter();
        let is_named = label::names_state(name);
        let is_possible = is_named || (self.different > 1 && !is_index && !self.is_measured());
        let numbers = self.values.iter().filter_map(|value| label::number(value));
        // A column that groups the rows never returns to a value.
        let returns = self.values.chunk_by(|a, b| a == b).count() > self.different;
        (self.could_be_states() && is_possible).then(|| {
            let is_labels = 2 * numbers.clone().count() < self.values.len();
            let is_whole = numbers.clone().all(|value| value.fract() == 0.0);
            let is_compact = 2 * self.different <= self.values.len();
            (
                is_named,
                returns,
                is_whole,
                is_compact,
                is_labels,
                self.values.len(),
            )
        })
    }
}

pub fn usual_width(records: &[Record]) -> usize {
    usual_size(records.iter().map(|record| record.fields.len())).unwrap_or(1)
}

/// How many of the last names are one word with a number, as `t1, t2, t3` and years are.
pub fn numbered_names(names: &[&str]) -> usize {
    let stem = |name: &str| {
        let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        (stem.len() < name.len()).then(|| stem.to_lowercase())
    };
    let last = names.last().and_then(|name| stem(name));
    names
        .iter()
        .rev()
        .take_while(|name| last.is_some() && stem(name) == last)
        .count()
}

/// How many records are titles, names or units. At least one record is left.
pub fn count_headings(records: &[Record]) -> usize {
    let mut has_names = false;
    let candidates = 0..records.len().saturating_sub(1).min(MAX_HEADINGS);
    let is_heading = |&at: &usize| {
        let mut cells = 0;
        let witnesses = records[at + 1..].iter().take_while(|record| {
            let has_room = cells < WITNESS_CELLS;
            cells += record.fields.len();
            has_room
        });
        let below = &records[at + 1..][..witnesses.count()];
        let heading = heading(&records[at], below);
        let is_heading = match heading {
            _ if has_names && label::starts_as_number(records[at].label(0)) => false,
            Some(Heading::Title | Heading::Certain) => true,
            Some(Heading::Likely) => !has_names,
            None => false,
        };
        has_names |= heading != Some(Heading::Title);
        is_heading
    };
    candidates.take_while(is_heading).count()
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Title,
    /// Words stand above numbers, or the words are usual names.
    Certain,
    /// Its cells never come again.
    Likely,
}

fn heading(record: &Record, below: &[Record]) -> Option<Heading> {
    let width = usual_width(below);
    let cells = record.filled().collect_vec();
    if cells.iter().all(|cell| label::is_missing_mark(cell)) || label::is_r_index(cells[0]) {
        return None;
    }
    if label::names_time(cells[0]) && cells.iter().any(|cell| label::names_state(cell)) {
        return Some(Heading::Certain);
    }
    let filled_below = || below.iter().flat_map(Record::filled);
    let seen: HashSet<_> = filled_below().map(str::to_lowercase).collect();
    let cells_below = filled_below().count();
    let are_words_below = filled_below().all(|cell| cell.chars().count() > 1);
    let is_seen = |cell: &&str| seen.contains(&cell.to_lowercase());
    let is_word = |cell: &&str| !label::starts_as_number(cell) && !label::is_missing_mark(cell);
    let is_usual_name = |cell: &&str| {
        // R calls a lone column x.
        let is_from_r = *cell == "x" && width == 1 && !seen.contains("y");
        let is_index = width > 1 && (label::names_time(cell) || label::names_id(cell));
        (label::is_usual_heading(cell) || is_index || is_from_r) && !is_seen(cell)
    };

    // R and pandas print no name above the row labels.
    let shift = width
        .checked_sub(record.fields.len())
        .filter(|&shift| shift <= 1);
    let is_aligned = shift.is_some() && (cells.len() > 1 || width <= 2) && below.len() > 1;
    let columns = (0..if is_aligned { record.fields.len() } else { 0 })
        .map(|at| {
            (
                record.label(at),
                Profile::new(below, at + shift.unwrap_or(0)),
            )
        })
        .collect_vec();
    let above_numbers = columns.iter().filter(|(cell, column)| {
        !cell.is_empty() && !label::is_missing_mark(cell) && column.is_numeric()
    });
    let words_head_numbers = mostly(above_numbers, |(cell, _)| is_word(cell));
    let recurs = share(&cells, is_seen) >= 0.5
        || columns
            .iter()
            .any(|(cell, column)| column.values.contains(cell));
    let has_empty_corner = columns.first().is_some_and(|(cell, column)| {
        cell.is_empty() && column.values.len() == below.len() && !column.repeats()
    });
    let is_set_apart = below[0].start.line > record.start.line + 1;
    let is_phrase = cells
        .iter()
        .any(|cell| is_word(cell) && cell.chars().count() > 2);
    let states_repeat = 2 * seen.len() <= cells_below && cells_below >= ENOUGH_TO_RECUR;
    let is_numbered =
        numbered_names(&cells) > 1 && !cells.iter().any(is_seen) && seen.len() < cells_below;

    if is_usual_name(&cells[0]) && (is_aligned || !recurs) || has_empty_corner {
        Some(Heading::Certain)
    } else if recurs {
        None
    } else if is_phrase
        && (cells.len() == 1 && (width > 2 || cells[0].contains(' ') && is_set_apart)
            || !is_aligned
                && (is_set_apart
                    || states_repeat
                    || below.len() > 1
                        && width > 1
                        && below.iter().all(|row| row.fields.len() == width)))
    {
        Some(Heading::Title)
    } else if words_head_numbers || cells.iter().any(is_usual_name) {
        Some(Heading::Certain)
    } else {
        let is_unlike = cells.iter().all(|cell| cell.chars().count() > 1) != are_words_below;
        let is_names = cells.iter().all(is_word)
            && (states_repeat && is_phrase
                || is_unlike && seen.len() < cells_below
                || cells.len() > 1
                    && is_phrase
                    && columns.iter().any(|(_, column)| column.repeats()));
        (is_names || is_numbered && (cells.iter().all(is_word) || states_repeat))
            .then_some(Heading::Likely)
    }
}
