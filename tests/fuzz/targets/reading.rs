//! What the targets for matrices and sequences share.

use markov_io::import::{Content, Options, read};

/// What the text holds. A refusal must give a reason, and its repairs are tried too.
pub fn content(text: &str, options: Options) -> Option<Content> {
    match read(text, options) {
        Ok(opened) => Some(opened.content),
        Err(error) => {
            assert!(!error.message.is_empty());
            for repair in error.repairs {
                drop(read(text, repair.options));
            }
            None
        }
    }
}
