//! Decides from the first rows where the sequences are.

mod body;
mod notices;

use itertools::Itertools;

use crate::import::Column;
use crate::import::message::skipped_lines;
use crate::import::sequence::columns::{Profile, count_headings, numbered_names, usual_width};
use crate::import::source::Source;
use crate::import::text::{Cursor, Record, variety};
use crate::import::{IdColumn, ImportError, Layout, Notice, Options};
use crate::label;
use crate::wording::{listed, quoted};

pub struct Plan {
    pub start: Cursor,
    pub layout: Layout,
    pub id_column: Option<usize>,
    /// With a sequence on each line, the cells from here on are no states.
    pub end_column: usize,
    /// The usual number of cells in a row.
    pub width: usize,
    pub empty_line_breaks: bool,
    pub columns: Vec<Column>,
    pub notices: Vec<Notice>,
}

/// The first rows below the headings.
struct Body<'a> {
    records: &'a [Record<'a>],
    /// One for each column, and empty where it has none.
    names: Vec<&'a str>,
    profiles: Vec<Profile<'a>>,
    is_table: bool,
}

impl Plan {
    pub fn new(source: &Source, options: &Options) -> Result<Self, ImportError> {
        let sample = source.sample();
        let records = &sample.records[..];
        if records.is_empty() {
            return Err(ImportError::new(
                "There is nothing to read: every cell is empty.",
            ));
        }
        let as_data = options.repair("Read it as data", |o| o.header = Some(false));
        if let [only] = records
            && options.header.is_none()
            && only.filled().all_unique()
            && only.filled().any(label::is_usual_heading)
        {
            let message = format!(
                "Line {} names columns, but no data follows it.",
                only.start.line
            );
            return Err(ImportError::new(message).offering([as_data]));
        }
        let headings = match options.header {
            Some(false) => 0,
            Some(true) => count_headings(records).max(1).min(records.len() - 1),
            None => count_headings(records),
        };
        let (above, records) = records.split_at(headings);
        let width = usual_width(records);
        let could_be_header = |record: &&Record| {
            record.fields.len() + 1 >= width && (record.filled().count() > 1 || width <= 2)
        };
        // Of a header, a row of groups above it and a row of units below it, the header says most.
        let header = above
            .iter()
            .filter(could_be_header)
            .rev()
            .max_by_key(|record| {
                let is_only_title = width == 1 && record.start.line + 1 < records[0].start.line;
                (!is_only_title, variety(&record.filled().collect_vec()))
            });
        let body = Body::new(records, header, width);

        let mut notices = Vec::new();
        let skipped = above.iter().map(|record| record.start.line);
        let header_line = header.map(|header| header.start.line);
        notices.extend(skipped_lines(
            &skipped
                .filter(|&line| Some(line) != header_line)
                .collect_vec(),
        ));

        match header {
            Some(header)
                if !body
                    .names
                    .iter()
                    .any(|name| label::names_time(name) || label::names_state(name)) =>
            {
                let names = listed(&header.filled().map(quoted).collect_vec());
                notices.push(Notice::offering(
                    format!("Line {} is read as a header: {names}.", header.start.line),
                    [as_data],
                ));
            }
            _ => notices
                .iter_mut()
                .for_each(|skipped| skipped.repairs.push(as_data.clone())),
        }

        let steps = body.step_columns();
        let leading = steps.as_ref().map(|steps| steps.start);
        let layout = match options.layout {
            Some(Layout::Column(column)) if column >= width => {
                let repair = options.repair("Choose the likeliest column", |o| o.layout = None);
                return Err(ImportError::new(format!(
                    "There is no column {}: the table has {width}.",
                    column.saturating_add(1)
                ))
                .offering([repair]));
            }
            Some(layout) => layout,
            None => body.likeliest_layout(leading, options)?,
        };
        let id_column = match (options.id_column, layout) {
            (IdColumn::Absent, _) => None,
            (IdColumn::At(column), _) => Some(column),
            (IdColumn::Likeliest, Layout::Column(states)) => body.grouping_column(states),
            (IdColumn::Likeliest, _) => leading
                .unwrap_or(usize::from(body.starts_with_ids()))
                .checked_sub(1),
        };
        if let (Layout::Column(column), 0, None) = (layout, headings, options.header) {
            notices.extend(body.possible_header_notice(column, options));
        }
        notices.extend(body.layout_notices(layout, id_column, source, options));

        let is_named = |end: &usize| body.names.get(*end).is_some_and(|name| !name.is_empty());
        let end_column = steps.clone().map(|steps| steps.end).filter(is_named);
        if let (Some(steps), Layout::Rows) = (steps, layout) {
            notices.extend(end_column.map(|end| {
                Notice::new(format!(
                    "The columns from {} on are left out.",
                    body.name(end)
                ))
            }));
            let names = &body.names[steps];
            let is_descending = numbered_names(names) == names.len()
                && names.is_sorted_by(|a, b| label::natural_order(a, b).is_gt());
            if is_descending && !options.reversed {
                let repair = options.repair("Read from right to left", |o| o.reversed = true);
                notices.push(Notice::offering(
                    "The columns count down, but are read from left to right.",
                    [repair],
                ));
            }
        }

        let lines = records[records.len() - 1].start.line - records[0].start.line;
        let is_double_spaced = records.len() > 2 && lines >= 2 * (records.len() - 1);
        Ok(Self {
            start: records[0].start,
            layout,
            id_column,
            end_column: end_column.unwrap_or(usize::MAX),
            width,
            empty_line_breaks: width == 1
                && !is_double_spaced
                && !options.skip_empty_lines
                && !source.is_notation,
            columns: body.columns(),
            notices,
        })
    }
}
