//! The lower bounds that grow like ln n, for three states and for binary chains of order 2.
//!
//! The first context is sticky, and is left about once in a path. A path that left it ℓ steps ago
//! has had ℓ tosses of the coins that lie behind it, so each of them costs about 1/2ℓ.
//!
//! The coins have independent Beta priors. Weight that prior by 1/π_1 and count only the paths that
//! start in the first context: what is left is the Bayes risk from a fixed start, over E[1/π_1].

use std::ops::Range;

use num_complex::Complex64;
use rand::SeedableRng;
use rand_distr::{Distribution, Gamma};

use super::posterior::{DigammaExcess, mean_loss};
use super::sampling::{Generator, Prior, range_of_mean};
use crate::chain::structure::stationary_distribution;
use crate::chain::{Chain, Start};
use crate::risk::minimax::space::normalised;

const DRAWS: u64 = 320;
const RETURN_TIME_DRAWS: u64 = 1500;

/// A choice between two ranges of next symbols in one row, with a Beta prior.
struct Coin {
    context: usize,
    sides: [Side; 2],
    of_total: DigammaExcess,
}

struct Side {
    symbols: Range<usize>,
    weight: Gamma<f64>,
    of_count: DigammaExcess,
}

impl Coin {
    /// Each side is given by its symbols and its shape.
    fn new(context: usize, sides: [(Range<usize>, f64); 2], n: u64) -> Self {
        let total = sides[0].1 + sides[1].1;
        let excess = |shift| DigammaExcess::new(shift, n as f64 + total);
        let side = |(symbols, shape)| Side {
            symbols,
            weight: Gamma::new(shape, 1.0).expect("a shape is positive"),
            of_count: excess(shape),
        };
        Self {
            context,
            sides: sides.map(side),
            of_total: excess(total),
        }
    }

    fn loss(&self, row: &[f64], means: &[Complex64]) -> Complex64 {
        let mean = |side: &Side| means[side.symbols.clone()].iter().sum::<Complex64>();
        let of_total = self
            .of_total
            .geometric_mean::<Complex64>(self.sides.iter().map(mean).sum());
        let of_side = |side: &Side| {
            let probability: f64 = row[side.symbols.clone()].iter().sum();
            probability * (side.of_count.geometric_mean(mean(side)) - of_total)
        };
        self.sides.iter().map(of_side).sum()
    }
}

/// Coins with Beta priors behind a sticky first context. It needs n ≥ 4.
pub struct StickyPrior {
    /// The table before each coin's two probabilities multiply its sides.
    known: Vec<Vec<f64>>,
    coins: Vec<Coin>,
    transitions: u64,
    /// An upper bound on E[1/π_1], the mean time between visits to the first context.
    return_time: f64,
    source: &'static str,
}

/// The shapes of a prior under which a path of length n would return this often, on average. A
/// faster return keeps more paths in the first context at the start, and shortens their stay.
fn return_shapes(shape: f64, returns: f64, n: u64) -> [f64; 2] {
    [shape, shape * n as f64 / returns]
}

/// The probability of leaving the first context. It tends to 1/n, which makes a first departure
/// near the end most likely.
fn departure(n: u64) -> f64 {
    (1.0 + 2.3 / (n as f64).ln()) / n as f64
}

/// E[1/p] for p with the distribution Beta(x, y), where x > 1.
fn mean_reciprocal([x, y]: [f64; 2]) -> f64 {
    (x + y - 1.0) / (x - 1.0)
}

// The shapes and rates below are fitted to the largest bound, which is flat around them.
impl StickyPrior {
    /// A sticky state beside a pair. The predictor knows neither the pair's two switches, nor their
    /// two returns, nor the one state at which the pair is all but always entered.
    pub fn three_states(n: u64) -> Self {
        let (entry, switch, stay) = (0.02, 0.9, 0.65);
        let [back, onward] = return_shapes(1.4, 1.7 * (n as f64).ln(), n);
        let enter = departure(n);
        let mut prior = Self {
            known: vec![vec![1.0 - enter, enter, enter], vec![1.0; 3], vec![1.0; 3]],
            coins: vec![
                Coin::new(0, [(1..2, entry), (2..3, entry)], n),
                Coin::new(1, [(1..2, stay), (2..3, switch)], n),
                Coin::new(2, [(1..2, switch), (2..3, stay)], n),
                Coin::new(1, [(0..1, back), (1..3, onward)], n),
                Coin::new(2, [(0..1, back), (1..3, onward)], n),
            ],
            transitions: n - 1,
            return_time: 1.0,
            source: "a random pair behind a sticky state",
        };
        let draws = (0..RETURN_TIME_DRAWS)
            .map(|seed| prior.draw_chain(&mut Generator::seed_from_u64(seed)));
        let times = Vec::from_iter(draws.map(|chain| stationary_distribution(&chain)[0].recip()));
        prior.return_time = *range_of_mean(&times).end();
        prior
    }

    /// The table (109), with a coin of its own in each of the contexts 12, 21 and 22.
    pub fn binary_second_order(n: u64) -> Self {
        let (after_12, after_22) = ([0.9, 0.9], [1.5, 1.0]);
        let after_21 = return_shapes(3.4, 4.0 * (n as f64).ln(), n);
        let enter = departure(n);
        let coin = |context, [x, y]: [f64; 2]| Coin::new(context, [(0..1, x), (1..2, y)], n);
        let mut known = vec![vec![1.0; 2]; 4];
        known[0] = vec![1.0 - enter, enter];
        // A round passes 12 and 21, and half of the time it also stays in 22 until it leaves.
        let round = 2.0 + mean_reciprocal(after_22) / 2.0;
        Self {
            known,
            coins: vec![coin(1, after_12), coin(2, after_21), coin(3, after_22)],
            transitions: n - 2,
            return_time: 1.0 + enter * round * mean_reciprocal(after_21),
            source: "random coins behind a sticky context",
        }
    }
}

impl Prior for StickyPrior {
    fn source(&self) -> &'static str {
        self.source
    }

    fn draws(&self) -> u64 {
        DRAWS
    }

    fn draw_risk(&self, rng: &mut Generator) -> f64 {
        let chain = self.draw_chain(rng).with_start(Start::Fixed(0));
        let chain = chain.expect("every chain has a first context");
        let row_loss = |context, means: &[_]| {
            let coins = self.coins.iter().filter(|coin| coin.context == context);
            coins.map(|coin| coin.loss(chain.row(context), means)).sum()
        };
        mean_loss(&chain, self.transitions, row_loss) / self.return_time
    }

    /// A chain of the Beta priors, before they are weighted.
    fn draw_chain(&self, rng: &mut Generator) -> Chain {
        let mut rows = self.known.clone();
        for coin in &self.coins {
            let weights = coin.sides.each_ref().map(|side| side.weight.sample(rng));
            for (side, weight) in coin.sides.iter().zip(weights) {
                for entry in &mut rows[coin.context][side.symbols.clone()] {
                    *entry *= weight / (weights[0] + weights[1]);
                }
            }
        }
        normalised(rows)
    }
}
