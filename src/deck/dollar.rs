//! Dollar signs that Markdown left as text. Most of them were meant to open a formula.

use std::ops::Range;

use markov_io::wording::quoted;

/// The place of the first dollar sign in `range` that is not escaped, and is no part of a
/// price or an address.
pub(super) fn stray(text: &str, range: Range<usize>) -> Option<usize> {
    let places = text[range.clone()].match_indices('$');
    places.map(|(at, _)| range.start + at).find(|&at| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let backslashes = before.len() - before.trim_end_matches('\\').len();
        let word = || {
            before
                .rsplit(char::is_whitespace)
                .next()
                .unwrap_or_default()
        };
        backslashes % 2 == 0 && !starts_with_amount(after) && !word().contains("://")
    })
}

/// Whether a number comes first, and no sign of a formula after it.
fn starts_with_amount(text: &str) -> bool {
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit() || ".,".contains(sign));
    let operators = ['+', '-', '−', '/', '^', '_', '=', '<', '>', '\\', '{'];
    text.starts_with(|first: char| first.is_ascii_digit())
        && !rest.starts_with(|next: char| next.is_alphabetic() || next == '(')
        && !rest.trim_start_matches(' ').starts_with(operators)
}

/// Why the dollar sign at the start of `text` opens no formula.
pub(super) fn cause(text: &str) -> String {
    let paragraph = text.split("\n\n").next().unwrap_or_default();
    let body = paragraph.trim_start_matches('$');
    let Some((latex, _)) = body.split_once('$') else {
        return "a $ opens a formula that is never closed. Write \\$ for a dollar sign".into();
    };
    let braces =
        |brace: &str| latex.matches(brace).count() - latex.matches(&format!("\\{brace}")).count();
    match braces("{") == braces("}") {
        true => {
            "a $ opens a formula that is never closed, or has a space just inside its dollar signs"
                .into()
        }
        false => format!("the formula {} lacks a brace", quoted(latex.trim())),
    }
}
