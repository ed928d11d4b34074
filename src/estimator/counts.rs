//! The transition counts N_ij of (4), at any order from 0 up.

/// Counts of each symbol after each context, kept up to date as symbols arrive.
#[derive(Clone, Debug, PartialEq)]
pub struct TransitionCounts {
    states: usize,
    order: usize,
    contexts: usize,
    counts: Vec<u32>,
    context: usize,
    /// The symbols that the context still lacks.
    lacking: usize,
    length: u64,
    transitions: u64,
}

impl TransitionCounts {
    pub fn new(states: usize, order: usize) -> Self {
        let contexts = states.pow(order as u32);
        Self {
            states,
            order,
            contexts,
            counts: vec![0; contexts * states],
            context: 0,
            lacking: order,
            length: 0,
            transitions: 0,
        }
    }

    #[inline]
    pub fn observe(&mut self, symbol: u8) {
        let cell = self.context * self.states + usize::from(symbol);
        if self.lacking == 0 {
            self.counts[cell] += 1;
            self.transitions += 1;
        } else {
            self.lacking -= 1;
        }
        // At order 1 the division would be most of the work.
        self.context = match self.order {
            1 => usize::from(symbol),
            _ => cell % self.contexts,
        };
        self.length += 1;
    }

    /// Marks a break in the data: the next m symbols only make a new context.
    pub fn interrupt(&mut self) {
        self.lacking = self.order;
    }

    /// N_ij for each j, where i is `context`.
    pub fn row(&self, context: usize) -> &[u32] {
        &self.counts[context * self.states..][..self.states]
    }

    /// The row that the last m symbols name.
    pub fn context(&self) -> usize {
        self.context
    }

    /// The number of symbols so far.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The transitions counted, or `None` while the context is incomplete.
    pub fn transitions(&self) -> Option<u64> {
        (self.lacking == 0).then_some(self.transitions)
    }
}
