//! The KL loss of a guess.

/// Below this |x|, x − ln(1 + x) loses more digits than its series does.
const SERIES_RADIUS: f64 = 1e-3;

/// D(truth ‖ guess) in nats, as Σ_j [q_j − p_j − p_j·ln(q_j/p_j)].
///
/// No term is negative, so nothing cancels and a loss of 10⁻¹⁵ keeps its digits.
pub fn kl_loss(truth: &[f64], guess: &[f64]) -> f64 {
    truth.iter().zip(guess).map(|(&p, &q)| term(p, q)).sum()
}

fn term(p: f64, q: f64) -> f64 {
    if p == 0.0 {
        return q;
    }
    let x = (q - p) / p;
    if x.abs() < SERIES_RADIUS {
        p * x * x * (1.0 / 2.0 - x * (1.0 / 3.0 - x * (1.0 / 4.0 - x / 5.0)))
    } else if x.abs() < 0.5 {
        p * (x - x.ln_1p())
    } else {
        q - p - p * (q.ln() - p.ln())
    }
}
