//! Chains whose rows are independent and Dirichlet(α, …, α), and the Bayes risk on them.
//!
//! From a fixed start the posterior of a row is Dirichlet too, with a_j = α + N_j. Its mean loses
//!
//! ```text
//! E[ Σ_j M_j·d(a_j) − d(Σ_j a_j) ]        d(x) = ψ(x + 1) − ln x
//! ```
//!
//! A stationary start spoils this, since π depends on the chain. But π_i is the sum, over the
//! spanning trees that lead to i, of the product of their entries, divided by a total Z. Weight the
//! prior by Z and tell the predictor the tree: that is a fixed start with one transition already
//! seen in each other row. Telling can only lower a Bayes risk.

use std::iter::Sum;
use std::ops::Mul;

use num_complex::{Complex64, ComplexFloat};
use rand::RngExt;
use rand_distr::{Distribution, Gamma};

use super::sampling::Generator;
use super::space::normalised;
use crate::chain::{Chain, Start};

/// The step of the trapezoid rule in ln t, which gives d to five digits.
const LOG_STEP: f64 = 0.7;
/// The rule starts at t = e^−this/x for the largest x. What it leaves out is all but the same for
/// every x, and cancels in the loss.
const LOG_MARGIN: f64 = 6.0;
/// The rule ends where e^−xt is e^−this for the smallest x.
const LAST_EXPONENT: f64 = 16.0;

/// d(N + shift) = ∫ e^−(N + shift)t·(1/t − 1/(eᵗ − 1)) dt, as a sum of terms weight·(1 − y)^N.
#[derive(Clone, Debug)]
pub(super) struct DigammaExcess {
    /// Each y with its weight.
    terms: Vec<(f64, f64)>,
}

impl DigammaExcess {
    /// It serves while N + shift is at most `largest`.
    pub fn new(shift: f64, largest: f64) -> Self {
        let nodes = (0..).map(|step| (f64::from(step) * LOG_STEP - LOG_MARGIN).exp() / largest);
        let term = |t: f64| {
            // The series keeps the digits that the subtraction would lose.
            let kernel = match t < 1e-3 {
                true => t / 2.0 - t * t / 12.0,
                false => 1.0 - t / t.exp_m1(),
            };
            (-(-t).exp_m1(), LOG_STEP * kernel * (-shift * t).exp())
        };
        let nodes = nodes.take_while(|t| shift * t < LAST_EXPONENT);
        Self {
            terms: nodes.map(term).collect(),
        }
    }

    /// E d(N + shift), given y ↦ E (1 − y)^N.
    pub fn mean(&self, transform: impl Fn(f64) -> f64) -> f64 {
        let terms = self.terms.iter();
        terms.map(|&(y, weight)| weight * transform(y)).sum()
    }

    /// E d(N + shift) for a geometric N with this mean.
    fn geometric_mean<T: Mean>(&self, mean: T) -> T {
        let term =
            |&(y, weight): &(f64, f64)| <T as From<f64>>::from(weight) / (T::one() + mean * y);
        self.terms.iter().map(term).sum()
    }
}

/// The mean of a count under a generating function, at a real or a complex point.
pub(super) trait Mean: ComplexFloat + From<f64> + Mul<f64, Output = Self> + Sum {}

impl Mean for f64 {}
impl Mean for Complex64 {}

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

    /// A chain whose start says nothing of its rows.
    pub fn draw_with_fixed_start(&self, rng: &mut Generator) -> Draw {
        self.draw(0, vec![None; self.contexts], rng)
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
