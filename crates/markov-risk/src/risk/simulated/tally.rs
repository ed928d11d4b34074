//! A mean over weighted paths, and its standard error.

use crate::risk::Risk;

const VALUE: usize = 0;
const CONTROL: usize = 1;
const WEIGHT: usize = 2;

/// Sums over paths of a value, a control variate and the path's weight, and of their products.
///
/// Each is counted in units of its largest so far: the square of a risk of 10⁻²⁰⁰ would be 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// The control's true mean, if there is a control.
    control_mean: Option<f64>,
    sums: [f64; 3],
    products: [[f64; 3]; 3],
    largest: [f64; 3],
}

impl Tally {
    pub fn new(control_mean: Option<f64>) -> Self {
        Self {
            control_mean,
            ..Self::default()
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.control_mean);
    }

    pub fn has_control(&self) -> bool {
        self.control_mean.is_some()
    }

    /// `value` and `control` already hold the factor `weight`.
    pub fn add(&mut self, value: f64, control: f64, weight: f64) {
        let mut sample = [value, control, weight];
        for (index, x) in sample.iter_mut().enumerate() {
            if *x > self.largest[index] {
                self.change_unit(index, *x);
            }
            if *x > 0.0 {
                *x /= self.largest[index];
            }
        }
        for ((sum, products), x) in self.sums.iter_mut().zip(&mut self.products).zip(sample) {
            *sum += x;
            for (product, y) in products.iter_mut().zip(sample) {
                *product += x * y;
            }
        }
    }

    fn change_unit(&mut self, index: usize, unit: f64) {
        let ratio = std::mem::replace(&mut self.largest[index], unit) / unit;
        self.sums[index] *= ratio;
        for other in 0..self.sums.len() {
            self.products[index][other] *= ratio;
            self.products[other][index] *= ratio;
        }
    }

    /// Paths that all show 0 do not prove it. The error then allows for one of value `unseen_nats`.
    pub fn risk(&self, unseen_nats: f64) -> Risk {
        let (mean, standard_error) = match self.largest[VALUE] > 0.0 {
            true => self.estimate(),
            false => (0.0, unseen_nats / self.weight()),
        };
        Risk::Simulated {
            mean,
            standard_error,
        }
    }

    /// The mean and its standard error, corrected by the control.
    fn estimate(&self) -> (f64, f64) {
        let unit = |index: usize| self.largest[index] / self.largest[WEIGHT];
        let (slope, control_error) = match self.control_mean {
            Some(known) if self.largest[CONTROL] > 0.0 => (
                self.scatter(VALUE, CONTROL) / self.cautious_scatter(CONTROL),
                self.mean(CONTROL) - known / unit(CONTROL),
            ),
            _ => (0.0, 0.0),
        };
        let scatter = self.cautious_scatter(VALUE) - 2.0 * slope * self.scatter(VALUE, CONTROL)
            + slope * slope * self.scatter(CONTROL, CONTROL);
        let mean = (self.mean(VALUE) - slope * control_error).max(0.0);
        let standard_error = scatter.max(0.0).sqrt() / self.sums[WEIGHT];
        (mean * unit(VALUE), standard_error * unit(VALUE))
    }

    /// The sum of the paths' weights.
    pub fn weight(&self) -> f64 {
        self.sums[WEIGHT] * self.largest[WEIGHT]
    }

    pub fn largest_value(&self) -> f64 {
        self.largest[VALUE]
    }

    fn mean(&self, index: usize) -> f64 {
        self.sums[index] / self.sums[WEIGHT]
    }

    /// Σ (a − ā·weight)(b − b̄·weight)
    fn scatter(&self, a: usize, b: usize) -> f64 {
        let (products, mean_a, mean_b) = (&self.products, self.mean(a), self.mean(b));
        products[a][b] - mean_a * products[b][WEIGHT] - mean_b * products[a][WEIGHT]
            + mean_a * mean_b * products[WEIGHT][WEIGHT]
    }

    /// Allows for one more path as large as the largest so far. A skewed sample that is low by
    /// luck is also narrow, and paths that all agree do not prove that none would differ.
    fn cautious_scatter(&self, index: usize) -> f64 {
        self.scatter(index, index) + 1.0
    }
}
