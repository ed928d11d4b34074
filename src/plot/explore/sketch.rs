//! A table as its pictures show it, whether or not it is a chain at the moment.

use std::ops::Range;
use std::rc::Rc;

use markov_risk::chain::{Chain, Place, Table};

use crate::plot::number::{nearly_one, rounded, short};
use crate::plot::{DataTable, Datum, Kind};

/// Something in a picture that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// A row of the table.
    Node(usize),
    /// A row and a column: an arrow, or a tile of the heat map.
    Cell(usize, usize),
}

impl Item {
    pub fn row(self) -> usize {
        let (Self::Node(row) | Self::Cell(row, _)) = self;
        row
    }

    pub fn is_in(self, table: &Table) -> bool {
        self.row() < table.cells.len() && self.cell().is_none_or(|cell| cell.1 < table.states())
    }

    pub fn cell(self) -> Option<(usize, usize)> {
        match self {
            Self::Node(_) => None,
            Self::Cell(row, column) => Some((row, column)),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Sketch {
    pub table: Rc<Table>,
    chain: Option<Chain>,
    wrong: Vec<Place>,
}

impl Sketch {
    /// A chain of another shape than the table's is ignored.
    pub fn new(table: Rc<Table>, chain: Option<&Chain>, wrong: Vec<Place>) -> Self {
        let shape = (table.cells.len(), table.states());
        let chain = chain.filter(|chain| (chain.contexts(), chain.states()) == shape);
        Self {
            table,
            chain: chain.cloned(),
            wrong,
        }
    }

    pub fn rows(&self) -> usize {
        self.table.cells.len()
    }

    pub fn columns(&self) -> usize {
        self.table.states()
    }

    /// Known only while the table is a chain.
    pub fn probability(&self, row: usize, column: usize) -> Option<f64> {
        Some(self.chain.as_ref()?.row(row)[column])
    }

    /// How strongly to draw a cell: its probability, or failing that its text if it is a decimal.
    pub(super) fn weight(&self, row: usize, column: usize) -> Option<f64> {
        let typed = || self.table.cell(row, column).trim().parse().ok();
        self.probability(row, column)
            .or_else(typed)
            .filter(|weight| (0.0..=1.0).contains(weight))
    }

    pub fn is_wrong(&self, row: usize, column: usize) -> bool {
        self.wrong.contains(&Place::Cell(row, column)) || self.wrong.contains(&Place::Row(row))
    }

    pub(super) fn wrong_places(&self) -> &[Place] {
        &self.wrong
    }

    /// A wrong cell outside a window of rows and columns: the next after those within it.
    pub fn wrong_cell_outside(
        &self,
        rows: &Range<usize>,
        columns: &Range<usize>,
    ) -> Option<(usize, usize)> {
        let cells = self.wrong.iter().filter_map(|place| match *place {
            Place::Cell(row, column) => Some((row, column)),
            Place::Row(row) => Some((row, columns.start)),
            Place::Table => None,
        });
        let cells = cells.filter(|&(row, column)| Item::Cell(row, column).is_in(&self.table));
        let is_shown =
            |(row, column): &(usize, usize)| rows.contains(row) && columns.contains(column);
        let onward = cells.clone().skip_while(|cell| !is_shown(cell));
        onward.chain(cells).find(|cell| !is_shown(cell))
    }

    /// The row that a cell leads to.
    pub fn target(&self, row: usize, column: usize) -> usize {
        (row * self.columns() + column) % self.rows()
    }

    /// The columns of a row that are not known to be 0.
    pub fn arrows_from(&self, row: usize) -> impl Iterator<Item = usize> {
        (0..self.columns()).filter(move |&column| self.weight(row, column) != Some(0.0))
    }

    /// A cell in few signs: its probability, or its text while it has none.
    pub(super) fn brief(&self, row: usize, column: usize) -> String {
        match self.probability(row, column) {
            Some(probability) => nearly_one(probability).unwrap_or_else(|| short(probability)),
            None => self.table.cell(row, column).trim().into(),
        }
    }

    /// `sun` or `sun → rain`
    pub fn name(&self, item: Item) -> String {
        let from = self.table.context_name(item.row());
        match item {
            Item::Node(_) => from,
            Item::Cell(_, column) => format!("{from} → {}", self.table.names[column]),
        }
    }

    /// A cell's text, and its probability unless that is what the text says.
    pub fn formula_and_value(&self, row: usize, column: usize) -> String {
        let text = self.table.cell(row, column).trim();
        match self.probability(row, column) {
            Some(probability) if text.parse() != Ok(probability) => {
                format!("{text} = {}", rounded(probability, 6))
            }
            _ => text.into(),
        }
    }

    pub fn describe(&self, item: Item) -> String {
        match item {
            Item::Node(_) => self.name(item),
            Item::Cell(row, column) => format!(
                "{}: {}",
                self.name(item),
                self.formula_and_value(row, column)
            ),
        }
    }

    pub(super) fn summary(&self) -> String {
        let arrows = (0..self.rows()).map(|row| self.arrows_from(row).count());
        let (rows, arrows) = (self.rows(), arrows.sum::<usize>());
        format!("{rows} nodes and {arrows} possible transitions.")
    }

    pub(super) fn data(&self) -> DataTable {
        let name = |row| Datum::Text(self.table.context_name(row));
        let mut rows = Vec::new();
        for row in 0..self.rows() {
            for column in self.arrows_from(row) {
                let probability = self.probability(row, column).into();
                rows.push(vec![name(row), name(self.target(row, column)), probability]);
            }
        }
        DataTable::new(&["from", "to", "probability"], rows).all_of_kind(Kind::Exact.label())
    }
}
