//! Brings a matrix's rows and columns into one order, by their names.

use itertools::Itertools;
use markov_risk::chain::order_of;

use super::cell::Cell;
use super::frame::Frame;
use super::rows::TextRow;
use crate::import::Notice;
use crate::import::text::share;
use crate::label;
use crate::wording::{listed, quoted};

/// Where each of `wanted` is among `names`, spelled exactly so if possible.
fn positions(wanted: &[String], names: &[String], key: fn(&str) -> String) -> Vec<Option<usize>> {
    let keys = names.iter().map(|name| key(name)).collect_vec();
    let position = |name: &String| {
        let exact = names.iter().position(|other| other == name);
        exact.or_else(|| {
            let key = key(name);
            keys.iter().position(|other| *other == key)
        })
    };
    wanted.iter().map(position).collect()
}

/// Equal for `ab`, `a b`, `a,b` and `(a, b)`.
fn context_key(context: &str) -> String {
    let is_kept = |symbol: &char| !symbol.is_whitespace() && !",;_-|>→()'\"".contains(*symbol);
    context.to_lowercase().chars().filter(is_kept).collect()
}

/// The row that holds each context, if the labels name them all.
fn context_rows(names: &[String], labels: &[String]) -> Option<Vec<usize>> {
    let order = order_of(labels.len(), names.len())
        .ok()
        .filter(|&order| order > 1)?;
    let contexts = label::contexts(names, order);
    if contexts
        .iter()
        .map(|name| context_key(name))
        .eq(labels.iter().map(|name| context_key(name)))
    {
        return Some((0..labels.len()).collect());
    }
    let rows: Vec<_> = positions(&contexts, labels, context_key)
        .into_iter()
        .collect::<Option<_>>()?;
    rows.iter().all_unique().then_some(rows)
}

impl Frame {
    /// Whether rows and columns name the same states, as only a matrix's do.
    pub fn names_agree(&self) -> bool {
        let (Some(names), Some(labels)) = (&self.names, &self.labels) else {
            return false;
        };
        let found = || positions(labels, names, label::folded);
        labels.len() <= 2 * names.len()
            && labels.len() > 1
            && share(found(), |position| position.is_some()) >= 0.5
            || context_rows(names, labels).is_some()
    }

    /// Puts the columns in the rows' order, and gives zeros to a state that has no row or column.
    /// Every row must be as long as the header.
    pub fn align(&mut self, notices: &mut Vec<Notice>) {
        let (Some(names), Some(labels)) = (self.names.clone(), self.labels.clone()) else {
            self.names = self.names.take().or_else(|| {
                self.labels
                    .clone()
                    .filter(|labels| labels.len() == self.rows[0].width())
            });
            return;
        };
        if names == labels {
            return;
        }
        let columns = positions(&labels, &names, label::folded);
        let shared = columns.iter().flatten().copied().collect_vec();
        if let Some(rows) = context_rows(&names, &labels) {
            if !rows.is_sorted() {
                notices.push(Notice::new(
                    "The rows are put in dictionary order, oldest state first.",
                ));
            }
            self.rows = rows.into_iter().map(|row| self.rows[row].clone()).collect();
        } else if shared.iter().all_unique() && self.is_partial(shared.len(), &names, &labels) {
            self.fill(&names, &labels, &columns, notices);
        } else if labels.len() == names.len() {
            notices.push(Notice::new(format!(
                "The rows ({}) and the columns ({}) have different names. They are taken to be \
                 the same states in the same order.",
                listed(&labels),
                listed(&names)
            )));
            self.names = Some(labels);
        } else {
            notices.push(Notice::new(
                "The rows are taken as contexts in dictionary order, oldest state first.",
            ));
        }
    }

    /// A table of counts leaves out the states that were never left or never entered.
    fn is_partial(&self, shared: usize, names: &[String], labels: &[String]) -> bool {
        let is_counts = self.cells().all(Cell::is_whole);
        shared == labels.len() && (is_counts || shared + 1 >= names.len())
            || is_counts && shared == names.len()
    }

    fn fill(
        &mut self,
        names: &[String],
        labels: &[String],
        columns: &[Option<usize>],
        notices: &mut Vec<Notice>,
    ) {
        let rowless = (0..names.len())
            .filter(|&column| !columns.contains(&Some(column)))
            .collect_vec();
        let lacking = rowless.iter().map(|&column| &names[column]);
        let columnless = labels
            .iter()
            .zip(columns)
            .filter(|(_, column)| column.is_none());
        let lacking = lacking.chain(columnless.map(|(name, _)| name));
        let lacking = listed(&lacking.map(|name| quoted(name)).collect_vec());
        if !lacking.is_empty() {
            notices.push(Notice::new(format!(
                "A row or a column is missing for {lacking}, and is filled with zeros."
            )));
        }
        if !columns.iter().flatten().is_sorted() {
            notices.push(Notice::new("The columns are put in the order of the rows."));
        }
        let columns = columns
            .iter()
            .copied()
            .chain(rowless.iter().copied().map(Some))
            .collect_vec();
        for row in &mut self.rows {
            let cell = |column: &Option<usize>| {
                column.map_or_else(|| Cell::new("0"), |at| row.cells[at].clone())
            };
            row.cells = columns.iter().map(cell).collect();
        }
        let zeros = TextRow {
            line: self.rows[0].line,
            cells: vec![Cell::new("0"); columns.len()],
        };
        self.rows.resize(columns.len(), zeros);
        self.names = Some(
            labels
                .iter()
                .chain(rowless.iter().map(|&column| &names[column]))
                .cloned()
                .collect(),
        );
    }
}
