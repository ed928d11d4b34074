//! The Cesàro mean of add-one, (6) and (25), in one backward pass of cost O(n + k).

use super::Evidence;

/// A path is searched this many contexts at a time, with no branch for each to mispredict.
const BLOCK: usize = 64;

/// Each suffix's guess sums to 1, so the grand total is the number of suffixes.
pub(super) fn guess(evidence: &impl Evidence) -> Vec<f64> {
    let sums = evidence.suffix_sums();
    let suffixes: f64 = sums.iter().sum();
    sums.iter().map(|sum| sum / suffixes).collect()
}

/// A path read from its end backwards, stretch by stretch.
///
/// Write N(s) and N_j(s) for the counts after the last context in the suffix s. Add-one's guess
/// there is (N_j(s) + 1) / (N(s) + k), which changes only at visits to that context.
#[derive(Clone, Debug)]
pub struct Lookback {
    first_context: usize,
    last_context: usize,
    order: usize,
    transitions: u32,
    age: u32,
    visits: u32,
    counts: Box<[u32]>,
    /// Σ_s N_j(s) / (N(s) + k)
    seen_sums: Box<[f64]>,
    /// Σ_s 1 / (N(s) + k)
    unseen_sum: f64,
}

impl Lookback {
    /// The shortest suffix: the last context alone.
    pub fn new(states: usize, order: usize, first_context: usize, last_context: usize) -> Self {
        Self {
            first_context,
            last_context,
            order,
            transitions: 0,
            age: 1,
            visits: 0,
            counts: vec![0; states].into(),
            seen_sums: vec![0.0; states].into(),
            unseen_sum: 1.0 / states as f64,
        }
    }

    /// The whole of a path of symbols.
    pub(super) fn over(path: &[u8], states: usize, order: usize) -> Self {
        let row = |symbols: &[u8]| symbols.iter().fold(0, |row, &s| row * states + s as usize);
        let contexts: Vec<u8> = path.windows(order).map(|last| row(last) as u8).collect();
        let (first, last) = (contexts[0], contexts[contexts.len() - 1]);
        let mut lookback = Self::new(states, order, first.into(), last.into());
        lookback.read(&contexts);
        lookback
    }

    /// Reads the next older stretch: the contexts that its transitions leave, and the one after.
    ///
    /// Inside a larger function, its loop would lose its registers.
    #[inline(never)]
    pub fn read(&mut self, contexts: &[u8]) {
        let (states, target) = (self.counts.len(), self.last_context as u8);
        let first_successor = self.last_context * states % states.pow(self.order as u32);
        let steps = contexts.len() - 1;
        let (blocks, rest) = contexts[..steps].as_chunks::<BLOCK>();
        let mut newest = [!target; BLOCK];
        newest[..rest.len()].copy_from_slice(rest);

        let (counts, seen_sums) = (&mut *self.counts, &mut *self.seen_sums);
        let mut denominator = f64::from(self.visits) + states as f64;
        // Of 1 / (N(s) + k), over the suffixes that start in this stretch at `unread` or later.
        let (mut sum, mut unread) = (0.0, steps);
        for block in (0..blocks.len() + 1).rev() {
            let mut found = matches(blocks.get(block).unwrap_or(&newest), target);
            while found != 0 {
                let after = (block + 1) * BLOCK - found.trailing_zeros() as usize;
                found &= found - 1;
                sum += (unread - after) as f64 / denominator;
                let symbol = usize::from(contexts[after]) - first_successor;
                counts[symbol] += 1;
                // The part of `sum` that this visit comes too late for.
                seen_sums[symbol] -= sum;
                denominator += 1.0;
                unread = after;
            }
        }
        sum += unread as f64 / denominator;
        for symbol in 0..states {
            seen_sums[symbol] += f64::from(counts[symbol]) * sum;
        }
        self.unseen_sum += sum;
        self.transitions += steps as u32;
        let visits = denominator as u32 - states as u32;
        if visits > std::mem::replace(&mut self.visits, visits) {
            self.age = self.transitions + 2 - unread as u32;
        }
    }

    /// Passes the next older stretch knowing only its N_ij, by the trapezoid rule. That is exact if
    /// they are all 0, and close if they are few beside the visits so far.
    pub fn skim(&mut self, transitions: u32, counts: &[u32]) {
        let visits = self.visits + counts.iter().sum::<u32>();
        let half =
            |visits: u32| f64::from(transitions) / f64::from(2 * (visits + counts.len() as u32));
        let (before, after) = (half(self.visits), half(visits));
        for (symbol, count) in counts.iter().enumerate() {
            self.seen_sums[symbol] += f64::from(self.counts[symbol]) * before;
            self.counts[symbol] += count;
            self.seen_sums[symbol] += f64::from(self.counts[symbol]) * after;
        }
        self.unseen_sum += before + after;
        self.transitions += transitions;
        if visits > std::mem::replace(&mut self.visits, visits) {
            self.age = self.transitions - transitions / 2;
        }
    }

    /// ℓ: the symbols from the oldest visit to the last context on, that one included.
    pub fn age(&self) -> u32 {
        self.age
    }

    /// Σ_s 1 / (N(s) + k), over the suffixes read so far.
    pub fn unseen_sum(&self) -> f64 {
        self.unseen_sum
    }
}

impl Evidence for Lookback {
    fn counts(&self) -> &[u32] {
        &self.counts
    }

    fn visits(&self) -> u32 {
        self.visits
    }

    fn length(&self) -> u64 {
        u64::from(self.transitions) + self.order as u64
    }

    fn first_context(&self) -> usize {
        self.first_context
    }

    fn last_context(&self) -> usize {
        self.last_context
    }

    fn suffix_sums(&self) -> Vec<f64> {
        let with_unseen = |seen| seen + self.unseen_sum;
        self.seen_sums.iter().map(with_unseen).collect()
    }
}

/// Bit b says whether the byte b places from the end is `target`.
#[inline(never)]
fn matches(block: &[u8; BLOCK], target: u8) -> u64 {
    const LOWEST_BITS: u64 = u64::MAX / 0xff;
    const LOW_BITS: u64 = 0x7f * LOWEST_BITS;
    /// Multiplying by this moves the lowest bit of each byte into the top byte, in reverse.
    const GATHER: u64 = 0x8040_2010_0804_0201;
    let mut mask = 0;
    for &word in block.as_chunks::<8>().0 {
        let difference = u64::from_le_bytes(word) ^ (u64::from(target) * LOWEST_BITS);
        let is_zero = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS) >> 7;
        mask = mask << 8 | is_zero.wrapping_mul(GATHER) >> 56;
    }
    mask
}
