//! Decides from the first rows where the sequences are.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::Column;
use super::columns::{Profile, count_headings, numbered_names, usual_width};
use crate::chain::MAX_STATES;
use crate::import::message::{listed, quoted, skipped_lines};
use crate::import::text::{Cursor, Record, Source, label, mostly, share};
use crate::import::{IdColumn, ImportError, Layout, Notice, Options, Repair, Separator};

/// A table may have a few rows of another length.
const SHARE_OF_EVEN_ROWS: f64 = 0.8;
/// Columns hold the same states if this much of each is found in the others.
const SHARE_OF_COMMON_VALUES: f64 = 0.3;
/// With fewer rows and no header, each row is a sequence whatever its states.
const MIN_TABLE_ROWS: usize = 5;
/// Equal lines of this many cells, above a shorter one, are one sequence that was wrapped.
const WRAPPED_CELLS: usize = 10;
const MIN_NUMBERED_STEPS: usize = 3;
const MAX_OFFERED_COLUMNS: usize = 200;
const MAX_COLUMN_REPAIRS: usize = 4;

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
                (!is_only_title, record.filled().unique().count())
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
                let names = listed(header.filled().map(quoted));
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

impl<'a> Body<'a> {
    fn new(records: &'a [Record<'a>], header: Option<&'a Record<'a>>, width: usize) -> Self {
        let is_table = (records.len() > 1 || header.is_some())
            && share(records, |record| record.fields.len() == width) >= SHARE_OF_EVEN_ROWS
            || header.is_some_and(|header| {
                header.fields.len() == width
                    && mostly(records, |record| record.fields.len() == width)
            });
        let columns = 0..if is_table || width == 1 { width } else { 1 };
        let name = |column: usize| {
            let header = header?;
            Some(header.label(column.checked_sub(width.saturating_sub(header.fields.len()))?))
        };
        Self {
            records,
            names: columns
                .clone()
                .map(|column| name(column).unwrap_or(""))
                .collect(),
            profiles: columns
                .map(|column| Profile::new(records, column))
                .collect(),
            is_table,
        }
    }

    fn name(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() => quoted(name),
            _ => column.saturating_add(1).to_string(),
        }
    }

    fn columns(&self) -> Vec<Column> {
        let columns = self.names.iter().zip(&self.profiles).enumerate();
        let columns = columns.map(|(at, (name, profile))| Column {
            name: if name.is_empty() {
                format!("column {}", at + 1)
            } else {
                name.to_string()
            },
            could_be_states: profile.could_be_states(),
        });
        columns
            .take(if self.is_table {
                MAX_OFFERED_COLUMNS
            } else {
                0
            })
            .collect()
    }

    fn starts_with_ids(&self) -> bool {
        let first = &self.profiles[0];
        let rest = || {
            self.records
                .iter()
                .flat_map(|record| record.filled().skip(1))
        };
        let states = rest().counts();
        let are_foreign = first.values.len() > 1
            && !first.repeats()
            && !first.values.iter().any(|id| states.contains_key(id));
        // In `1 2 2 / 2 1 1 / 3 1 2` the first column may be states as well.
        let outgrows_states = first.is_counter()
            && first
                .values
                .last()
                .is_some_and(|id| !states.contains_key(id));
        label::names_id(self.names[0])
            || first
                .values
                .first()
                .is_some_and(|first| label::is_r_index(first))
            || (are_foreign && states.len() < rest().count())
            || outgrows_states
    }

    /// For a table with a sequence in each row, the columns that hold its steps.
    fn step_columns(&self) -> Option<Range<usize>> {
        let filled = self
            .profiles
            .iter()
            .rposition(|profile| !profile.values.is_empty())?
            + 1;
        // Columns such as "remarks" may follow t1, t2, t3.
        let numbered_end =
            (1..=filled).rfind(|&end| numbered_names(&self.names[..end]) >= MIN_NUMBERED_STEPS);
        let filled = numbered_end.unwrap_or(filled);
        let (names, profiles) = (&self.names[..filled], &self.profiles[..filled]);
        let is_log = names
            .iter()
            .zip(profiles)
            .any(|(name, profile)| label::names_time(name) || profile.is_dates());
        if !self.is_table || is_log || names.iter().any(|name| label::names_state(name)) {
            return None;
        }
        let mut columns_with: HashMap<&str, usize> = HashMap::new();
        for value in profiles
            .iter()
            .flat_map(|profile| profile.values.iter().unique())
        {
            *columns_with.entry(value).or_default() += 1;
        }
        let is_shared = |profile: &&Profile| {
            !profile.is_measured()
                && (profile.values.is_empty()
                    || share(&profile.values, |value| columns_with[value] > 1)
                        >= SHARE_OF_COMMON_VALUES)
        };
        let ids = usize::from(self.starts_with_ids());
        let shared = profiles[ids..].iter().rev().take_while(is_shared).count();
        let is_headed = names.iter().any(|name| !name.is_empty());
        let is_pairs = ["to", "next"]
            .iter()
            .any(|word| names[filled - 1].to_lowercase().starts_with(word));
        let steps = match numbered_names(names) {
            numbered @ 2.. if shared > 1 || self.records.len() < MIN_TABLE_ROWS => {
                numbered.min(filled - ids)
            }
            _ if !is_headed && (self.records.len() < MIN_TABLE_ROWS || 2 * shared > filled) => {
                filled - ids
            }
            _ if !is_headed
                || is_pairs
                || ids == 1 && !names[0].is_empty()
                || shared >= self.records.len() =>
            {
                shared
            }
            _ => 0,
        };
        let different = profiles[filled - steps..]
            .iter()
            .flat_map(|profile| &profile.values)
            .unique()
            .count();
        (steps > 1 && different <= MAX_STATES).then_some(filled - steps..filled)
    }

    fn likeliest_layout(
        &self,
        leading: Option<usize>,
        options: &Options,
    ) -> Result<Layout, ImportError> {
        let widths = self
            .records
            .iter()
            .map(|record| record.filled().count())
            .collect_vec();
        let (last, full) = widths.split_last().expect("there is a record");
        let is_wrapped = full.len() > 1
            && full
                .iter()
                .all(|&width| width == full[0] && width >= WRAPPED_CELLS && width > *last);
        let is_printed_vector =
            label::is_r_index(self.records[0].label(0)) && !self.records[0].label(0).contains(',');
        let is_unnamed = self.names.iter().all(|name| name.is_empty());
        if is_printed_vector || (is_wrapped && is_unnamed && !self.starts_with_ids()) {
            return Ok(Layout::Joined);
        }
        if self.profiles.len() == 1 && mostly(&widths, |&width| width == 1) {
            return Ok(Layout::Column(0));
        }
        if !self.is_table || leading.is_some() {
            return Ok(Layout::Rows);
        }
        let likelihoods = self
            .profiles
            .iter()
            .zip(&self.names)
            .map(|(profile, name)| profile.likelihood(name));
        let best = likelihoods
            .enumerate()
            .filter(|(_, likelihood)| likelihood.is_some())
            .max_by(|a, b| a.1.cmp(&b.1));
        best.map(|(column, _)| Layout::Column(column)).ok_or_else(|| {
            ImportError::new(format!(
                "No column looks like states, which are from 2 to {MAX_STATES} labels or whole numbers that repeat. The columns are {}.",
                listed((0..self.names.len()).map(|column| self.name(column)))
            ))
            .offering(self.other_columns(None, options))
        })
    }

    fn other_columns(&self, chosen: Option<usize>, options: &Options) -> Vec<Repair> {
        let is_other = |&column: &usize| {
            Some(column) != chosen
                && self.profiles[column].could_be_states()
                && self.profiles[column].repeats()
                && !self.profiles[column].is_measured()
        };
        let repair = |column| {
            options.repair(format!("Use column {}", self.name(column)), |o| {
                o.layout = Some(Layout::Column(column))
            })
        };
        (0..self.profiles.len())
            .filter(is_other)
            .take(MAX_COLUMN_REPAIRS)
            .map(repair)
            .collect()
    }

    fn possible_header_notice(&self, column: usize, options: &Options) -> Option<Notice> {
        let (first, rest) = self.profiles.get(column)?.values.split_first()?;
        let repair = options.repair("Read it as a header", |o| o.header = Some(true));
        let message = format!(
            "The first value, {}, never comes again. It is read as a state.",
            quoted(first)
        );
        (!label::starts_as_number(first) && !rest.contains(first))
            .then(|| Notice::offering(message, [repair]))
    }

    fn grouping_column(&self, states: usize) -> Option<usize> {
        (0..self.profiles.len()).find(|&column| {
            column != states
                && label::names_id(self.names[column])
                && self.profiles[column].repeats()
        })
    }

    /// Says which of the possible readings was taken, and offers the others.
    fn layout_notices(
        &self,
        layout: Layout,
        id_column: Option<usize>,
        source: &Source,
        options: &Options,
    ) -> Vec<Notice> {
        let to_layout = |label: &str, layout| options.repair(label, |o| o.layout = Some(layout));
        let as_rows = to_layout("Read each line as a sequence", Layout::Rows);
        let with_ids = |label: &str, id_column| options.repair(label, |o| o.id_column = id_column);
        let mut notices = Vec::new();
        match layout {
            Layout::Column(column) if self.profiles.len() > 1 => {
                let mut repairs = self.other_columns(Some(column), options);
                let dates = self.profiles.iter().find(|profile| profile.is_dates());
                repairs.extend(dates.is_none().then_some(as_rows));
                notices.push(Notice::offering(
                    format!("The states are read from column {}.", self.name(column)),
                    repairs,
                ));
                notices.extend(
                    dates
                        .filter(|_| id_column.is_none())
                        .and_then(|dates| order_notice(&dates.values, options)),
                );
            }
            Layout::Column(_)
                if mostly(&self.profiles[0].values, |value| value.contains(' '))
                    && source.dialect.separator == Separator::LineEnd =>
            {
                let repair = options.repair("Split the lines at spaces", |o| {
                    o.separator = Some(Separator::Spaces)
                });
                notices.push(Notice::offering(
                    "Each line is read as one state.",
                    [repair],
                ));
            }
            Layout::Rows if self.records.len() > 1 => {
                let mut repairs = vec![to_layout("Join the lines", Layout::Joined)];
                repairs.extend(
                    self.is_table
                        .then(|| self.other_columns(None, options))
                        .into_iter()
                        .flatten(),
                );
                repairs.extend(
                    id_column
                        .is_none()
                        .then(|| with_ids("The first column holds ids", IdColumn::At(0))),
                );
                if source.dialect.separator == Separator::Spaces {
                    repairs.push(options.repair("Read each line as one state", |o| {
                        o.separator = Some(Separator::LineEnd)
                    }));
                }
                notices.push(Notice::offering(
                    "Each line is read as a sequence of its own.",
                    repairs,
                ));
            }
            Layout::Joined if self.records.len() > 1 => {
                notices.push(Notice::offering(
                    "The lines are read as one sequence.",
                    [as_rows],
                ));
            }
            _ => {}
        }
        notices.extend(id_column.map(|column| {
            let message = match layout {
                Layout::Column(_) => format!(
                    "Rows with the same value in column {} form one sequence.",
                    self.name(column)
                ),
                _ => format!(
                    "The states start after column {}, which is read as ids.",
                    self.name(column)
                ),
            };
            Notice::offering(message, [with_ids("There are no ids", IdColumn::Absent)])
        }));
        notices
    }
}

/// Dates that start with the year sort as text, so their order can be checked.
fn order_notice(dates: &[&str], options: &Options) -> Option<Notice> {
    let is_sortable =
        |date: &&&str| date.len() >= 10 && date.bytes().take(4).all(|byte| byte.is_ascii_digit());
    let steps = dates
        .iter()
        .filter(is_sortable)
        .tuple_windows()
        .filter(|(earlier, later)| earlier != later);
    let backwards = share(steps, |(earlier, later)| earlier > later);
    if options.reversed || backwards == 0.0 {
        None
    } else if backwards > 0.5 {
        let repair = options.repair("Read from the bottom up", |o| o.reversed = true);
        Some(Notice::offering(
            "The dates run backwards, but the rows are read from the top down.",
            [repair],
        ))
    } else {
        Some(Notice::new(
            "The dates are not all in order. The rows are read as they stand.",
        ))
    }
}
