//! Pasted and opened text becomes a matrix or sequences. `docs/data.md` gives the rules.
//!
//! Code and LaTeX are rewritten as plain cells. The first rows then decide what the text is. A
//! matrix always fits in them; sequences are scanned to the end in pieces.
//!
//! ```
//! use markov_io::import::{Content, Options, read};
//!
//! let opened = read("day,weather\n1,sun\n2,rain\n3,rain", Options::default()).unwrap();
//! let Content::Sequences(data, _) = opened.content else { panic!("it is no matrix") };
//! assert_eq!(data.states, ["rain", "sun"]);
//! assert_eq!(data.symbols, [1, 0, 0]);
//! ```

mod matrix;
mod message;
mod notation;
mod opened;
mod options;
mod sequence;
mod source;
mod text;

use std::mem;

use markov_risk::Incremental;
pub use message::{ImportError, Notice, Repair};
pub use opened::{Arrangement, Column, Content, Opened};
pub use options::{IdColumn, Kind, Layout, Options, Separator};
use sequence::Scan;
use source::Source;

use crate::limits::MAX_FILE_BYTES;

/// A file or a paste that is being read.
pub struct Reading {
    options: Options,
    stage: Stage,
}

enum Stage {
    Text(String),
    Prepared(Source),
    Scanning(Box<Scan>),
    Done(Result<Opened, ImportError>),
}

impl Reading {
    pub fn new(text: String, options: Options) -> Self {
        Self {
            options,
            stage: Stage::Text(text),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.stage {
            Stage::Text(_) | Stage::Prepared(_) => 0.0,
            Stage::Scanning(scan) => scan.progress(),
            Stage::Done(_) => 1.0,
        }
    }

    /// The outcome, after whatever work is left.
    pub fn finish(mut self) -> Result<Opened, ImportError> {
        loop {
            match self.stage {
                Stage::Done(outcome) => return outcome,
                _ => self.advance(),
            }
        }
    }
}

impl Incremental for Reading {
    fn advance(&mut self) {
        let options = &self.options;
        let next = match mem::replace(&mut self.stage, Stage::Text(String::new())) {
            Stage::Text(text) => Source::new(text, options).map(Stage::Prepared),
            Stage::Prepared(source) => recognise(source, options),
            Stage::Scanning(scan) if scan.is_done() => Ok(Stage::Done(scan.finish())),
            Stage::Scanning(mut scan) => {
                scan.advance();
                Ok(Stage::Scanning(scan))
            }
            done @ Stage::Done(_) => Ok(done),
        };
        self.stage = next.unwrap_or_else(|error| Stage::Done(Err(error)));
    }

    fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done(_))
    }
}

fn recognise(source: Source, options: &Options) -> Result<Stage, ImportError> {
    Ok(match matrix::read(&source, options)? {
        Some(opened) => Stage::Done(Ok(opened)),
        None => Stage::Scanning(Box::new(Scan::new(source, options)?)),
    })
}

/// Reads a whole text at once.
pub fn read(text: impl Into<String>, options: Options) -> Result<Opened, ImportError> {
    Reading::new(text.into(), options).finish()
}

/// Refuses a file before it is turned into text.
pub fn check_size(bytes: u64) -> Result<(), ImportError> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let megabytes = |bytes: u64| bytes.div_ceil(1 << 20);
    Err(ImportError::new(format!(
        "The file has {} MB, and the limit is {} MB.",
        megabytes(bytes),
        megabytes(MAX_FILE_BYTES)
    )))
}

/// The cells of a block pasted into the grid. A lone formula or number stays one cell.
pub fn split_block(pasted: &str) -> Result<Vec<Vec<String>>, ImportError> {
    let pasted = pasted.trim_matches([' ', '\r', '\n']);
    if let Some(cell) = matrix::lone_cell(pasted) {
        return Ok(vec![vec![cell]]);
    }
    let mut options = Options {
        accept_bad_bytes: true,
        ..Options::default()
    };
    let is_formula_column = pasted.lines().all(|line| matrix::lone_cell(line).is_some());
    if pasted.contains('\t') || is_formula_column {
        options.separator = Some(Separator::Tab);
    }
    let source = Source::new(pasted.into(), &options)?;
    let sample = source.sample();
    if !sample.is_whole {
        return Err(matrix::too_large());
    }
    let rows = sample.records.iter().map(|record| {
        let cells = record.fields.iter();
        cells.map(|field| matrix::tidy(field.label())).collect()
    });
    Ok(rows.collect())
}
