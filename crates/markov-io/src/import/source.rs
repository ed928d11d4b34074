//! A text made ready for the readers: without what stands around its data, and in plain cells.

use super::text::{Cursor, Dialect, Sample, Splitter, head, split_last_line};
use super::{ImportError, Notice, Options, notation};
use crate::label;

const NO_BREAK_SPACE: char = '\u{a0}';
/// Lines that start so, above the data, are comments, code fences or a spreadsheet's `sep=,`.
const PREAMBLE_STARTS: [&str; 6] = ["# ", "## ", "% ", "// ", "```", "sep="];
/// Last lines that start so come from a code fence or from R's and pandas' printing.
const CLOSING_STARTS: [&str; 4] = ["```", "Levels:", "dtype:", "Name:"];

/// Text that is ready to be split.
pub struct Source {
    /// Ends with a line end.
    pub text: String,
    /// Where the data starts.
    pub start: Cursor,
    pub dialect: Dialect,
    /// Whether it was written as code or LaTeX, whose cells are never letters.
    pub is_notation: bool,
    pub notices: Vec<Notice>,
}

impl Source {
    pub fn new(mut text: String, options: &Options) -> Result<Self, ImportError> {
        let mut notices = Vec::from_iter(bad_bytes_notice(&text, options)?);
        // A paste may still have its byte-order mark.
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        // Some pages set every space so. Beside other separators it groups digits or joins words.
        if head(&text).contains(NO_BREAK_SPACE) && !head(&text).contains([' ', '\t', ',', ';', '|'])
        {
            text = text.replace(NO_BREAK_SPACE, " ");
        }
        let (before_last, last_line) = split_last_line(&text);
        let is_closing = CLOSING_STARTS.iter().any(|s| last_line.starts_with(s));
        text.truncate(if is_closing { before_last } else { text.len() });
        text.reserve_exact(1);
        text.push('\n');

        let mut start = Cursor::START;
        while start.at < text.len() {
            let mut next = start;
            let line = next.take_line(&text).trim_start();
            if !line.is_empty() && !PREAMBLE_STARTS.iter().any(|s| line.starts_with(s)) {
                break;
            }
            start = next;
        }
        if start.at == text.len() {
            return Err(ImportError::new(
                "There is nothing to read: the text is empty.",
            ));
        }

        let dialect = match options.separator {
            Some(_) => None,
            None => notation::rewrite(&mut text, &mut start, &mut notices)?,
        };
        // An accent that is stored after its letter would otherwise be a symbol of its own.
        if !options.keep_labels_apart
            && let Some(composed) = label::composed(&text[start.at..])
        {
            text.replace_range(start.at.., &composed);
        }
        Ok(Self {
            is_notation: dialect.is_some(),
            dialect: dialect
                .unwrap_or_else(|| Dialect::of(head(&text[start.at..]), options.separator)),
            text,
            start,
            notices,
        })
    }

    pub fn sample(&self) -> Sample<'_> {
        Splitter::new(self.dialect).sample(&self.text, self.start)
    }
}

/// A decoder leaves U+FFFD in place of bytes that it cannot read.
fn bad_bytes_notice(text: &str, options: &Options) -> Result<Option<Notice>, ImportError> {
    let Some(before) = text.find(char::REPLACEMENT_CHARACTER) else {
        return Ok(None);
    };
    let line = Cursor::START.moved_to(text, before).line;
    let cause = format!("Line {line} has bytes that are not UTF-8 text.");
    if !options.accept_bad_bytes {
        let repair = options.repair("Open it anyway", |o| o.accept_bad_bytes = true);
        let advice = "Save the file as “CSV UTF-8”, or copy its cells and paste them here.";
        return Err(ImportError::new(format!("{cause} {advice}")).offering([repair]));
    }
    Ok(Some(Notice::new(format!(
        "{cause} They show as �, and labels that differ only there are one state."
    ))))
}
