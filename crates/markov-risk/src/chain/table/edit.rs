//! Changes of shape that keep a valid table valid. A refused change leaves the table as it was.

use super::{Table, context_of, symbols};
use crate::chain::formula::{REST, STATES, is_rest, parse, write};
use crate::chain::{ShapeError, order_of};

/// A row of numbers that sums to 1 may fall this far short of it in floating point.
const SUM_NOISE: f64 = 1e-14;

impl Table {
    /// Adds a last state, which nothing enters yet and which leads to all states alike.
    pub fn add_state(&mut self) -> Result<(), ShapeError> {
        self.add_states(1)
    }

    pub fn add_states(&mut self, count: usize) -> Result<(), ShapeError> {
        let old = (0..self.states()).map(Some);
        let kept: Vec<_> = old.chain(std::iter::repeat_n(None, count)).collect();
        self.cells = self.cells_for(&kept)?;
        let numbers = (self.states() + 1..).map(|number| number.to_string());
        let free = numbers.filter(|name| !self.names.contains(name));
        let names: Vec<_> = free.take(count).collect();
        self.names.extend(names);
        Ok(())
    }

    /// Removes a state. Its probabilities go to each row's `*`, or else to staying put.
    pub fn remove_state(&mut self, state: usize) -> Result<(), ShapeError> {
        let kept: Vec<_> = (0..self.states())
            .filter(|&other| other != state)
            .map(Some)
            .collect();
        let cells = self.cells_for(&kept)?;
        if state >= self.states() {
            return Ok(());
        }
        self.cells = cells;
        self.names.remove(state);
        for (context, row) in self.cells.iter_mut().enumerate() {
            restore_sum(row, context % kept.len());
        }
        Ok(())
    }

    /// A higher order describes the same process. A lower one keeps, for each context, the row in
    /// which its oldest symbol had lasted all along.
    pub fn set_order(&mut self, order: usize) -> Result<(), ShapeError> {
        let (states, old_order) = (self.states(), self.checked_order()?);
        let rows = context_count(states, order)?;
        let old_row = |context| {
            let oldest = context / (rows / states);
            let longer =
                (order..old_order).fold(context, |row, age| row + oldest * states.pow(age as u32));
            longer % self.cells.len()
        };
        self.cells = (0..rows)
            .map(|context| self.cells[old_row(context)].clone())
            .collect();
        Ok(())
    }

    /// The row of `changed` that stands for `row` of this table, if `new_state` says what has
    /// become of each state. A longer context repeats its oldest symbol, and a shorter one drops it.
    pub fn row_in(
        &self,
        changed: &Self,
        row: usize,
        new_state: impl Fn(usize) -> Option<usize>,
    ) -> Option<usize> {
        let (Some(old_order), Some(order)) = (self.order(), changed.order()) else {
            return (row < changed.cells.len()).then_some(row);
        };
        let old: Vec<_> = symbols(row, self.states(), old_order).collect();
        let new = (1..=order).rev().map(|age| {
            new_state(old[old_order.saturating_sub(age)]).filter(|&state| state < changed.states())
        });
        let new: Vec<_> = new.collect::<Option<_>>()?;
        Some(context_of(new.into_iter(), changed.states()))
    }

    /// The cells for a list of old states, in which `None` is a new one. The letter k turns into
    /// its old value, so that no probability moves.
    fn cells_for(&self, kept: &[Option<usize>]) -> Result<Vec<Vec<String>>, ShapeError> {
        let (states, order) = (self.states(), self.checked_order()?);
        let row = |context| {
            let old_row = symbols(context, kept.len(), order)
                .try_fold(0, |row, symbol| Some(row * states + kept[symbol]?));
            let cell = |column: &Option<usize>| match old_row {
                None => REST.into(),
                Some(row) => column
                    .and_then(|column| self.cells[row].get(column))
                    .map_or_else(
                        || "0".into(),
                        |cell| write::substitute(cell, STATES, states),
                    ),
            };
            kept.iter().map(cell).collect()
        };
        Ok((0..context_count(kept.len(), order)?).map(row).collect())
    }
}

/// kᵐ, if that is within the limits.
fn context_count(states: usize, order: usize) -> Result<usize, ShapeError> {
    let rows = states.saturating_pow(order.try_into().unwrap_or(u32::MAX));
    order_of(rows, states).map(|_| rows)
}

/// Makes the cell `stay` the rest of a row that has lost a cell, if it needs one.
fn restore_sum(row: &mut [String], stay: usize) {
    if row.iter().any(|cell| is_rest(cell)) {
        return;
    }
    let number = |cell: &String| {
        let formula = parse(cell).ok().filter(|formula| !formula.has_letters())?;
        Some(formula.estimate(&|_| f64::NAN)?.value)
    };
    let sum: Option<f64> = row.iter().map(number).sum();
    if sum.is_none_or(|sum| sum < 1.0 - SUM_NOISE) {
        row[stay] = REST.into();
    }
}
