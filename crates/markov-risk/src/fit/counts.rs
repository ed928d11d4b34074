//! The counts N_ij of (4), and the chain N_ij / N_i that makes the data likeliest.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Fitted, NeverLeft, highest_order};
use crate::Incremental;
use crate::estimator::TransitionCounts;
use crate::sequences::{BREAK, Sequences};

const PIECE_SYMBOLS: usize = 1 << 18;

/// How often each state followed each context.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub states: Vec<String>,
    pub order: usize,
    /// A row for each context in dictionary order, and a column for each state.
    pub rows: Vec<Vec<u64>>,
}

impl Counts {
    pub fn transitions(&self) -> u64 {
        self.rows.iter().flatten().sum()
    }

    /// The fitted chain in exact fractions. At order 0 the symbols are independent, which is the
    /// chain whose rows are all alike.
    pub fn fitted(&self, never_left: NeverLeft) -> Fitted {
        let copies = if self.order == 0 {
            self.states.len()
        } else {
            1
        };
        Fitted::new(
            self.states.clone(),
            &self.rows.concat().repeat(copies),
            never_left,
        )
    }
}

/// Counts the transitions of long data a piece at a time.
pub struct Counting {
    data: Rc<Sequences>,
    order: usize,
    counts: TransitionCounts,
    position: usize,
}

impl Counting {
    /// `None` above [`highest_order`].
    pub fn new(data: Rc<Sequences>, order: usize) -> Option<Self> {
        (order <= highest_order(data.states.len())).then(|| Self {
            counts: TransitionCounts::new(data.states.len(), order),
            data,
            order,
            position: 0,
        })
    }

    /// The counts, after whatever work is left.
    pub fn finish(mut self) -> Counts {
        self.run_to_end();
        let contexts = self.data.states.len().pow(self.order as u32);
        let row = |context| {
            self.counts
                .row(context)
                .iter()
                .map(|&count| count.into())
                .collect()
        };
        Counts {
            states: self.data.states.clone(),
            order: self.order,
            rows: (0..contexts).map(row).collect(),
        }
    }
}

impl Incremental for Counting {
    fn advance(&mut self) {
        let end = self.data.symbols.len().min(self.position + PIECE_SYMBOLS);
        for &symbol in &self.data.symbols[self.position..end] {
            match symbol {
                BREAK => self.counts.interrupt(),
                _ => self.counts.observe(symbol),
            }
        }
        self.position = end;
    }

    fn is_done(&self) -> bool {
        self.position == self.data.symbols.len()
    }
}
