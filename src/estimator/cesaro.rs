//! The Cesàro mean of add-one, (6) and (25), in one backward pass of cost O(n + k).

use super::Evidence;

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
    length: u64,
    counts: Vec<u32>,
    /// Σ_s N_j(s) / (N(s) + k)
    seen_sums: Vec<f64>,
    /// Σ_s 1 / (N(s) + k)
    unseen_sum: f64,
}

impl Lookback {
    /// The shortest suffix: the last context alone.
    pub fn new(states: usize, order: usize, first_context: usize, last_context: usize) -> Self {
        Self {
            first_context,
            last_context,
            length: order as u64,
            counts: vec![0; states],
            seen_sums: vec![0.0; states],
            unseen_sum: 1.0 / states as f64,
        }
    }

    /// The whole of `path`.
    pub fn over(path: &[u8], states: usize, order: usize) -> Self {
        let row = |symbols: &[u8]| symbols.iter().fold(0, |row, &s| row * states + s as usize);
        let transitions = path.len() - order;
        let last = &path[transitions..];
        let mut lookback = Self::new(states, order, row(&path[..order]), row(last));
        let visits = (0..transitions)
            .rev()
            .filter(|&at| path[at..at + order].iter().eq(last))
            .map(|at| (at as u32, path[at + order]));
        lookback.extend(transitions as u32, visits);
        lookback
    }

    /// Reads the next older stretch of `transitions` transitions. `visits` are those that leave
    /// the last context, newest first: the place in the stretch, and the symbol that follows.
    #[inline]
    pub fn extend(&mut self, transitions: u32, visits: impl Iterator<Item = (u32, u8)>) {
        // For each symbol: its count in this stretch, and the part of `sum` that each of those
        // visits came too late for.
        let mut fresh = vec![(0.0, 0.0); self.counts.len()];
        let mut denominator = f64::from(self.counts.iter().sum::<u32>()) + fresh.len() as f64;
        let (mut sum, mut unread) = (0.0, transitions);
        for (place, symbol) in visits {
            sum += f64::from(unread - place - 1) / denominator;
            let (count, missed) = &mut fresh[usize::from(symbol)];
            *count += 1.0;
            *missed += sum;
            denominator += 1.0;
            unread = place + 1;
        }
        sum += f64::from(unread) / denominator;
        for (symbol, (count, missed)) in fresh.into_iter().enumerate() {
            self.seen_sums[symbol] += (f64::from(self.counts[symbol]) + count) * sum - missed;
            self.counts[symbol] += count as u32;
        }
        self.unseen_sum += sum;
        self.length += u64::from(transitions);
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

    fn length(&self) -> u64 {
        self.length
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
