//! The transition counts N_ij of (4), at any order from 0 up.

/// Counts of each symbol after each context, kept up to date as symbols arrive.
#[derive(Clone, Debug)]
pub struct TransitionCounts {
    states: usize,
    order: usize,
    counts: Box<[u32]>,
    /// N_i
    visits: Box<[u32]>,
    context: usize,
    /// The symbols that the context still lacks.
    lacking: usize,
    length: u64,
    transitions: u32,
}

impl TransitionCounts {
    pub fn new(states: usize, order: usize) -> Self {
        let contexts = states.pow(order as u32);
        Self {
            states,
            order,
            counts: vec![0; contexts * states].into(),
            visits: vec![0; contexts].into(),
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
            self.visits[self.context] += 1;
            self.transitions += 1;
        } else {
            self.lacking -= 1;
        }
        // At order 1 the division would be most of the work.
        self.context = match self.order {
            1 => usize::from(symbol),
            _ => cell % self.visits.len(),
        };
        self.length += 1;
    }

    /// Marks a break in the data: the next m symbols only make a new context.
    pub fn interrupt(&mut self) {
        self.lacking = self.order;
    }

    /// N_ij for each j, where i is `context`.
    #[inline]
    pub fn row(&self, context: usize) -> &[u32] {
        &self.counts[context * self.states..][..self.states]
    }

    /// N_i, where i is the present context.
    pub(super) fn visits(&self) -> u32 {
        self.visits[self.context]
    }

    /// The row that the last m symbols name.
    pub(super) fn context(&self) -> usize {
        self.context
    }

    /// The number of symbols so far.
    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// The transitions counted, or `None` while the context is incomplete.
    pub(super) fn transitions(&self) -> Option<u32> {
        (self.lacking == 0).then_some(self.transitions)
    }
}
