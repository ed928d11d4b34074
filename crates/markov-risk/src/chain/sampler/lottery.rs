//! One draw from a finite distribution.

use rand::RngExt;

use super::Generator;

/// Chooses an index with probability proportional to its weight, to 53 bits.
#[derive(Clone, Debug)]
pub struct Lottery {
    cumulative: Vec<f64>,
}

impl Lottery {
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let mut cumulative: Vec<f64> = weights.into_iter().collect();
        for index in 1..cumulative.len() {
            cumulative[index] += cumulative[index - 1];
        }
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
