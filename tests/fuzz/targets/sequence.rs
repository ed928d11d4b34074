//! Any bytes are refused with a reason, or give symbols that all have a name.
#![no_main]

use markov_risk_lab::import::{BREAK, Content, Options, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match read(bytes, Options::default()).map(|opened| opened.content) {
        Ok(Content::Sequences(data)) => {
            assert!(
                data.symbols
                    .iter()
                    .all(|&symbol| symbol == BREAK || usize::from(symbol) < data.states.len())
            );
        }
        Ok(Content::Matrix(_)) => {}
        Err(error) => {
            assert!(!error.message.is_empty());
            error
                .repairs
                .into_iter()
                .for_each(|repair| drop(read(bytes, repair.options)));
        }
    }
});
