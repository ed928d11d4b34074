//! Upper bounds in closed form, for k states, order m and lengths n > m.

use super::class::{Class, MinimaxBound};
use crate::risk::Risk;

/// Lemma 7 and (99), in nats: add-one's redundancy over n symbols of any chain is at most
/// d·(ln(1 + (n − m)/d) + 1) + m·ln k, where d = kᵐ(k − 1).
pub fn redundancy_bound(states: usize, order: usize, n: u64) -> f64 {
    let (k, m) = (states as f64, order as f64);
    let parameters = k.powf(m) * (k - 1.0);
    parameters * (((n as f64 - m) / parameters).ln_1p() + 1.0) + m * k.ln()
}

/// By Lemma 6, Cesàro's risk on any stationary chain is at most the redundancy over n + 1 symbols,
/// divided by n + 1 − m.
pub fn proved_upper_bound(states: usize, order: usize, n: u64) -> Risk {
    Risk::AtMost(redundancy_bound(states, order, n + 1) / ((n + 1) as f64 - order as f64))
}

/// Add-½'s largest regret over this many transitions, which need not be a whole number.
///
/// On a row that is left N times the regret is largest if it is always left the same way, and is
/// then Σ_{t<N} ln((t + k/2)/(t + ½)). That is concave in N, so equal rows give the largest total.
pub(super) fn add_half_regret(states: usize, order: usize, transitions: f64) -> f64 {
    /// Beyond this N, ln Γ(N + x) − ln Γ(N + ½) loses digits, and ψ < ln bounds it closely.
    const LONG: f64 = 1e6;
    let (half_k, contexts) = (states as f64 / 2.0, (states as f64).powi(order as i32));
    let visits = transitions / contexts;
    let growth = match visits < LONG {
        true => libm::lgamma(visits + half_k) - libm::lgamma(visits + 0.5),
        false => (half_k - 0.5) * (visits + half_k).ln(),
    };
    contexts * (growth + libm::lgamma(0.5) - libm::lgamma(half_k))
}

/// Lemma 6 with add-½ in place of add-one, which halves the bound: the mean of add-½ over all
/// suffixes loses at most its regret over n + 1 − m transitions, divided by their number.
pub(super) fn add_half_cesaro_bound(class: Class, n: u64) -> MinimaxBound {
    let transitions = (n + 1 - class.order as u64) as f64;
    let nats = add_half_regret(class.states, class.order, transitions) / transitions;
    MinimaxBound::proved_for(nats, "the Cesàro average of add-½")
}

/// The uniform guess loses ln k, less the entropy of the true row.
pub(super) fn uniform_guess_bound(states: usize) -> MinimaxBound {
    MinimaxBound::proved_for((states as f64).ln(), "the uniform guess")
}
