//! What the first rows look like: their ids, their steps and their likeliest column.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use markov_risk::chain::MAX_STATES;

use super::Body;
use crate::import::Column;
use crate::import::sequence::columns::{Profile, numbered_names};
use crate::import::text::{Record, mostly, share, variety};
use crate::import::{ImportError, Layout, Options};
use crate::label;
use crate::wording::{listed, quoted};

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

impl<'a> Body<'a> {
    pub(super) fn new(
        records: &'a [Record<'a>],
        header: Option<&'a Record<'a>>,
        width: usize,
    ) -> Self {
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

    pub(super) fn name(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() => quoted(name),
            _ => column.saturating_add(1).to_string(),
        }
    }

    pub(super) fn columns(&self) -> Vec<Column> {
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

    pub(super) fn starts_with_ids(&self) -> bool {
        let first = &self.profiles[0];
        let cells = || {
            self.records
                .iter()
                .flat_map(|record| record.filled().skip(1))
        };
        let states: HashSet<_> = cells().collect();
        let states_repeat = states.len() < cells().count();
        let are_foreign = first.values.len() > 1
            && !first.repeats()
            && !first.values.iter().any(|id| states.contains(id));
        // In `1 2 2 / 2 1 1 / 3 1 2` the first column may be states as well.
        let outgrows_states =
            first.is_counter() && first.values.last().is_some_and(|id| !states.contains(id));
        label::names_id(self.names[0])
            || first
                .values
                .first()
                .is_some_and(|first| label::is_r_index(first))
            || (are_foreign && states_repeat)
            || outgrows_states
    }

    /// For a table with a sequence in each row, the columns that hold its steps.
    pub(super) fn step_columns(&self) -> Option<Range<usize>> {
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
        let values = profiles.iter().flat_map(|it| it.values.iter().unique());
        let in_several: HashSet<_> = values.duplicates().collect();
        let is_shared = |profile: &&Profile| {
            !profile.is_measured()
                && (profile.values.is_empty()
                    || share(&profile.values, |value| in_several.contains(value))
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
        let values = profiles[filled - steps..].iter().map(|it| &it.values[..]);
        let different = variety(&values.collect_vec().concat());
        (steps > 1 && different <= MAX_STATES).then_some(filled - steps..filled)
    }

    pub(super) fn likeliest_layout(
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
                listed(&(0..self.names.len()).map(|column| self.name(column)).collect_vec())
            ))
            .offering(self.other_columns(None, options))
        })
    }
}
