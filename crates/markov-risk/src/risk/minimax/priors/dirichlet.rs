//! Chains whose rows are independent and Dirichlet(α, …, α), and the Bayes risk on them.
//!
//! A stationary start would spoil the Dirichlet posterior, since π depends on the chain. But π_i is
//! the sum, over the spanning trees that lead to i, of the product of their entries, divided by a
//! total Z. Weight the prior by Z and tell the predictor the tree: that is a fixed start with one
//! transition already seen in each other row. Telling can only lower a Bayes risk.

use rand::RngExt;
use rand_distr::{Distribution, Gamma};

use super::posterior::{DigammaExcess, Mean};
use super::sampling::Generator;
use crate::chain::{Chain, Start};
use crate::risk::minimax::space::normalised;

#[derive(Clone, Debug)]
pub(super) struct DirichletRows {
    states: usize,
    contexts: usize,
    /// Each is for no transition seen, and then for one.
    weights: [Gamma<f64>; 2],
    of_entry: [DigammaExcess; 2],
    of_total: [DigammaExcess; 2],
}

/// A chain of the prior, with a fixed start, and what the predictor is told of it.
pub(super) struct Draw {
    pub chain: Chain,
    pub first: usize,
    /// For each context, the symbol that the tree takes from it.
    tree: Vec<Option<usize>>,
}

impl DirichletRows {
    /// The prior, for paths of at most n symbols.
    pub fn new(states: usize, order: usize, alpha: f64, n: u64) -> Self {
        let total = states as f64 * alpha;
        let excess = |shift| DigammaExcess::new(shift, n as f64 + total);
        let gamma = |shape| Gamma::new(shape, 1.0).expect("α is positive");
        Self {
            states,
            contexts: states.pow(order as u32),
            weights: [alpha, alpha + 1.0].map(gamma),
            of_entry: [alpha, alpha + 1.0].map(excess),
            of_total: [total, total + 1.0].map(excess),
        }
    }

    /// A chain with a uniform start, which says nothing of its rows.
    pub fn draw_with_fixed_start(&self, rng: &mut Generator) -> Draw {
        self.draw(
            rng.random_range(0..self.contexts),
            vec![None; self.contexts],
            rng,
        )
    }

    /// A chain of the prior weighted by Z, with a start from π and a tree that leads to it.
    pub fn draw_with_stationary_start(&self, rng: &mut Generator) -> Draw {
        // Every rooted tree has the same mean product, so Wilson's algorithm draws one: a random
        // walk runs until it meets the tree, and its last exit from each context joins the tree.
        let root = rng.random_range(0..self.contexts);
        let next = |context: usize, symbol: usize| (context * self.states + symbol) % self.contexts;
        let mut tree = vec![None; self.contexts];
        let mut exits = vec![0; self.contexts];
        for source in 0..self.contexts {
            let mut context = source;
            while context != root && tree[context].is_none() {
                exits[context] = rng.random_range(0..self.states);
                context = next(context, exits[context]);
            }
            context = source;
            while context != root && tree[context].is_none() {
                tree[context] = Some(exits[context]);
                context = next(context, exits[context]);
            }
        }
        self.draw(root, tree, rng)
    }

    fn draw(&self, first: usize, tree: Vec<Option<usize>>, rng: &mut Generator) -> Draw {
        let row = |&seen: &Option<usize>| {
            let weight = |symbol| self.weights[usize::from(seen == Some(symbol))].sample(rng);
            (0..self.states).map(weight).collect()
        };
        let chain = normalised(tree.iter().map(row).collect()).with_start(Start::Fixed(first));
        Draw {
            chain: chain.expect("the start is a context"),
            first,
            tree,
        }
    }

    /// The posterior mean's loss on one row, when its counts are geometric with these means.
    pub fn row_loss<T: Mean>(&self, draw: &Draw, context: usize, means: &[T]) -> T {
        let seen = draw.tree[context];
        let entries = draw.chain.row(context).iter().zip(means).enumerate();
        let of_entries = entries.map(|(symbol, (&probability, &mean))| {
            self.of_entry[usize::from(seen == Some(symbol))].geometric_mean(mean) * probability
        });
        let total = means.iter().copied().sum();
        of_entries.sum::<T>() - self.of_total[usize::from(seen.is_some())].geometric_mean(total)
    }
}
