//! A mean over weighted paths, and its standard error.

const VALUE: usize = 0;
const CONTROL: usize = 1;
const WEIGHT: usize = 2;

/// Sums over paths of a value, a control variate and the path's weight, and of their products.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    sums: [f64; 3],
    products: [[f64; 3]; 3],
    largest: [f64; 3],
}

impl Tally {
    /// `value` and `control` already hold the factor `weight`.
    pub fn add(&mut self, value: f64, control: f64, weight: f64) {
        let sample = [value, control, weight];
        for (index, x) in sample.into_iter().enumerate() {
            self.sums[index] += x;
            self.largest[index] = self.largest[index].max(x);
            for (product, y) in self.products[index].iter_mut().zip(sample) {
                *product += x * y;
            }
        }
    }

    /// The mean and its standard error, corrected by the control if its true mean is given.
    pub fn estimate(&self, control_mean: Option<f64>) -> (f64, f64) {
        let (slope, control_error) = match control_mean {
            Some(known) if self.largest[CONTROL] > 0.0 => (
                self.scatter(VALUE, CONTROL) / self.cautious_scatter(CONTROL),
                self.mean(CONTROL) - known,
            ),
            _ => (0.0, 0.0),
        };
        let scatter = self.cautious_scatter(VALUE) - 2.0 * slope * self.scatter(VALUE, CONTROL)
            + slope * slope * self.scatter(CONTROL, CONTROL);
        let mean = (self.mean(VALUE) - slope * control_error).max(0.0);
        (mean, scatter.max(0.0).sqrt() / self.weight())
    }

    /// Of all paths together.
    pub fn weight(&self) -> f64 {
        self.sums[WEIGHT]
    }

    fn mean(&self, index: usize) -> f64 {
        self.sums[index] / self.weight()
    }

    /// Σ (a − ā·weight)(b − b̄·weight)
    fn scatter(&self, a: usize, b: usize) -> f64 {
        let (products, mean_a, mean_b) = (&self.products, self.mean(a), self.mean(b));
        products[a][b] - mean_a * products[b][WEIGHT] - mean_b * products[a][WEIGHT]
            + mean_a * mean_b * products[WEIGHT][WEIGHT]
    }

    /// Allows for one more path as large as the largest so far. A skewed sample that is low by
    /// chance is also narrow, and paths that all agree do not prove that none would differ.
    fn cautious_scatter(&self, index: usize) -> f64 {
        self.scatter(index, index) + self.largest[index].powi(2)
    }
}
