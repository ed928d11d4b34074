//! Any text is refused with a reason, or gives symbols that all have a name.
#![no_main]

mod reading;

use markov_io::import::{Content, Options};
use markov_risk::sequences::BREAK;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(Content::Sequences(data, _)) = reading::content(text, Options::default()) {
        let is_named = |&symbol: &u8| symbol == BREAK || usize::from(symbol) < data.states.len();
        assert!(data.symbols.iter().all(is_named));
    }
});
