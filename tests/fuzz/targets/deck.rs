//! Any text is refused with a reason, or is a deck with a slide.
#![no_main]

use markov_risk_lab::deck::Deck;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in [text, &format!("# A claim\n\n{text}")] {
        match Deck::read(text) {
            Ok(deck) => assert!(!deck.slides.is_empty()),
            Err(message) => assert!(!message.is_empty()),
        }
    }
});
