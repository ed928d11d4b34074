//! The transition counts N_ij of (4), at any order from 0 up.

/// Counts of each symbol after each context, kept up to date as symbols arrive.
#[derive(Clone, Debug, PartialEq)]
pub struct TransitionCounts {
    states: usize,
    order: usize,
    contexts: usize,
    counts: Vec<u32>,
    context: usize,
    length: u64,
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
            length: 0,
        }
    }

    #[inline]
    pub fn observe(&mut self, symbol: u8) {
        let cell = self.context * self.states + usize::from(symbol);
        self.counts[cell] += u32::from(self.transitions().is_some());
        // At order 1 the division would be most of the work.
        self.context = match self.order {
            1 => usize::from(symbol),
            _ => cell % self.contexts,
        };
        self.length += 1;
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

    /// n − m, or `None` while the first context is incomplete.
    pub fn transitions(&self) -> Option<u64> {
        self.length.checked_sub(self.order as u64)
    }
}
