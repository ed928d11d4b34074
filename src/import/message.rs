//! What the reader tells the user, and the other readings that it offers.

use std::fmt::Display;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Options;

const MAX_QUOTED_CHARS: usize = 40;
const MAX_LISTED: usize = 6;

/// A button that reads the same bytes again with other options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    pub label: String,
    pub options: Options,
}

impl Options {
    pub(super) fn repair(
        &self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Self),
    ) -> Repair {
        let mut options = self.clone();
        change(&mut options);
        Repair {
            label: label.into(),
            options,
        }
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
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// The first few items, and how many more there are.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let first = items.by_ref().take(MAX_LISTED).join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// "1 cell", "2 cells"
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn skipped_lines(lines: &[usize]) -> Option<Notice> {
    let lines = listed(lines.iter().dedup());
    (!lines.is_empty()).then(|| Notice::new(format!("Skipped as titles or notes: line {lines}.")))
}
