//! Pieces of messages that name a user's text.

use itertools::Itertools;
use markov_risk::fit::{Fitted, NeverLeft};

const MAX_QUOTED_CHARS: usize = 40;
const MAX_LISTED: usize = 6;

/// The user's text in quotation marks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// The first few items, and how many more there are.
pub(crate) fn listed(items: &[String]) -> String {
    let (first, more) = items.split_at(items.len().min(MAX_LISTED));
    match more.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// A number with its noun: "1 cell" or "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A sentence on what became of the rows without counts, if there are any.
pub fn empty_rows_remark(fitted: &Fitted, never_left: NeverLeft) -> Option<String> {
    let name = |&row: &usize| quoted(&fitted.table.context_name(row));
    let names = listed(&fitted.empty_rows.iter().map(name).collect_vec());
    let outcome = match never_left {
        NeverLeft::Stays => "the chain stays there (it is absorbing)",
        NeverLeft::Uniform => "every next state is given the same probability there",
    };
    (!names.is_empty()).then(|| format!("No transition leaves {names}, so {outcome}."))
}
