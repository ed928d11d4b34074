//! What the reader tells the user, and the other readings that it offers.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Kind, Options};

const MAX_QUOTED_CHARS: usize = 40;
const MAX_LISTED: usize = 6;

/// A button that reads the same text again with other options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    pub label: String,
    pub options: Options,
}

impl Options {
    pub(super) fn repair(&self, label: &str, change: impl FnOnce(&mut Self)) -> Repair {
        let mut options = self.clone();
        change(&mut options);
        Repair {
            label: label.into(),
            options,
        }
    }

    pub(super) fn as_sequences(&self) -> Repair {
        self.repair("Read as sequences", |o| o.kind = Some(Kind::Sequences))
    }
}

/// A choice that the reader made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub message: String,
    pub repairs: Vec<Repair>,
}

impl Notice {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self::offering(message, [])
    }

    pub(super) fn offering(
        message: impl Into<String>,
        repairs: impl IntoIterator<Item = Repair>,
    ) -> Self {
        Self {
            message: message.into(),
            repairs: repairs.into_iter().collect(),
        }
    }
}

#[derive(Clone, Debug, Error, PartialEq, Serialize, Deserialize)]
#[error("{message}")]
pub struct ImportError {
    /// Names the place and the cause.
    pub message: String,
    pub repairs: Vec<Repair>,
}

impl ImportError {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            repairs: Vec::new(),
        }
    }

    pub(super) fn offering(mut self, repairs: impl IntoIterator<Item = Repair>) -> Self {
        self.repairs.extend(repairs);
        self
    }
}

/// The user's text in quotation marks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// The first few items, and how many more there are.
pub(super) fn listed(items: &[String]) -> String {
    let (first, more) = items.split_at(items.len().min(MAX_LISTED));
    match more.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// "1 cell", "2 cells"
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn skipped_lines(lines: &[usize]) -> Option<Notice> {
    let mut lines: Vec<_> = lines.iter().map(usize::to_string).collect();
    lines.dedup();
    let lines = listed(&lines);
    (!lines.is_empty()).then(|| Notice::new(format!("Skipped as titles or notes: line {lines}.")))
}
