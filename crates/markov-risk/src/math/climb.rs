//! A local search for a maximum that needs no derivatives.

/// Moves one coordinate at a time. A coordinate's stride doubles when a move gains, and otherwise
/// turns round and halves, so each finds its own scale.
#[derive(Clone, Debug)]
pub struct Climb {
    point: Vec<f64>,
    height: f64,
    strides: Vec<f64>,
    least_stride: f64,
    moves: usize,
}

/// A smaller relative gain may be rounding, or a slope that never ends.
const LEAST_GAIN: f64 = 1e-7;
/// The moves for each coordinate after which a climb along a narrow ridge gives up.
const MAX_ROUNDS: usize = 80;

impl Climb {
    pub fn new(start: Vec<f64>, first_stride: f64, least_stride: f64) -> Self {
        Self {
            strides: vec![first_stride; start.len()],
            point: start,
            height: 0.0,
            least_stride,
            moves: 0,
        }
    }

    /// Tries one point. Heights are positive, and 0 marks a point that is not allowed.
    pub fn try_next_point(&mut self, height_at: impl FnOnce(&[f64]) -> f64) {
        self.moves += 1;
        if self.moves == 1 {
            self.height = height_at(&self.point);
            return;
        }
        let axis = self.moves % self.point.len();
        let mut trial = self.point.clone();
        trial[axis] += self.strides[axis];
        let height = height_at(&trial);
        if height > self.height * (1.0 + LEAST_GAIN) {
            (self.point, self.height) = (trial, height);
            self.strides[axis] *= 2.0;
        } else {
            self.strides[axis] *= -0.5;
        }
    }

    pub fn is_done(&self) -> bool {
        self.moves > MAX_ROUNDS * self.point.len()
            || self
                .strides
                .iter()
                .all(|stride| stride.abs() < self.least_stride)
    }
}
