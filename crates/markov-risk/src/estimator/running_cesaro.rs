//! Cesàro's sums for a growing path, without keeping the path.
//!
//! Number the visits to a context v = 0..N, the last being the present. Let g_v be the number of
//! suffixes whose first visit is v, and y_v the symbol that followed. Add-one's guesses sum to
//!
//! ```text
//! W_N + Σ_{v: y_v = j} W_v,    where W_v = Σ_{u ≤ v} g_u / (N − u + k).
//! ```
//!
//! On a block of visits that is older than it is long, 1/(N − u + k) is a polynomial in u to 12
//! digits. The block is then kept as weights at Chebyshev nodes, as in a fast multipole method.

use std::array::from_fn;
use std::f64::consts::PI;
use std::rc::Rc;

/// The pole is a block's length away, so interpolation errs by (3 + √8)⁻¹⁶ < 10⁻¹².
const NODES: usize = 16;
/// With this many visits per state in the smallest block, merging costs less than recording.
const LEAF_VISITS_PER_STATE: usize = 32;
/// With few states the smallest blocks can be longer still, and a guess stays quick.
const LEAST_LEAF_VISITS: usize = 512;

type Weights = [f64; NODES];

fn add_scaled(sum: &mut Weights, scale: f64, weights: &Weights) {
    *sum = from_fn(|node| sum[node] + scale * weights[node]);
}

/// Lagrange's polynomials on [−1, 1], at the points where blocks need them.
#[derive(Debug)]
struct Interpolation {
    nodes: Weights,
    /// At each visit of a smallest block.
    leaf: Vec<Weights>,
    /// At the nodes of a block's older half, and of its newer half.
    halves: [[Weights; NODES]; 2],
}

impl Interpolation {
    fn new(leaf_visits: usize) -> Self {
        let nodes: Weights = from_fn(|p| (PI * (p as f64 + 0.5) / NODES as f64).cos());
        let others = |p: usize, x: f64| -> f64 {
            let factors = (0..NODES).filter(|&q| q != p).map(|q| x - nodes[q]);
            factors.product()
        };
        let scales: Weights = from_fn(|p| others(p, nodes[p]));
        let at = |x: f64| -> Weights { from_fn(|p| others(p, x) / scales[p]) };
        Self {
            nodes,
            leaf: (0..leaf_visits)
                .map(|u| at((2 * u + 1) as f64 / leaf_visits as f64 - 1.0))
                .collect(),
            halves: [-1.0, 1.0].map(|side| nodes.map(|x| at((x + side) / 2.0))),
        }
    }

    /// The weights of a block, from those of its halves.
    fn join(&self, halves: [&Weights; 2]) -> Weights {
        let mut joined = [0.0; NODES];
        for (weights, polynomials) in halves.iter().zip(&self.halves) {
            for node in 0..NODES {
                add_scaled(&mut joined, weights[node], &polynomials[node]);
            }
        }
        joined
    }
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    gap: u32,
    symbol: u8,
}

/// Consecutive visits. Weights times the kernel at the nodes give their part of each sum.
#[derive(Clone, Debug)]
struct Block {
    visits: usize,
    /// For W at the block's end.
    gaps: Weights,
    /// For each symbol j: its count, and the weights for Σ_{v: y_v = j} W_v.
    symbols: Box<[(f64, Weights)]>,
}

impl Block {
    fn leaf(visits: &[Visit], states: usize, interpolation: &Interpolation) -> Self {
        let mut gaps = [0.0; NODES];
        let mut symbols: Box<[_]> = vec![(0.0, gaps); states].into();
        for (visit, polynomials) in visits.iter().zip(&interpolation.leaf) {
            add_scaled(&mut gaps, f64::from(visit.gap), polynomials);
            let (count, weights) = &mut symbols[usize::from(visit.symbol)];
            *count += 1.0;
            add_scaled(weights, 1.0, &gaps);
        }
        Self {
            visits: visits.len(),
            gaps,
            symbols,
        }
    }

    fn absorb(&mut self, newer: &Self, interpolation: &Interpolation) {
        for ((count, weights), (newer_count, newer_weights)) in
            self.symbols.iter_mut().zip(&newer.symbols)
        {
            add_scaled(weights, *newer_count, &self.gaps);
            *weights = interpolation.join([weights, newer_weights]);
            *count += newer_count;
        }
        self.gaps = interpolation.join([&self.gaps, &newer.gaps]);
        self.visits += newer.visits;
    }
}

/// The visits to one context, oldest first.
#[derive(Clone, Debug, Default)]
struct Visits {
    /// One or two of each size.
    blocks: Vec<Block>,
    recent: Vec<Visit>,
    /// The suffixes that hold a recorded visit.
    suffixes: u32,
}

impl Visits {
    #[inline(never)]
    fn compress(&mut self, states: usize, interpolation: &Interpolation) {
        let leaf = interpolation.leaf.len();
        let block = Block::leaf(&self.recent[..leaf], states, interpolation);
        self.recent.drain(..leaf);
        self.blocks.push(block);
        let mut newest = self.blocks.len() - 1;
        while newest >= 2 && self.blocks[newest - 2].visits == self.blocks[newest].visits {
            let middle = self.blocks.remove(newest - 1);
            newest -= 2;
            self.blocks[newest].absorb(&middle, interpolation);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct RunningCesaro {
    states: usize,
    interpolation: Rc<Interpolation>,
    contexts: Box<[Visits]>,
}

impl RunningCesaro {
    pub fn new(states: usize, contexts: usize) -> Self {
        let leaf_visits = LEAST_LEAF_VISITS.max(LEAF_VISITS_PER_STATE * states);
        Self {
            states,
            interpolation: Rc::new(Interpolation::new(leaf_visits)),
            contexts: vec![Visits::default(); contexts].into(),
        }
    }

    /// Transition number `time`, counted from 0, left `context` with `symbol`.
    #[inline]
    pub fn record(&mut self, context: usize, time: u32, symbol: u8) {
        let visits = &mut self.contexts[context];
        let gap = time + 1 - visits.suffixes;
        visits.suffixes = time + 1;
        visits.recent.push(Visit { gap, symbol });
        if visits.recent.len() == 2 * self.interpolation.leaf.len() {
            visits.compress(self.states, &self.interpolation);
        }
    }

    /// Each symbol's sum, for a path that has made `transitions` transitions and ends in `context`.
    pub fn suffix_sums(&self, context: usize, transitions: u32) -> Vec<f64> {
        let visits = &self.contexts[context];
        let in_blocks: usize = visits.blocks.iter().map(|block| block.visits).sum();
        let mut denominator = (in_blocks + visits.recent.len() + self.states) as f64;
        let (mut sums, mut running) = (vec![0.0; self.states], 0.0);
        for block in &visits.blocks {
            let half = block.visits as f64 / 2.0;
            let at_node = |x: f64| 1.0 / (denominator + 0.5 - half * (1.0 + x));
            let kernel = self.interpolation.nodes.map(at_node);
            let apply =
                |weights: &Weights| -> f64 { weights.iter().zip(kernel).map(|(w, f)| w * f).sum() };
            for (sum, (count, weights)) in sums.iter_mut().zip(&block.symbols) {
                *sum += count * running + apply(weights);
            }
            running += apply(&block.gaps);
            denominator -= block.visits as f64;
        }
        for visit in &visits.recent {
            running += f64::from(visit.gap) / denominator;
            sums[usize::from(visit.symbol)] += running;
            denominator -= 1.0;
        }
        running += f64::from(transitions + 1 - visits.suffixes) / denominator;
        sums.into_iter().map(|sum| sum + running).collect()
    }

    pub fn bytes(&self) -> usize {
        let block = self.states * size_of::<(f64, Weights)>();
        let bytes = |v: &Visits| v.blocks.len() * block + size_of_val(v.recent.as_slice());
        self.contexts.iter().map(bytes).sum()
    }
}
