//! Counts of transitions as exact fractions.

use markov_risk::chain::Table;
use serde::{Deserialize, Serialize};

use crate::import::message::{listed, quoted};

/// What becomes of a row without any count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NeverLeft {
    /// The chain stays in that state for ever.
    Stays,
    /// Every next state is as likely.
    Uniform,
}

/// The table of N_ij / N_i, and a sentence on the rows without counts if there are any.
pub fn table_of_counts(
    names: Vec<String>,
    counts: &[u64],
    never_left: NeverLeft,
) -> (Table, Option<String>) {
    let states = names.len();
    let mut empty_rows = Vec::new();
    let rows = counts.chunks(states).enumerate().map(|(row, counts)| {
        let total: u64 = counts.iter().sum();
        empty_rows.extend((total == 0).then_some(row));
        let cell = |(column, &count): (usize, &u64)| match (total, never_left) {
            (0, NeverLeft::Stays) => u8::from(column == row % states).to_string(),
            (0, NeverLeft::Uniform) => format!("1/{states}"),
            _ if count == 0 => "0".into(),
            _ => format!("{count}/{total}"),
        };
        counts.iter().enumerate().map(cell).collect()
    });
    let table = Table {
        cells: rows.collect(),
        names,
    };
    let sentence = never_left.sentence(&table, &empty_rows);
    (table, sentence)
}

impl NeverLeft {
    pub(super) fn sentence(self, table: &Table, rows: &[usize]) -> Option<String> {
        let names = listed(&Vec::from_iter(
            rows.iter().map(|&row| quoted(&table.context_name(row))),
        ));
        let outcome = match self {
            Self::Stays => "the chain stays there (it is absorbing)",
            Self::Uniform => "every next state is given the same probability there",
        };
        (!rows.is_empty()).then(|| format!("No transition leaves {names}, so {outcome}."))
    }
}
