//! One-click changes. Each gives a new table with the same names, and keeps formulas where it can.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::formula::{self, MAX_FORMULA_CHARS, REST, STATES, constant, is_rest, write};
use super::table::Headings;
use super::{Chain, Letters, Problem, Repair, ShapeError, Table, order_of, reversal};

/// The stationary distribution is good to about this many digits, and any more would be noise.
const REVERSAL_DIGITS: usize = 14;

/// A change that reads every cell, as a value that can be sent to another thread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Transform {
    RescaleRows,
    Transpose,
    MakeLazy,
    MakeReversible,
    DrawRandom { seed: u64 },
    EmbedBesideSticky,
    Repair(Repair),
}

impl Transform {
    /// The changes of a chain, as against those of a table, need it to be one at `n` and `letters`.
    pub fn apply(&self, table: &Table, n: u64, letters: &Letters) -> Transformed {
        let evaluated = || table.parse()?.evaluate(n, letters);
        match self {
            Self::RescaleRows => rescale_rows(table),
            Self::Transpose => transpose(table),
            // The chain on show is the rescaled one, if there was a notice.
            Self::MakeLazy if evaluated()?.notices.is_empty() => make_lazy(table),
            Self::MakeLazy => make_lazy(&rescale_rows(table)?),
            Self::MakeReversible => Ok(make_reversible(table, &evaluated()?.chain)),
            Self::DrawRandom { seed } => draw_random(table, *seed),
            Self::EmbedBesideSticky => embed_beside_sticky(table),
            Self::Repair(repair) => repair.apply(table),
        }
    }

    /// The index that a state has after the change.
    pub fn new_state(&self, state: usize) -> usize {
        state + usize::from(*self == Self::EmbedBesideSticky)
    }
}

impl Repair {
    /// The mended table.
    pub fn apply(&self, table: &Table) -> Transformed {
        let mut mended = table.clone();
        match self {
            Self::Replace { old, new } => {
                let wrong = mended
                    .cells
                    .iter_mut()
                    .flatten()
                    .filter(|cell| cell.trim() == old);
                wrong.for_each(|cell| cell.clone_from(new));
            }
            Self::PadRows => {
                let short = mended
                    .cells
                    .iter_mut()
                    .filter(|row| row.len() < table.states());
                short.for_each(|row| row.resize(table.states(), "0".into()));
            }
            Self::Transpose => return transpose(table),
            Self::RescaleRows => return rescale_rows(table),
        }
        Ok(mended)
    }
}

#[derive(Clone, Debug, Error, PartialEq)]
pub enum TransformError {
    #[error("{}", .0.message)]
    Table(Problem),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("This change needs a chain of order 1.")]
    HigherOrder,
    /// Holds the row's heading.
    #[error(
        "Row {0} would need a formula longer than the limit of {MAX_FORMULA_CHARS} characters."
    )]
    TooLong(String),
}

impl From<Vec<Problem>> for TransformError {
    fn from(mut problems: Vec<Problem>) -> Self {
        Self::Table(problems.swap_remove(0))
    }
}

pub type Transformed = Result<Table, TransformError>;

/// Divides each row by its sum. A row with a `*` or with only zeros stays as it is.
pub fn rescale_rows(table: &Table) -> Transformed {
    table.parse()?;
    let rescaled = |(index, row): (usize, &Vec<String>)| {
        if row.iter().any(|cell| is_rest(cell)) {
            return Ok(row.clone());
        }
        let sum = write::sum(row.iter().map(String::as_str));
        // Each cell would hold the sum, which can be as long as the whole row.
        if formula::is_too_long(&sum) {
            return Err(too_long(table, index));
        }
        if constant(&sum).is_some_and(|sum| sum.is_zero()) {
            return Ok(row.clone());
        }
        Ok(row.iter().map(|cell| write::quotient(cell, &sum)).collect())
    };
    with_cells(
        table,
        table.cells.iter().enumerate().map(rescaled).try_collect()?,
    )
}

/// Swaps rows and columns. A `*` stays the rest of the row that it lands in.
pub fn transpose(table: &Table) -> Transformed {
    check_first_order(table)?;
    let column = |column: usize| table.cells.iter().map(|row| row[column].clone()).collect();
    with_cells(table, (0..table.states()).map(column).collect())
}

/// (I + M)/2: each step first tosses a coin on whether to repeat the last symbol. A row gains no
/// `*`, which would hide a wrong sum.
pub fn make_lazy(table: &Table) -> Transformed {
    table.parse()?;
    let lazy = |(context, row): (usize, &Vec<String>)| {
        let stay = context % table.states();
        let mut halved = row
            .iter()
            .map(|cell| unless_rest(cell, |cell| write::quotient(cell, "2")))
            .collect_vec();
        let (rests, fixed): (Vec<_>, Vec<_>) = row
            .iter()
            .map(String::as_str)
            .partition(|cell| is_rest(cell));
        let stay_is_rest = is_rest(&row[stay]);
        halved[stay] = if stay_is_rest && rests.len() == 1 {
            REST.into()
        } else if stay_is_rest {
            // The other rests keep their halved shares only if this one is spelled out.
            let share = write::quotient(
                &write::complement(&write::sum(fixed)),
                &(2 * rests.len()).to_string(),
            );
            write::sum(["0.5", &share])
        } else {
            write::sum(["0.5", &halved[stay]])
        };
        halved
    };
    with_cells(table, table.cells.iter().enumerate().map(lazy).collect())
}

/// Averages `chain`, the table's present value, with its time reversal. That takes π, so formulas
/// turn into numbers, unless the chain is reversible already.
pub fn make_reversible(table: &Table, chain: &Chain) -> Table {
    if reversal::is_reversible(chain) {
        return table.clone();
    }
    let averaged = reversal::averaged(chain);
    let cell = |row, column| {
        let probability: f64 = averaged.row(row)[column];
        write::decimal(write::significant(probability, REVERSAL_DIGITS))
    };
    Table {
        names: table.names.clone(),
        ..Table::from_fn(chain.contexts(), chain.states(), cell)
    }
}

/// A chain of the same shape whose rows are uniform over the distributions with positive, short
/// decimals.
pub fn draw_random(table: &Table, seed: u64) -> Transformed {
    table.checked_order()?;
    let states = table.states();
    // Enough decimals to give an entry at least ten steps on average.
    let steps = 10u32.pow((states - 1).ilog10() + 2);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let row = |context: usize| {
        let mut cuts = BTreeSet::from([0, steps]);
        while cuts.len() <= states {
            cuts.insert(rng.random_range(1..steps));
        }
        let pieces = cuts.into_iter().tuple_windows();
        let mut row = pieces
            .map(|(start, end)| write::decimal(f64::from(end - start) / f64::from(steps)))
            .collect_vec();
        row[context % states] = REST.into();
        row
    };
    with_cells(table, (0..table.cells.len()).map(row).collect())
}

/// Makes this chain the T of (44): a new first state is left with probability 1/n, and entered
/// likewise.
pub fn embed_beside_sticky(table: &Table) -> Transformed {
    check_first_order(table)?;
    let inner = table.states();
    order_of(inner + 1, inner + 1)?;
    let slowed = |cell: &str| write::product(&write::substitute(cell, STATES, inner), "1-1/n");
    let embedded = Table::from_fn(inner + 1, inner + 1, |from, to| match (from, to) {
        (0, 0) => REST.into(),
        (0, _) => format!("1/({inner}n)"),
        (_, 0) => "1/n".into(),
        _ => unless_rest(&table.cells[from - 1][to - 1], slowed),
    });
    let mut names = embedded.names;
    if table.names != names[..inner] {
        let candidates = (1..).map(|count| {
            if count == 1 {
                "sticky".into()
            } else {
                format!("sticky {count}")
            }
        });
        let sticky = candidates
            .filter(|name| !table.names.contains(name))
            .take(1);
        names = sticky.chain(table.names.iter().cloned()).collect();
    }
    let embedded = Table {
        names,
        cells: embedded.cells,
    };
    with_cells(&embedded, embedded.cells.clone())
}

fn unless_rest(cell: &str, change: impl Fn(&str) -> String) -> String {
    if is_rest(cell) {
        REST.into()
    } else {
        change(cell)
    }
}

fn check_first_order(table: &Table) -> Result<(), TransformError> {
    table.parse()?;
    if table.checked_order()? == 1 {
        Ok(())
    } else {
        Err(TransformError::HigherOrder)
    }
}

fn too_long(table: &Table, row: usize) -> TransformError {
    TransformError::TooLong(Headings::of(table).rows.swap_remove(row))
}

fn with_cells(table: &Table, cells: Vec<Vec<String>>) -> Transformed {
    match cells
        .iter()
        .position(|row| row.iter().any(|cell| formula::is_too_long(cell)))
    {
        Some(row) => Err(too_long(table, row)),
        None => Ok(Table {
            names: table.names.clone(),
            cells,
        }),
    }
}
