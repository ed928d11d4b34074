//! Reading matrices and sequences, and writing them out.

mod exports;
mod limits;
mod matrices;
mod properties;
mod sequences;

use itertools::Itertools;
use markov_io::import::{self, Arrangement, Content, ImportError, Notice, Opened, Options, Repair};
use markov_risk::chain::Table;
use markov_risk::sequences::Sequences;

#[track_caller]
fn open(text: &str, options: Options) -> Opened {
    import::read(text, options).unwrap_or_else(|error| panic!("{text:?} is refused: {error}"))
}

#[track_caller]
fn refusal(text: &str) -> ImportError {
    import::read(text, Options::default()).expect_err(text)
}

#[track_caller]
fn matrix_with(text: &str, options: Options) -> Table {
    match open(text, options).content {
        Content::Matrix(table) => table,
        other => panic!("{text:?} is read as {other:?}"),
    }
}

#[track_caller]
fn matrix(text: &str) -> Table {
    matrix_with(text, Options::default())
}

#[track_caller]
fn sequences_with(text: &str, options: Options) -> Sequences {
    match open(text, options).content {
        Content::Sequences(data, _) => data,
        other => panic!("{text:?} is read as {other:?}"),
    }
}

#[track_caller]
fn sequences(text: &str) -> Sequences {
    sequences_with(text, Options::default())
}

#[track_caller]
fn arrangement(text: &str) -> Arrangement {
    match open(text, Options::default()).content {
        Content::Sequences(_, arrangement) => arrangement,
        other => panic!("{text:?} is read as {other:?}"),
    }
}

/// The names along each run, with ` | ` between runs.
fn spelled(data: &Sequences) -> String {
    let run = |run: &[u8]| {
        run.iter()
            .map(|&symbol| &data.states[usize::from(symbol)])
            .join(" ")
    };
    data.runs().map(run).join(" | ")
}

#[track_caller]
fn notice(text: &str, words: &str) -> Notice {
    let notices = open(text, Options::default()).notices;
    let found = notices.iter().find(|notice| notice.message.contains(words));
    found
        .unwrap_or_else(|| panic!("no {words:?} in {notices:?}"))
        .clone()
}

#[track_caller]
fn repair(repairs: &[Repair], label: &str) -> Options {
    let found = repairs.iter().find(|repair| repair.label == label);
    found
        .unwrap_or_else(|| panic!("no {label:?} in {repairs:?}"))
        .options
        .clone()
}
