//! What the reader tells the user, and the other readings that it offers.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::options::{Kind, Options};
use crate::wording::listed;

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

pub(super) fn skipped_lines(lines: &[usize]) -> Option<Notice> {
    let mut lines: Vec<_> = lines.iter().map(usize::to_string).collect();
    lines.dedup();
    let lines = listed(&lines);
    (!lines.is_empty()).then(|| Notice::new(format!("Skipped as titles or notes: line {lines}.")))
}
