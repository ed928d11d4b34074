//! A validated transition table of any order.

use serde::{Deserialize, Serialize};
use thiserror::Error;

/// The most columns of a table.
pub const MAX_STATES: usize = 128;
/// The most rows of a table, so that a context fits a byte.
pub const MAX_CONTEXTS: usize = 256;
/// The longest trajectory. Every length up to it is exact in an `f64`.
pub const MAX_LENGTH: u64 = 1_000_000_000_000_000;

/// Rounding each of 128 entries cannot move a row's sum this far.
const ROW_SUM_NOISE: f64 = 1e-12;

/// The distribution of the first context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// The stationary distribution; of several, the one that a uniform start settles into.
    #[default]
    Stationary,
    /// Always this row of the table.
    Fixed(usize),
}

/// Why a table's size is not that of a chain.
#[derive(Clone, Debug, Error, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShapeError {
    #[error("A chain needs at least 2 states.")]
    TooFewStates,
    #[error("The table has {0} columns, and the limit is {MAX_STATES} states.")]
    TooManyStates(usize),
    #[error("The table has {0} rows, and the limit is {MAX_CONTEXTS} contexts.")]
    TooManyContexts(usize),
    #[error(
        "The table has {columns} columns, so it needs {columns} rows (or a power of {columns}, \
         for a higher order), but it has {rows}."
    )]
    RowCount { rows: usize, columns: usize },
}

/// Why rows of numbers are not a chain.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum MatrixError {
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("Row {} is not a probability distribution on the states.", .0 + 1)]
    Row(usize),
    #[error("The start is row {}, which the table does not have.", .0 + 1)]
    Start(usize),
}

/// The m for which a table has kᵐ rows and k columns.
pub fn order_of(rows: usize, columns: usize) -> Result<usize, ShapeError> {
    if columns < 2 {
        Err(ShapeError::TooFewStates)
    } else if columns > MAX_STATES {
        Err(ShapeError::TooManyStates(columns))
    } else if rows > MAX_CONTEXTS {
        Err(ShapeError::TooManyContexts(rows))
    } else {
        rows.checked_ilog(columns)
            .filter(|&order| order > 0 && columns.pow(order) == rows)
            .map(|order| order as usize)
            .ok_or(ShapeError::RowCount { rows, columns })
    }
}

/// A chain of order m on k states. Its kᵐ rows are the contexts in dictionary order, oldest symbol
/// first.
///
/// Each entry is rounded on its own, so a tiny probability keeps all its digits. For the same
/// reason, one minus an entry must be taken as the sum of the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    states: usize,
    order: usize,
    probabilities: Vec<f64>,
    start: Start,
}

impl Chain {
    /// A chain with a stationary start, from kᵐ rows of k probabilities.
    ///
    /// ```
    /// use markov_risk::chain::{Chain, Start};
    ///
    /// // Four rows of two: the next state depends on the last two.
    /// let rows = [[0.9, 0.1], [0.5, 0.5], [0.5, 0.5], [0.2, 0.8]];
    /// let chain = Chain::from_rows(&rows)?.with_start(Start::Fixed(3))?;
    /// assert_eq!((chain.states(), chain.order()), (2, 2));
    /// assert!(Chain::from_rows(&[[0.5, 0.6], [0.5, 0.5]]).is_err());
    /// # Ok::<(), markov_risk::chain::MatrixError>(())
    /// ```
    pub fn from_rows<Row: AsRef<[f64]>>(rows: &[Row]) -> Result<Self, MatrixError> {
        let rows: Vec<&[f64]> = rows.iter().map(AsRef::as_ref).collect();
        let states = rows.first().map_or(0, |row| row.len());
        let order = order_of(rows.len(), states)?;
        let is_distribution = |row: &[f64]| {
            row.len() == states
                && row
                    .iter()
                    .all(|probability| (0.0..=1.0).contains(probability))
                && (row.iter().sum::<f64>() - 1.0).abs() <= ROW_SUM_NOISE
        };
        if let Some(bad) = rows.iter().position(|row| !is_distribution(row)) {
            return Err(MatrixError::Row(bad));
        }
        Ok(Self {
            states,
            order,
            probabilities: rows.concat(),
            start: Start::Stationary,
        })
    }

    /// The same table with another distribution of the first context.
    pub fn with_start(self, start: Start) -> Result<Self, MatrixError> {
        match start {
            Start::Fixed(context) if context >= self.contexts() => Err(MatrixError::Start(context)),
            _ => Ok(Self { start, ..self }),
        }
    }

    /// The number of states, k.
    pub fn states(&self) -> usize {
        self.states
    }

    /// The order m: how many symbols the next one depends on.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The number of rows, kᵐ.
    pub fn contexts(&self) -> usize {
        self.probabilities.len() / self.states
    }

    pub fn start(&self) -> Start {
        self.start
    }

    /// The shortest trajectory that holds a transition.
    pub fn min_length(&self) -> u64 {
        self.order as u64 + 1
    }

    /// The distribution of the symbol that follows `context`.
    pub fn row(&self, context: usize) -> &[f64] {
        &self.probabilities[context * self.states..][..self.states]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        self.probabilities.chunks_exact(self.states)
    }

    /// The context after `symbol` has followed `context`.
    pub fn next_context(&self, context: usize, symbol: usize) -> usize {
        (context * self.states + symbol) % self.contexts()
    }
}
