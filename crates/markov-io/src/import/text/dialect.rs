//! Which separator a text uses.

use itertools::Itertools;

use super::{filled_lines, mostly, share, variety, words};
use crate::import::Separator;
use crate::label;

/// A label such as "light rain" has no more words than this.
const MAX_LABEL_WORDS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub separator: Separator,
    /// As in a link or in MATLAB.
    pub semicolon_ends_row: bool,
    /// A space follows each separator.
    pub is_padded: bool,
    /// Rows are lists in square brackets, whatever the lines are.
    pub is_bracketed: bool,
}

impl Separator {
    pub(super) fn byte(self) -> Option<u8> {
        match self {
            Self::Tab => Some(b'\t'),
            Self::Semicolon => Some(b';'),
            Self::Bar => Some(b'|'),
            Self::Comma => Some(b','),
            Self::Dash => Some(b'-'),
            Self::Spaces | Self::LineEnd => None,
        }
    }
}

impl Dialect {
    pub const fn plain(separator: Separator) -> Self {
        Self {
            separator,
            semicolon_ends_row: false,
            is_padded: false,
            is_bracketed: false,
        }
    }

    pub fn of(head: &str, chosen: Option<Separator>) -> Self {
        let head = without_quoted_text(head);
        let lines = filled_lines(&head).collect_vec();
        let semicolon_ends_row = chosen.is_none() && semicolons_end_rows(&lines);
        let rows = match semicolon_ends_row {
            true => (lines.iter().flat_map(|line| line.split_terminator(';')))
                .map(str::trim)
                .collect(),
            false => lines,
        };
        let separator = chosen.unwrap_or_else(|| likeliest_separator(&rows));
        let after_separators = head.bytes().tuple_windows();
        let after_separators = after_separators.filter(|&(byte, _)| Some(byte) == separator.byte());
        Self {
            semicolon_ends_row,
            is_padded: mostly(after_separators, |(_, next)| next == b' '),
            ..Self::plain(separator)
        }
    }
}

/// Leaves an empty pair of marks for each quoted field, whose text may hold any separator.
fn without_quoted_text(head: &str) -> String {
    let mut kept = String::new();
    let mut rest = head;
    while let Some((before, after)) = rest.split_once('"') {
        let opens = !before.ends_with(char::is_alphanumeric);
        kept.push_str(before);
        kept.push_str("\"\"");
        rest = match after.split_once('"') {
            Some((inner, after)) if opens => {
                // Equal fields stay equal, and different ones mostly stay different.
                kept.extend(inner.chars().filter(|symbol| symbol.is_alphanumeric()));
                kept.push('"');
                after
            }
            _ => after,
        };
    }
    kept + rest
}

fn semicolons_end_rows(lines: &[&str]) -> bool {
    let is_row = |piece: &str| piece.trim().contains([',', ' ', '\t']);
    match lines {
        // `0,5;0,25;0,25` is one row with decimal commas, but `0,1;1,0` is two rows.
        [line] => {
            let rows = line.split_terminator(';');
            let is_pairs = rows.clone().all(has_decimal_comma);
            rows.clone().count() > 1
                && rows.clone().all(is_row)
                && (!is_pairs || rows.count().is_power_of_two())
        }
        _ => {
            let ends_row = |line: &&str| {
                line.split_once(';')
                    .is_some_and(|(row, after)| after.is_empty() && is_row(row))
            };
            share(lines, ends_row) >= 0.5
        }
    }
}

fn likeliest_separator(lines: &[&str]) -> Separator {
    // Titles come first, so the last line speaks for the data when the lines disagree.
    let is_used = |has: fn(&str) -> bool| {
        let share = share(lines, |line| has(line));
        let bytes = |line: &&str| {
            if has(line) {
                line.len() as isize
            } else {
                -(line.len() as isize)
            }
        };
        let last_has = lines.last().is_some_and(|line| has(line));
        let numbers_have = lines
            .iter()
            .any(|line| has(line) && label::starts_as_number(line));
        share > 0.5
            || (share == 0.5 && numbers_have)
            || (last_has && (share == 0.5 || lines.iter().map(bytes).sum::<isize>() > 0))
    };
    let is_printed_by_r = lines
        .iter()
        .any(|line| line.starts_with("[1,]") || line.starts_with("[,1]"));
    let commas_are_decimal = mostly(lines.iter().filter(|line| line.contains(',')), |line| {
        let words = line.split_whitespace().filter(|word| word.contains(','));
        words.clone().count() > 1 && words.clone().all(has_decimal_comma)
    });
    let is_path = |line: &str| {
        line.matches('-').count() > 2 && !line.contains("--") && !line.contains([' ', ':'])
    };
    if is_used(|line| line.contains('\t')) && !is_used(|line| line.contains(",\t")) {
        Separator::Tab
    } else if is_used(|line| line.contains(';')) {
        Separator::Semicolon
    } else if is_used(|line| line.contains('|')) {
        Separator::Bar
    } else if is_used(|line| line.contains(',')) && !is_printed_by_r && !commas_are_decimal {
        Separator::Comma
    } else if is_used(|line| line.contains(' ')) && !are_labels_with_spaces(lines) {
        Separator::Spaces
    } else if is_used(is_path) {
        Separator::Dash
    } else {
        Separator::LineEnd
    }
}

fn has_decimal_comma(word: &str) -> bool {
    let word = word.trim().trim_end_matches('%');
    word.contains(',')
        && !word.starts_with(',')
        && !word.ends_with(',')
        && word.replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// Whether whole lines repeat, as "light rain" does, more than their words combine freely.
fn are_labels_with_spaces(lines: &[&str]) -> bool {
    let different_lines = variety(lines);
    different_lines < lines.len()
        && different_lines < variety(&words(lines))
        && mostly(lines, |line| {
            line.split_whitespace().count() <= MAX_LABEL_WORDS
        })
        && mostly(lines, |line| {
            !line.split_whitespace().all(|word| word.len() == 1)
        })
        && mostly(lines, |line| {
            line.split_whitespace()
                .filter(|word| label::starts_as_number(word))
                .count()
                < 2
        })
}
