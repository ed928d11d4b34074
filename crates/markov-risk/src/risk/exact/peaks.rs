//! Where on the circle the risk's generating function is nearly singular.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use crate::chain::structure::transition_matrix;
use crate::chain::{Chain, Start};
use crate::math::coefficient::ALL_TERMS_UP_TO;
use crate::math::eigenvalues;

/// An eigenvalue matters while |λ|^N is above e to the minus this.
const DECAY: f64 = 30.0;
/// The terms on each side of a peak that a window starts with.
const HALF_WIDTH: u64 = 10;
/// With K contexts, the eigenvalues that matter and are near 1 have their peaks below this times K.
const SLOW_PEAKS: u64 = 4;
/// From a stationary start, a period changes the risk by a share of about K/(2N). It is ignored
/// when N is above this times K.
const PERIOD_FADES: u64 = 10_000_000;
/// The solver's error in an eigenvalue near the unit circle, for each context.
const SOLVER_ERROR: f64 = 4.0 * f64::EPSILON;

/// The ranges of lattice terms that the chain's oscillations need, or `None` if its eigenvalues
/// cannot be found.
pub fn peaks(chain: &Chain, transitions: u64) -> Option<Vec<RangeInclusive<u64>>> {
    if transitions <= ALL_TERMS_UP_TO || least_decay_rate(chain) * transitions as f64 > DECAY {
        return Some(Vec::new());
    }
    let (size, length) = (chain.contexts() as u64, transitions as f64);
    let ignores_period = chain.start() == Start::Stationary && transitions > PERIOD_FADES * size;
    let error = SOLVER_ERROR * size as f64;
    let least_modulus = (-DECAY / length).exp() - error;

    let eigenvalues = eigenvalues(&transition_matrix(chain))?;
    let lasting = eigenvalues
        .iter()
        .filter(|value| value.norm() > least_modulus);
    let peaks = lasting.filter_map(|value| {
        let peak = (length * (value.arg().abs() / PI)).round() as u64;
        let half_width = match peak < SLOW_PEAKS * size {
            true => HALF_WIDTH,
            false if ignores_period => return None,
            false => HALF_WIDTH + (length * error / PI) as u64,
        };
        Some(peak.saturating_sub(half_width)..=peak + half_width)
    });
    Some(peaks.collect())
}

/// A lower bound on −ln|λ| for every eigenvalue but the 1, which spares dense chains the solver.
/// Two copies of the chain can draw the same symbol with probability δ = Σ_j min_i M_ij, and m in a
/// row unite them.
fn least_decay_rate(chain: &Chain) -> f64 {
    let least = |symbol| chain.rows().map(|row| row[symbol]).fold(1.0, f64::min);
    let shared: f64 = (0..chain.states()).map(least).sum();
    shared.powi(chain.order() as i32) / chain.order() as f64
}
