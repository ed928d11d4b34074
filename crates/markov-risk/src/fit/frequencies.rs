//! Counts of transitions as exact fractions.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::chain::Table;

/// What becomes of a row without any count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NeverLeft {
    /// The chain stays in that state for ever.
    Stays,
    /// Every next state is as likely.
    Uniform,
}

/// The chain N_ij / N_i.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitted {
    pub table: Table,
    /// The rows without any count.
    pub empty_rows: Vec<usize>,
}

impl Fitted {
    /// `counts` holds row after row, each with a count for each of `names`.
    pub fn new(names: Vec<String>, counts: &[u64], never_left: NeverLeft) -> Self {
        let states = names.len();
        let rows = counts.chunks(states).enumerate().map(|(row, counts)| {
            let total: u64 = counts.iter().sum();
            let cell = |(column, &count): (usize, &u64)| match (total, never_left) {
                (0, NeverLeft::Stays) => u8::from(column == row % states).to_string(),
                (0, NeverLeft::Uniform) => format!("1/{states}"),
                _ if count == 0 => "0".into(),
                _ => format!("{count}/{total}"),
            };
            counts.iter().enumerate().map(cell).collect()
        });
        let is_empty = |row: &[u64]| row.iter().all(|&count| count == 0);
        Self {
            table: Table {
                cells: rows.collect(),
                names,
            },
            empty_rows: counts.chunks(states).positions(is_empty).collect(),
        }
    }
}
