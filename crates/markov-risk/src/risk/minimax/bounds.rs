//! The paper's bounds in closed form, for k states, order m and lengths n > m.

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
