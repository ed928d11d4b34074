//! What messages call a table's rows and columns: the names that stand beside them in the grid.

use itertools::Itertools;

use super::Table;

/// A longer name is cut short in a message.
const MAX_NAME_CHARS: usize = 24;

#[derive(Clone, Debug)]
pub struct Headings {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
}

impl Headings {
    /// A name stands in quotes, so that state “3” is not taken for the third. Names that do not
    /// tell the states apart give way to numbers.
    pub fn of(table: &Table) -> Self {
        let are_distinct = table.name_faults().is_empty();
        let headings = |names: Vec<String>| {
            let numbers = (1..=names.len()).map(|number| number.to_string());
            match are_distinct && numbers.clone().ne(names.iter().cloned()) {
                true => names.iter().map(|name| quoted(name)).collect(),
                false => numbers.collect(),
            }
        };
        let rows = (0..table.cells.len()).map(|row| table.context_name(row));
        Self {
            rows: headings(rows.collect()),
            columns: headings(table.names.clone()),
        }
    }
}

fn quoted(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("“{}…”", &name[..end]),
        None => format!("“{name}”"),
    }
}

/// A state whose name does not tell it from the others. The chain is none the worse for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameFault {
    pub state: usize,
    /// A whole sentence.
    pub message: String,
}

impl Table {
    /// The states that have no name, or the name of an earlier state.
    pub fn name_faults(&self) -> Vec<NameFault> {
        let names = self.names.iter().map(|name| name.trim()).collect_vec();
        let fault = |(state, name): (usize, &&str)| {
            let message = if name.is_empty() {
                format!("State {} has no name.", state + 1)
            } else {
                let first = names[..state].iter().position(|earlier| earlier == name)?;
                let (first, second) = (first + 1, state + 1);
                format!(
                    "States {first} and {second} are both named {}.",
                    quoted(name)
                )
            };
            Some(NameFault { state, message })
        };
        names.iter().enumerate().filter_map(fault).collect()
    }
}
