//! Any bytes read as a matrix are refused with a reason, or give a table with a name for each column.
#![no_main]

use markov_risk_lab::import::{Content, Kind, Options, read, split_block};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(split_block(&String::from_utf8_lossy(bytes)));
    match read(
        bytes,
        Options {
            kind: Some(Kind::Matrix),
            ..Options::default()
        },
    )
    .map(|opened| opened.content)
    {
        Ok(Content::Matrix(table)) => {
            assert!(table.cells.iter().all(|row| row.len() == table.states()))
        }
        Ok(Content::Sequences(_)) => panic!("a matrix was asked for"),
        Err(error) => {
            assert!(!error.message.is_empty());
            error
                .repairs
                .into_iter()
                .for_each(|repair| drop(read(bytes, repair.options)));
        }
    }
});
