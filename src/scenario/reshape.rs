//! Changes to the table as a whole, which carry the start and the diagram's nodes along.

use std::rc::Rc;

use itertools::Itertools;
use markov_risk::chain::transform::Transform;
use markov_risk::chain::{Start, Table, decimal, order_of, significant};

use super::{Edit, Position, Scenario};

/// A new arrow gets this probability, or half of what its row can spare if that is less.
const NEW_PROBABILITY: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub enum Reshape {
    AddState,
    /// Adds a state by hand. `positions` are the old nodes' and then its own.
    DrawState {
        positions: Vec<Position>,
        arrow_from: Option<usize>,
    },
    RemoveState(usize),
    /// Writes a block of cells from a corner on, and adds the states that it needs.
    Paste {
        row: usize,
        column: usize,
        block: Vec<Vec<String>>,
    },
    Order(usize),
    /// Takes the table that a worker has made.
    Transformed(Transform, Rc<Table>),
}

impl Scenario {
    /// The edit that makes a change, or the reason that it cannot be made.
    pub fn reshaping(&self, change: &Reshape) -> Result<Edit, String> {
        let table = self.reshaped(change).map_err(|cause| cause.to_string())?;
        let mut positions = self.board.positions.clone();
        if !positions.is_empty() || matches!(change, Reshape::DrawState { .. }) {
            match change {
                Reshape::DrawState { positions: all, .. } => positions.clone_from(all),
                Reshape::AddState => positions.push(Position::clear_of(&positions)),
                Reshape::Transformed(Transform::EmbedBesideSticky, _) => {
                    positions.insert(0, Position::clear_of(&positions))
                }
                Reshape::RemoveState(state) if *state < positions.len() => {
                    positions.remove(*state);
                }
                _ => {}
            }
        }
        let new_state = |state| match change {
            Reshape::RemoveState(gone) => {
                (state != *gone).then(|| state - usize::from(state > *gone))
            }
            Reshape::Transformed(transform, _) => Some(transform.new_state(state)),
            _ => Some(state),
        };
        Ok(Edit::Redraw {
            start: self.start_in(&table, new_state),
            table: Rc::new(table),
            positions,
        })
    }

    /// A fixed start follows its states into a changed table, and is given up if one of them is gone.
    pub(super) fn start_in(
        &self,
        table: &Table,
        new_state: impl Fn(usize) -> Option<usize>,
    ) -> Start {
        let Start::Fixed(row) = self.start else {
            return self.start;
        };
        let row = self.table.row_in(table, row, new_state);
        row.map_or(Start::Stationary, Start::Fixed)
    }

    fn reshaped(&self, change: &Reshape) -> Result<Table, Box<dyn std::error::Error>> {
        let mut table = Table::clone(&self.table);
        match change {
            Reshape::AddState => table.add_state()?,
            Reshape::DrawState { arrow_from, .. } => {
                table.add_state()?;
                // The new state stays put until arrows are drawn from it.
                let (new, is_first_order) = (table.states() - 1, table.order() == Some(1));
                if is_first_order {
                    table.cells[new][..new].fill("0".into());
                }
                if let Some(row) = arrow_from.filter(|_| is_first_order) {
                    let text = self.new_probability(&table, row, new);
                    self.write_probability(&mut table, row, new, &text);
                }
            }
            Reshape::RemoveState(state) => table.remove_state(*state)?,
            Reshape::Paste { row, column, block } => paste(&mut table, *row, *column, block)?,
            Reshape::Order(order) => table.set_order(*order)?,
            Reshape::Transformed(_, changed) => table.clone_from(changed),
        }
        Ok(table)
    }

    /// The edit that draws an arrow, unless it is there already.
    pub fn drawing_arrow(&self, row: usize, column: usize) -> Option<Edit> {
        let values = self.table.row_values(row, self.n, &self.letters);
        let is_blank = self.table.number(row, column) == Some(0.0)
            || self.table.cell(row, column).trim().is_empty()
            || (self.table.is_rest(row, column) && values.value(column) == 0.0);
        is_blank
            .then(|| self.arrow_edit(row, column, &self.new_probability(&self.table, row, column)))
    }

    /// The edit that deletes an arrow, or the reason that it must stay.
    pub fn deleting_arrow(&self, row: usize, column: usize) -> Result<Edit, String> {
        let values = self.table.row_values(row, self.n, &self.letters);
        if column == row % self.table.states() && !values.has_other_than(column) {
            return Err(format!(
                "This is the only arrow from {}. Draw another before you delete it.",
                self.table.context_name(row)
            ));
        }
        Ok(self.arrow_edit(row, column, "0"))
    }

    /// A step of its own in undo, which typing in the same cell does not carry on.
    fn arrow_edit(&self, row: usize, column: usize, text: &str) -> Edit {
        let mut table = Table::clone(&self.table);
        self.write_probability(&mut table, row, column, text);
        Edit::Table(Rc::new(table))
    }

    pub(super) fn write_probability(
        &self,
        table: &mut Table,
        row: usize,
        column: usize,
        text: &str,
    ) {
        table.write(row, column, text);
        if !table.is_rest(row, column) {
            table.make_room(row, column, self.n, &self.letters);
        }
    }

    fn new_probability(&self, table: &Table, row: usize, column: usize) -> String {
        let spare = table.row_values(row, self.n, &self.letters).most(column);
        let probability = match spare > 0.0 {
            true => significant(NEW_PROBABILITY.min(spare / 2.0), 1),
            false => NEW_PROBABILITY,
        };
        decimal(probability)
    }
}

/// Whether pasted cells are only cells, and not a whole matrix with names, a title or brackets.
pub fn is_plain_block(block: &[Vec<String>]) -> bool {
    let Some(first_row) = block.first() else {
        return false;
    };
    let is_word = |cell: &String| cell.chars().all(char::is_alphabetic);
    let has_header = block.len() == first_row.len() + 1
        && first_row.len() > 1
        && first_row.iter().all(is_word)
        && !block[1..].iter().flatten().any(is_word);
    let mut rim = first_row
        .iter()
        .chain(block.iter().filter_map(|row| row.first()));
    block.iter().map(Vec::len).all_equal()
        && !has_header
        && first_row.first().is_some_and(|corner| !corner.is_empty())
        && rim.all(|cell| cell.is_empty() || Table::is_cell(cell))
}

fn paste(
    table: &mut Table,
    row: usize,
    column: usize,
    block: &[Vec<String>],
) -> Result<(), Box<dyn std::error::Error>> {
    let width = block.iter().map(Vec::len).max().unwrap_or(0);
    let (rows, columns) = (row + block.len(), column + width);
    if rows > table.cells.len() || columns > table.states() {
        let covers = (row, column) == (0, 0) && columns >= table.states();
        let (states, order) = match (order_of(rows, columns), table.order()) {
            (Ok(order), _) if covers => (columns, order),
            (_, Some(2..)) => {
                let cause = "The pasted block runs past the table, which at this order grows only \
                             when a whole table is pasted into its first cell.";
                return Err(cause.into());
            }
            _ => (rows.max(columns).max(table.states()), 1),
        };
        table.set_order(1)?;
        table.add_states(states - table.states())?;
        table.set_order(order)?;
    }
    for (cells, pasted) in table.cells[row..].iter_mut().zip(block) {
        cells.resize(cells.len().max(columns), String::new());
        cells[column..][..pasted.len()].clone_from_slice(pasted);
    }
    Ok(())
}
