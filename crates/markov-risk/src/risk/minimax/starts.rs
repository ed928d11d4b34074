//! The points that a search starts from.
//!
//! Most chains on which an estimator does badly lie near the boundary, with entries close to 0 and
//! 1, which a climb from the inside seldom reaches. So the starts are built from a few sizes of
//! weight.

use std::iter::repeat_n;

use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::space::Space;
use crate::chain::Chain;

/// Up to this length a risk has many low peaks, and a chain is cheap to try.
const SHORT: u64 = 60;
/// The random chains that a quick search tries at such a length.
const SHORT_RANDOM_STARTS: usize = 60;
/// With more states, the patterns of zeros are too many to try.
const MAX_PATTERN_STATES: usize = 3;

/// The sizes of a weight, beside a weight of 1.
#[derive(Clone, Copy)]
struct Sizes {
    /// A step that a path takes a dozen times, or as seldom as an assumed gap allows.
    brief: f64,
    /// A step that a path takes once or twice.
    rare: f64,
    /// A step that a path all but never takes. A climb can still feel it, as it could not a zero.
    never: f64,
}

impl Sizes {
    fn new(n: u64, assumed_gap: Option<f64>) -> Self {
        let length = n as f64;
        let brief = (length.ln().max(12.0) / length).max(assumed_gap.unwrap_or(0.0));
        Self {
            brief: brief.min(0.5),
            rare: 1.5 / length,
            never: 1e-3 / length,
        }
    }
}

fn point(states: usize, weight: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let entries = iproduct!(0..states, 0..states);
    entries.map(|(i, j)| weight(i, j).ln()).collect()
}

/// The kinds of chain of order 1 that have been found to be worst.
pub(super) fn structured(space: Space, n: u64) -> Vec<Vec<f64>> {
    let k = space.states;
    let Sizes { brief, rare, never } = Sizes::new(n, space.assumed_gap);
    let either = |is_common: bool, other: f64| if is_common { 1.0 } else { other };
    let next = |i: usize| (i + 1) % k;

    // The uniform chain, and a slow ring.
    let mut points = vec![
        point(k, |_, _| 1.0),
        point(k, |i, j| {
            either(i == j, if j == next(i) { 1.7 * rare } else { never })
        }),
    ];
    for other in [brief, 2.0 * rare, never] {
        // A cycle, states that are all sticky, a state that every step leads to, and no loops.
        points.push(point(k, |i, j| either(j == next(i), other)));
        points.push(point(k, |i, j| either(i == j, other)));
        points.push(point(k, |_, j| either(j == 0, other)));
        points.push(point(k, |i, j| either(i != j, other)));
    }
    // A sticky state beside a block that is uniform, a cycle, or sticky too.
    let blocks: [&dyn Fn(usize, usize) -> f64; 3] = [
        &|_, _| 1.0 / (k - 1) as f64,
        &|i, j| either(j == next(i).max(1), never),
        &|i, j| either(i == j, brief),
    ];
    // The block is entered at its first state or at all, and left from its first or from all.
    let other_states = [(never, never), (never, brief), (rare / 2.0, brief)];
    for (block, (entry, exit)) in iproduct!(blocks, other_states) {
        points.push(point(k, |i, j| match (i, j) {
            (0, 0) => 1.0,
            (0, 1) => rare - entry,
            (0, _) => entry,
            (1, 0) => brief,
            (_, 0) => exit,
            _ => block(i, j),
        }));
    }
    // A star, whose points return at once or as slowly as the assumption allows. Meanwhile they
    // stay where they are, or move evenly among themselves.
    let linger = 1.0 / space.assumed_gap.unwrap_or(rare).max(rare / 2.0) - 1.0;
    let evenly = linger / (k - 1) as f64;
    let meanwhile = [(0.0, 0.0), (linger, 0.0), (evenly, evenly)];
    for (entries, (stay, switch)) in iproduct!([1.5, 4.0, 10.0], meanwhile) {
        points.push(point(k, |i, j| match (i, j) {
            (_, 0) => 1.0,
            (0, _) => entries * rare,
            _ => never.max(if i == j { stay } else { switch }),
        }));
    }
    // A long way round that a sticky state rarely takes.
    points.push(point(k, |i, j| match i {
        0 => either(j == 0, if j == 1 { 2.0 * rare } else { never }),
        _ => either(j == next(i), never),
    }));
    // With two states, many of these kinds are one.
    let bits = |point: &Vec<f64>| Vec::from_iter(point.iter().map(|x| x.to_bits()));
    points.into_iter().unique_by(bits).collect()
}

/// Binary chains of order 2 whose rows are fair or all but certain, with rare steps into and out of
/// context 11. Swapping the two symbols changes no risk, so 22 needs none of its own.
pub(super) fn binary_second_order(n: u64) -> Vec<Vec<f64>> {
    let Sizes { brief, rare, never } = Sizes::new(n, None);
    let plain = [[1.0, 1.0], [1.0, never], [never, 1.0]];
    let after_11 = [[1.0, 1.0], [1.0, rare], [1.0, 2.5 * rare], [never, 1.0]];
    let after_21 = plain
        .into_iter()
        .chain([[2.0 * brief, 1.0], [0.7 * brief, 1.0]]);
    iproduct!(after_11, plain, after_21, plain)
        .map(|(a, b, c, d)| [a, b, c, d].as_flattened().iter().map(|w| w.ln()).collect())
        .collect()
}

/// The starts of a quick search at order 1.
pub(super) fn quick(space: Space, n: u64) -> Vec<Vec<f64>> {
    let mut points = structured(space, n);
    if n <= SHORT {
        points.extend(assorted(space, n, SHORT_RANDOM_STARTS));
    }
    points
}

/// Every pattern of zeros on a few states, and this many random chains.
pub(super) fn assorted(space: Space, n: u64, count: usize) -> Vec<Vec<f64>> {
    let mut points = random(space, n, count);
    let (k, never) = (space.states, Sizes::new(n, None).never);
    if k <= MAX_PATTERN_STATES {
        // Renaming the states can put the rows in order of their size.
        let supports = (0..k).powerset().filter(|support| !support.is_empty());
        let patterns = repeat_n(supports.collect_vec(), k).multi_cartesian_product();
        for rows in patterns.filter(|rows| rows.is_sorted_by_key(Vec::len)) {
            points.push(point(
                k,
                |i, j| if rows[i].contains(&j) { 1.0 } else { never },
            ));
        }
    }
    points
}

/// Seeded chains of order 1, with weights of all sizes.
fn random(space: Space, n: u64, count: usize) -> Vec<Vec<f64>> {
    let Sizes { brief, rare, never } = Sizes::new(n, space.assumed_gap);
    let log_weights = [1.0, 1.0, 0.3, brief, rare, never].map(f64::ln);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut log_weight = || *log_weights.choose(&mut rng).expect("there are weights");
    let mut point = || (0..space.states.pow(2)).map(|_| log_weight()).collect();
    (0..count).map(|_| point()).collect()
}

/// A chain that suited one length, with its rare steps kept as frequent in a path of length n. A
/// step is rare if it is nearer to 1/length than to 1, in ratio.
pub(super) fn rescaled(chain: &Chain, length: u64, n: u64) -> Vec<f64> {
    let (length, never) = (length as f64, Sizes::new(n, None).never);
    point(chain.states(), |i, j| match chain.row(i)[j] {
        p if p * length.sqrt() < 1.0 => (p * length / n as f64).max(never),
        p => p,
    })
}
