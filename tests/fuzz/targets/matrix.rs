//! Any text read as a matrix is refused with a reason, or gives a table with a name for each
//! column.
#![no_main]

mod reading;

use markov_io::import::{Content, Kind, Options, split_block};

libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(split_block(text));
    let options = Options {
        kind: Some(Kind::Matrix),
        ..Options::default()
    };
    match reading::content(text, options) {
        Some(Content::Matrix(table)) => {
            assert!(table.cells.iter().all(|row| row.len() == table.states()))
        }
        Some(Content::Sequences(..)) => panic!("a matrix was asked for"),
        None => {}
    }
});
