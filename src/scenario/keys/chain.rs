//! The keys that say which chain it is, and how long its trajectory.

use std::rc::Rc;

use itertools::Itertools;
use markov_risk::chain::gallery::GALLERY;
use markov_risk::chain::{MAX_CONTEXTS, MAX_STATES, Start, Table};

use super::{Key, text};
use crate::scenario::{Dial, Scenario};

pub const CHAIN: &str = "chain";
pub const MATRIX: &str = "matrix";
pub const STATES: &str = Dial::STATES_KEY;
pub const NAMES: &str = "states";
pub const LENGTH: &str = Dial::LENGTH_KEY;
pub const START: &str = "start";

const STATIONARY: &str = "stationary";

pub(super) const KEYS: &[Key] = &[
    Key {
        name: CHAIN,
        read: |scenario, value| {
            let keys = GALLERY.iter().map(|entry| entry.key).collect_vec();
            text::position_among(value, &keys).map(|at| scenario.choose(&GALLERY[at]))
        },
        write: |scenario| scenario.gallery_key.map(String::from),
    },
    Key {
        name: MATRIX,
        read: read_matrix,
        write: |scenario| {
            // Without a plain semicolon, an encoded one inside a cell would read as a row's end.
            let end = if scenario.table.cells.len() == 1 {
                ";"
            } else {
                ""
            };
            let rows = || {
                scenario
                    .table
                    .cells
                    .iter()
                    .map(|row| text::joined(row))
                    .join(";")
                    + end
            };
            scenario.gallery_key.is_none().then(rows)
        },
    },
    Key {
        name: STATES,
        read: |scenario, value| scenario.set(Dial::States, text::number(value)?),
        write: |scenario| {
            scenario
                .family_sizes()
                .map(|_| scenario.table.states().to_string())
        },
    },
    Key {
        name: NAMES,
        read: read_names,
        write: |scenario| {
            let names = &scenario.table.names;
            let numbered = names
                .iter()
                .zip(1..)
                .all(|(name, number)| *name == number.to_string());
            (!numbered
                || scenario
                    .gallery_entry()
                    .is_some_and(|entry| entry.table(names.len()).names != *names))
            .then(|| text::joined(names))
        },
    },
    Key {
        name: LENGTH,
        read: |scenario, value| scenario.set(Dial::Length, text::grouped_number(value)?),
        write: |scenario| Some(of_length(scenario.n)),
    },
    Key {
        name: START,
        read: read_start,
        write: |scenario| (scenario.start != Start::Stationary).then(|| of_start(scenario.start)),
    },
];

fn read_matrix(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let value = match value.contains(',') {
        true => text::with_plain(';', value),
        false => text::decoded(value).replace('%', "%25"),
    };
    let mut table =
        Table::from_text(value.trim_end_matches(|sign: char| sign == ';' || sign.is_whitespace()));
    table
        .cells
        .iter_mut()
        .flatten()
        .for_each(|cell| *cell = text::decoded(cell));
    let (cells, columns) = (&table.cells, table.states());
    if columns < 2 {
        return Err("a chain needs at least 2 states, with its cells joined by commas".into());
    }
    if columns > MAX_STATES {
        return Err(format!(
            "it has {columns} columns, and the limit is {MAX_STATES} states"
        ));
    }
    if cells.len() > MAX_CONTEXTS {
        return Err(format!(
            "it has {} rows, and the limit is {MAX_CONTEXTS} contexts",
            cells.len()
        ));
    }
    scenario.set_table(table);
    scenario.letters.clear();
    Ok(())
}

fn read_names(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let (names, states) = (text::list(value), scenario.table.states());
    if names.len() != states {
        return Err(format!(
            "the chain has {states} states, so it needs {states} names"
        ));
    }
    Rc::make_mut(&mut scenario.table).names = names;
    Ok(())
}

/// A round length is shorter with an exponent: `1e6`.
fn of_length(n: u64) -> String {
    Some(format!("{n:e}"))
        .filter(|exponent| exponent.len() + 1 < n.to_string().len())
        .unwrap_or_else(|| n.to_string())
}

/// The value of `start` in a link.
pub fn of_start(start: Start) -> String {
    match start {
        Start::Stationary => STATIONARY.into(),
        Start::Fixed(row) => (row + 1).to_string(),
    }
}

fn read_start(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let rows = scenario.table.cells.len();
    scenario.start = match value {
        STATIONARY => Start::Stationary,
        _ => Start::Fixed(
            text::whole_in(value, 1..=rows as u64, &format!("row 1 and row {rows}"))? as usize - 1,
        ),
    };
    Ok(())
}
