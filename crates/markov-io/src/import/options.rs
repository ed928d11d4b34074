//! What a user can change about the way a text is read. `None` leaves the choice to the reader.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Matrix,
    Sequences,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Separator {
    Tab,
    Semicolon,
    Bar,
    Comma,
    Dash,
    /// Any run of spaces and tabs.
    Spaces,
    /// A whole line is one cell.
    LineEnd,
}

/// Where the sequences are in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// Down this column, counted from 0.
    Column(usize),
    /// One on each line.
    Rows,
    /// One that runs on from line to line.
    Joined,
}

/// Beside a column of states, rows with the same id form one sequence. With a sequence on each
/// line, the states start after the id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum IdColumn {
    #[default]
    Likeliest,
    Absent,
    /// Counted from 0.
    At(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub kind: Option<Kind>,
    pub separator: Option<Separator>,
    /// Go on although some bytes are not UTF-8.
    pub accept_bad_bytes: bool,

    /// The matrix has a column for each state that is left.
    pub transposed: bool,
    /// An empty or missing entry of a matrix is 0.
    pub missing_is_zero: bool,

    /// Whether each character is a symbol, rather than each cell.
    pub letters: Option<bool>,
    pub layout: Option<Layout>,
    pub id_column: IdColumn,
    /// Whether the sequences have a line of names above them.
    pub header: Option<bool>,
    /// Labels that differ in case, surrounding spaces or the like are different states.
    pub keep_labels_apart: bool,
    /// `NA`, `?` and the like are states.
    pub keep_missing_marks: bool,
    /// More labels that stand for a missing value.
    pub missing_labels: Vec<String>,
    /// An empty line in a lone column is no missing value.
    pub skip_empty_lines: bool,
    /// States that are possible although the data may lack them.
    pub extra_states: Vec<String>,
    /// The newest value comes first.
    pub reversed: bool,
}
