//! Decides whether a text is a matrix, and reads it if it is.

mod cell;
mod frame;
mod names;
mod rows;
mod values;

use cell::{Cell, Holds, sums_to};
pub use cell::{lone_cell, tidy};
use frame::Frame;
use itertools::Itertools;
use markov_risk::chain::{MAX_CONTEXTS, MAX_STATES, order_of};

use super::message::skipped_lines;
use super::text::{mostly, share};
use super::{Content, ImportError, Kind, Notice, Opened, Options};
use crate::import::source::Source;
use crate::label;
use crate::wording::counted;

/// A table with more decimals than this among its cells has no room for states.
const SHARE_OF_DECIMALS: f64 = 0.8;

enum Verdict {
    Matrix,
    Sequences,
    Either,
}

/// Nothing if the text is better read as sequences.
pub fn read(source: &Source, options: &Options) -> Result<Option<Opened>, ImportError> {
    let is_asked = options.kind == Some(Kind::Matrix);
    let implies_sequences = options.layout.is_some() || options.letters.is_some();
    if options.kind == Some(Kind::Sequences) || (implies_sequences && !is_asked) {
        return Ok(None);
    }
    let as_sequences = options.as_sequences();
    let sample = source.sample();
    let rows = rows::rows(&sample.records, source.dialect.separator);
    if !is_asked && rows::are_a_log(&rows) {
        return Ok(None);
    }
    // Short of this, a shortened printout would pass for a smaller matrix.
    if let Some(row) = rows.iter().find(|row| row.is_shortened()) {
        return Err(ImportError::new(format!(
            "Line {} has dots where entries were left out in printing. Save the whole data to a file, and open that.",
            row.line
        )).offering([as_sequences]));
    }
    let Some(mut frame) = Frame::new(rows) else {
        let error = ImportError::new("No line holds numbers or formulas, so this is no matrix.");
        return if is_asked {
            Err(error.offering([as_sequences]))
        } else {
            Ok(None)
        };
    };
    let mut notices = source.notices.clone();
    notices.extend(frame.read_thousands());
    match verdict(&frame) {
        Verdict::Sequences if !is_asked => Ok(None),
        Verdict::Either if !is_asked => {
            let as_matrix = options.repair("Read as counts", |o| o.kind = Some(Kind::Matrix));
            let (line, size) = (frame.rows[0].line, frame.rows.len());
            Err(ImportError::new(format!(
                "From line {line} on, this could be a {size} × {size} table of counts, or {size} sequences."
            ))
            .offering([as_matrix, as_sequences]))
        }
        _ if !sample.is_whole => Err(too_large().offering([as_sequences])),
        _ => (open(frame, options, notices).map(Some))
            .map_err(|error| error.offering([as_sequences])),
    }
}

pub fn too_large() -> ImportError {
    ImportError::new(format!(
        "The table is too large: the limit is {MAX_STATES} states, or {MAX_CONTEXTS} rows at a higher order."
    ))
}

fn verdict(frame: &Frame) -> Verdict {
    let width = frame.width();
    if frame.names_agree() {
        return Verdict::Matrix;
    }
    let is_words = |column: usize| {
        let cells = frame.rows.iter().filter_map(|row| row.cells.get(column));
        share(cells, Cell::is_text) == 1.0
    };
    if width < 2 || (frame.rows.len() > 1 && (0..width).any(is_words)) {
        return Verdict::Sequences;
    }
    let is_even = frame.rows.iter().all(|row| row.width() == width);
    let order = order_of(frame.rows.len(), width).ok();
    let is_distribution = |row: &rows::TextRow| {
        row.cells.iter().any(|cell| cell.text == "*")
            || sums_to(&row.cells, 1.0)
            || sums_to(&row.cells, 100.0)
    };
    let is_matrix = if frame.cells().any(Cell::is_probability) {
        let is_numbers = share(frame.cells(), |cell| {
            cell.is_probability() || cell.is_whole()
        }) > SHARE_OF_DECIMALS;
        let is_decimals = share(frame.cells(), Cell::is_probability) > SHARE_OF_DECIMALS;
        let has_formulas = frame.cells().any(|cell| cell.holds == Holds::Formula);
        share(&frame.rows, is_distribution) >= 0.5
            || (order == Some(1) && (is_numbers || has_formulas))
            || (is_decimals && frame.rows.len() > 1 && frame.rows.len() <= MAX_CONTEXTS)
    } else if order.is_none() || !mostly(frame.cells(), Cell::is_whole) {
        false
    } else if is_even && frame.rows.iter().all(is_distribution) {
        true
    } else {
        let has_ids = frame
            .labels
            .iter()
            .flatten()
            .any(|name| label::number(name).is_some());
        let largest = frame.cells().filter_map(Cell::value).fold(0.0, f64::max);
        // States are usually numbered from 0 or 1, and counts are usually larger.
        let could_be_states = largest <= width as f64 && width > 2;
        if order == Some(1) && is_even && could_be_states && !has_ids {
            return Verdict::Either;
        }
        order == Some(1) && !has_ids && (is_even || largest > width as f64)
    };
    if is_matrix {
        Verdict::Matrix
    } else {
        Verdict::Sequences
    }
}

fn open(
    mut frame: Frame,
    options: &Options,
    mut notices: Vec<Notice>,
) -> Result<Opened, ImportError> {
    let width = frame.width();
    if let Some(row) = frame.rows.iter().find(|row| row.width() != width) {
        return Err(ImportError::new(format!(
            "Line {} has {}, but the matrix has {}.",
            row.line,
            counted(row.width(), "value"),
            counted(width, "column")
        )));
    }
    if width > MAX_STATES || frame.rows.len() > MAX_CONTEXTS {
        return Err(too_large());
    }
    let lines = (frame.rows[0].line, frame.rows[frame.rows.len() - 1].line);
    notices.extend(skipped_lines(&frame.skipped_lines));
    notices.extend(
        frame
            .had_totals
            .then(|| Notice::new("The totals are left out.")),
    );
    notices.extend(frame.check_entries(options)?);
    frame.align(&mut notices);
    let order = order_of(frame.rows.len(), frame.width())
        .map_err(|error| ImportError::new(format!("Lines {} to {}: {error}", lines.0, lines.1)))?;
    if let Some(twice) = frame.names.iter().flatten().duplicates().next() {
        notices.push(Notice::new(format!("Two states are called “{twice}”.")));
    }
    if options.transposed && order == 1 {
        frame.transpose();
    }
    Ok(Opened {
        content: Content::Matrix(frame.into_table(options, &mut notices)),
        notices,
    })
}
