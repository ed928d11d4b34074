//! Says which reading of the rows was taken, and offers the others.

use itertools::Itertools;

use super::Body;
use crate::import::source::Source;
use crate::import::text::{mostly, share};
use crate::import::{IdColumn, Layout, Notice, Options, Repair, Separator};
use crate::label;
use crate::wording::quoted;

const MAX_COLUMN_REPAIRS: usize = 4;

impl Body<'_> {
    pub(super) fn other_columns(&self, chosen: Option<usize>, options: &Options) -> Vec<Repair> {
        let is_other = |&column: &usize| {
            Some(column) != chosen
                && self.profiles[column].could_be_states()
                && self.profiles[column].repeats()
                && !self.profiles[column].is_measured()
        };
        let repair = |column| {
            options.repair(&format!("Use column {}", self.name(column)), |o| {
                o.layout = Some(Layout::Column(column))
            })
        };
        (0..self.profiles.len())
            .filter(is_other)
            .take(MAX_COLUMN_REPAIRS)
            .map(repair)
            .collect()
    }

    pub(super) fn possible_header_notice(
        &self,
        column: usize,
        options: &Options,
    ) -> Option<Notice> {
        let (first, rest) = self.profiles.get(column)?.values.split_first()?;
        let repair = options.repair("Read it as a header", |o| o.header = Some(true));
        let message = format!(
            "The first value, {}, never comes again. It is read as a state.",
            quoted(first)
        );
        (!label::starts_as_number(first) && !rest.contains(first))
            .then(|| Notice::offering(message, [repair]))
    }

    pub(super) fn grouping_column(&self, states: usize) -> Option<usize> {
        (0..self.profiles.len()).find(|&column| {
            column != states
                && label::names_id(self.names[column])
                && self.profiles[column].repeats()
        })
    }

    /// Says which of the possible readings was taken, and offers the others.
    pub(super) fn layout_notices(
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
                if self.is_table {
                    repairs.extend(self.other_columns(None, options));
                }
                if id_column.is_none() {
                    repairs.push(with_ids("The first column holds ids", IdColumn::At(0)));
                }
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
