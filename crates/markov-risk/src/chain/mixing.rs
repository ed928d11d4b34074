//! How long a chain takes to forget its start: d(t), the total variation distance between the
//! distribution after t steps from the worst start and the stationary distribution, and the first t
//! at which it is ¼.

use serde::{Deserialize, Serialize};

use super::Chain;
use super::spectrum::{Block, Spectrum};
use super::structure::{Classes, stationary_distribution, transition_matrix};
use crate::Incremental;

/// The distance at which a chain counts as mixed.
pub const MIXED: f64 = 0.25;
/// The curve ends here at the latest, at about 4.6·10¹⁸.
pub const MAX_STEPS: u64 = 1 << 62;
/// A distance of exactly ¼ may be rounded up by this much.
const TIE_NOISE: f64 = 4.0 * f64::EPSILON;
/// The curve ends once the distance is below this.
const NEGLIGIBLE: f64 = 1e-3;
/// The curve has 2² points each time t doubles.
const POINTS_PER_DOUBLING_LOG2: u32 = 2;
/// After this many relaxation times, and one more for each context, the curve is level.
const SETTLING_TIMES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MixingTime {
    /// The least t with d(t) ≤ ¼, to 12 digits.
    Steps(u64),
    /// More than [`MAX_STEPS`].
    TooLong,
    /// The chain is periodic, or has two closed classes.
    Never,
}

/// The mixing time, and the distance on the way to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mixing {
    pub time: MixingTime,
    /// (t, d(t)) from t = 1, evenly spaced on a log axis, until d is negligible or level.
    pub curve: Vec<(u64, f64)>,
}

/// Finds a chain's [`Mixing`], one product of matrices at a time.
#[derive(Clone, Debug)]
pub struct MixingSearch {
    distribution: Vec<f64>,
    last_step: u64,
    /// P, P², P⁴, …
    squares: Vec<Block>,
    /// Pᵗ at the curve's last point.
    power: Block,
    bisection: Option<Bisection>,
    mixing: Mixing,
}

/// The chain is not mixed after `steps`, and is after 2^`bits` more.
#[derive(Clone, Debug)]
struct Bisection {
    steps: u64,
    power: Block,
    bits: usize,
}

impl MixingSearch {
    pub fn new(chain: &Chain) -> Self {
        let (distribution, power) = (
            stationary_distribution(chain),
            Block::closed(transition_matrix(chain)),
        );
        let distance = worst_distance(&power, &distribution);
        let (time, last_step) = if !Classes::of(chain).mixes() {
            (MixingTime::Never, settling_steps(chain))
        } else if is_mixed(distance) {
            (MixingTime::Steps(1), MAX_STEPS)
        } else {
            (MixingTime::TooLong, MAX_STEPS)
        };
        let mixing = Mixing {
            time,
            curve: vec![(1, distance)],
        };
        Self {
            distribution,
            last_step,
            squares: vec![power.clone()],
            power,
            bisection: None,
            mixing,
        }
    }

    /// The answer, once it is done.
    pub fn result(&self) -> Option<&Mixing> {
        self.is_done().then_some(&self.mixing)
    }

    fn last_point(&self) -> (u64, f64) {
        *self
            .mixing
            .curve
            .last()
            .expect("the curve starts with a point")
    }

    fn extend_curve(&mut self) {
        let (steps, _) = self.last_point();
        let bits = steps.ilog2().saturating_sub(POINTS_PER_DOUBLING_LOG2) as usize;
        let (later, later_power) = (steps + (1 << bits), self.power.then(&self.squares[bits]));
        let distance = worst_distance(&later_power, &self.distribution);
        self.mixing.curve.push((later, distance));
        if later.is_power_of_two() {
            self.squares.push(later_power.clone());
        }
        let power = std::mem::replace(&mut self.power, later_power);
        if self.mixing.time == MixingTime::TooLong && is_mixed(distance) {
            self.bisection = Some(Bisection { steps, power, bits });
        }
    }

    fn bisect(&mut self, Bisection { steps, power, bits }: Bisection) {
        let Some(bits) = bits.checked_sub(1) else {
            self.mixing.time = MixingTime::Steps(steps + 1);
            return;
        };
        let middle = power.then(&self.squares[bits]);
        self.bisection = Some(if is_mixed(worst_distance(&middle, &self.distribution)) {
            Bisection { steps, power, bits }
        } else {
            Bisection {
                steps: steps + (1 << bits),
                power: middle,
                bits,
            }
        });
    }
}

impl Incremental for MixingSearch {
    fn advance(&mut self) {
        if let Some(bisection) = self.bisection.take() {
            self.bisect(bisection);
        } else if !self.is_done() {
            self.extend_curve();
        }
    }

    fn is_done(&self) -> bool {
        let (steps, distance) = self.last_point();
        // A log axis needs two points.
        self.bisection.is_none() && steps > 1 && (steps >= self.last_step || distance < NEGLIGIBLE)
    }
}

fn is_mixed(distance: f64) -> bool {
    distance <= MIXED + TIE_NOISE
}

fn worst_distance(power: &Block, distribution: &[f64]) -> f64 {
    let distance = |row: &[f64]| {
        row.iter()
            .zip(distribution)
            .map(|(a, b)| (a - b).abs())
            .sum::<f64>()
            / 2.0
    };
    power
        .steps
        .rows()
        .map(distance)
        .fold(0.0, f64::max)
        .min(1.0)
}

/// When all that decays has decayed.
fn settling_steps(chain: &Chain) -> u64 {
    let eigenvalues = Spectrum::of(chain).eigenvalues;
    let slowest = eigenvalues
        .iter()
        .map(|eigenvalue| eigenvalue.distance)
        .find(|&distance| distance > 0.0);
    let steps = (chain.contexts() + SETTLING_TIMES) as f64 / slowest.unwrap_or(1.0);
    (steps as u64).min(MAX_STEPS)
}
