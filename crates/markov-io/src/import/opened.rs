//! What a text turns out to hold.

use markov_risk::chain::Table;
use markov_risk::sequences::Sequences;
use serde::{Deserialize, Serialize};

use super::message::Notice;
use super::options::Layout;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// In its file's order, with every digit. [`Table::parse`] checks what it holds.
    Matrix(Table),
    /// The states are in natural sort order.
    Sequences(Sequences, Arrangement),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    pub content: Content,
    pub notices: Vec<Notice>,
}

/// How sequences stood in their text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    /// The columns of the table, if the text is one.
    pub columns: Vec<Column>,
    pub layout: Layout,
    pub id_column: Option<usize>,
    /// Whether each character was a symbol.
    pub letters: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// Whether its first rows have few enough different values.
    pub could_be_states: bool,
}
