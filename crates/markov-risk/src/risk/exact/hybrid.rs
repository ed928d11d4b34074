//! The hybrid (55) differs from add-½ only on step paths, which change state exactly once.

use crate::chain::Chain;
use crate::chain::structure::start_distribution;
use crate::estimator::hybrid_leaving_probability;
use crate::math::long_sum;

/// Stands for ln 0: its exponential is 0, and a run of no steps times it is no NaN.
const LOG_OF_ZERO: f64 = -1e3;

/// The step paths of a two-state chain that end in one state.
#[derive(Clone, Copy, Debug)]
pub struct StepPaths {
    /// The probability of starting in the other state, times that of leaving it.
    entry: f64,
    log_stay_before: f64,
    log_stay_after: f64,
}

impl StepPaths {
    pub fn ending_in(last: usize, chain: &Chain, start_distribution: &[f64]) -> Self {
        let log_stay = |state: usize| match (chain.row(state)[state], chain.row(state)[1 - state]) {
            (stay, leave) if leave < stay => (-leave).ln_1p(),
            (stay, _) => stay.ln().max(LOG_OF_ZERO),
        };
        Self {
            entry: start_distribution[1 - last] * chain.row(1 - last)[last],
            log_stay_before: log_stay(1 - last),
            log_stay_after: log_stay(last),
        }
    }

    /// The probability (62) of the path that stays put `waits` times and then spends `run` steps in
    /// its last state.
    pub fn probability(&self, run: f64, waits: f64) -> f64 {
        self.entry * (self.log_stay_before * waits + self.log_stay_after * (run - 1.0)).exp()
    }

    /// How far the longest run can shrink before its probability falls by a factor of e.
    fn calm_length(&self) -> f64 {
        1.0 / (self.log_stay_after - self.log_stay_before).max(f64::MIN_POSITIVE)
    }
}

/// The hybrid's risk less add-½'s, on the paths that end in each state.
///
/// After a run of ℓ steps, add-½ gives leaving the probability 1/(2ℓ), and the hybrid 1/(scale·ℓ).
pub fn corrections(chain: &Chain, n: u64, assumed_gap: Option<f64>) -> [f64; 2] {
    let scale = 1.0 / hybrid_leaving_probability(1.0, n as f64, assumed_gap);
    let start_distribution = start_distribution(chain);
    [0, 1].map(|last| {
        let paths = StepPaths::ending_in(last, chain, &start_distribution);
        let (stay, leave) = (chain.row(last)[last], chain.row(last)[1 - last]);
        let cost_of_leaving = leave * (scale / 2.0).ln();
        long_sum(n - 1, paths.calm_length(), |run, waits| {
            let gain_by_staying = ((scale - 2.0) / (scale * (2.0 * run - 1.0))).ln_1p();
            paths.probability(run, waits) * (cost_of_leaving - stay * gain_by_staying)
        })
    })
}
