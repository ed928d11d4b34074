//! Every change that can be made to a scenario.

use std::rc::Rc;

use super::{Position, RateFormulas, Scenario, View, key, keys};
use crate::chain::Table;
use crate::estimator::EstimatorKind;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Gives a key of the link a value, which is read and checked as in a link.
    Set {
        key: String,
        value: String,
    },
    /// Two keys and their values, as one step of a drag in two directions.
    SetBoth([(String, String); 2]),
    Cell {
        row: usize,
        column: usize,
        text: String,
    },
    /// Like `Cell`, but another cell of the row gives way, so that the row still sums to 1.
    Chance {
        row: usize,
        column: usize,
        text: String,
    },
    Rename {
        state: usize,
        name: String,
    },
    /// A changed table for the same chain: a state added, a repair, a transform.
    Table(Rc<Table>),
    /// A changed table with its nodes' positions, which are dropped unless each row has one.
    Redraw {
        table: Rc<Table>,
        positions: Vec<Position>,
    },
    /// Another chain, shown in Explore.
    Open(Rc<Table>),
    /// The text of a deck, shown in Lecture from its first slide.
    OpenDeck(Rc<str>),
    CloseDeck,
    ToggleEstimator(EstimatorKind),
    /// Both rates of the floors' prior, as one step.
    Rates(RateFormulas),
    /// A whole scenario, from a link or a file.
    Load(Rc<Scenario>),
    DismissFaults,
}

impl Edit {
    pub fn set(key: impl ToString, value: impl ToString) -> Self {
        Self::Set {
            key: key.to_string(),
            value: value.to_string(),
        }
    }

    /// Whether Back should return to the scenario before this edit.
    pub fn is_navigation(&self) -> bool {
        match self {
            Self::Set { key, .. } => [key::VIEW, key::CHAIN].contains(&key.as_str()),
            Self::Open(_) | Self::OpenDeck(_) | Self::CloseDeck | Self::Load(_) => true,
            _ => false,
        }
    }

    /// Whether this edit carries on the drag or the typing that made `earlier`.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Set { key, .. }, Self::Set { key: earlier, .. }) => {
                key == earlier && !self.is_navigation()
            }
            (
                Self::Cell { row, column, .. },
                Self::Cell {
                    row: r, column: c, ..
                },
            )
            | (
                Self::Chance { row, column, .. },
                Self::Chance {
                    row: r, column: c, ..
                },
            ) => (row, column) == (r, c),
            (Self::SetBoth(_), Self::SetBoth(_)) => true,
            (Self::Rename { state, .. }, Self::Rename { state: earlier, .. }) => state == earlier,
            _ => false,
        }
    }
}

impl Scenario {
    /// The scenario after an edit, or the reason that the edit is refused.
    pub fn edited(&self, edit: &Edit) -> Result<Self, String> {
        let mut next = Self {
            faults: Vec::new(),
            ..self.clone()
        };
        match edit {
            Edit::Set { key, value } => keys::set(&mut next, key, value)?,
            Edit::SetBoth(pairs) => {
                for (key, value) in pairs {
                    keys::set(&mut next, key, value)?;
                }
            }
            Edit::Cell { row, column, text } | Edit::Chance { row, column, text } => {
                let mut table = Table::clone(&self.table);
                let cells = table
                    .cells
                    .get_mut(*row)
                    .ok_or("That row is not in the table.")?;
                // A link may leave a row short.
                cells.resize(cells.len().max(column + 1), String::new());
                cells[*column].clone_from(text);
                if matches!(edit, Edit::Chance { .. }) && !table.is_rest(*row, *column) {
                    table.make_room(*row, *column, self.n, &self.letters);
                }
                next.set_table(table);
            }
            Edit::Rename { state, name } => {
                let mut table = Table::clone(&self.table);
                table
                    .names
                    .get_mut(*state)
                    .ok_or("That state is not in the table.")?
                    .clone_from(name);
                next.table = Rc::new(table);
            }
            Edit::Table(table) => next.set_table(Table::clone(table)),
            Edit::Redraw { table, positions } => {
                if *table != self.table {
                    next.set_table(Table::clone(table));
                }
                let fit = positions.len() == table.cells.len();
                next.board.positions = if fit { positions.clone() } else { Vec::new() };
            }
            Edit::Open(table) => {
                next.set_table(Table::clone(table));
                next.start = Default::default();
                next.board = Default::default();
                next.view = View::Explore;
            }
            Edit::CloseDeck => (next.presentation.deck, next.presentation.slide) = (None, 0),
            Edit::OpenDeck(text) => next.open_deck(text.clone())?,
            Edit::ToggleEstimator(toggled) => {
                let chosen =
                    |kind: &EstimatorKind| self.estimators.contains(kind) != (kind == toggled);
                next.estimators = EstimatorKind::ALL.into_iter().filter(chosen).collect();
            }
            Edit::Rates(rates) => next.gap.rates = rates.clone(),
            Edit::Load(scenario) => next = Self::clone(scenario),
            Edit::DismissFaults => {}
        }
        Ok(next)
    }
}
