//! One draw from a finite distribution.

use rand::RngExt;

/// The source of all random numbers.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;

/// Chooses an index with probability proportional to its weight, to 53 bits.
#[derive(Clone, Debug)]
pub struct Categorical {
    cumulative: Vec<f64>,
}

impl Categorical {
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let running_sum = |sum: &mut f64, weight| {
            *sum += weight;
            Some(*sum)
        };
        let cumulative = weights.into_iter().scan(0.0, running_sum).collect();
        Self { cumulative }
    }

    pub fn total(&self) -> f64 {
        self.cumulative.last().copied().unwrap_or(0.0)
    }

    /// The index that owns `fraction`, from [0, 1), of the total. Its weight is never 0.
    pub fn at(&self, fraction: f64) -> usize {
        let target = (fraction * self.total()).min(self.total().next_down());
        self.cumulative.partition_point(|&sum| sum <= target)
    }

    pub fn draw(&self, generator: &mut Generator) -> usize {
        self.at(generator.random())
    }
}
