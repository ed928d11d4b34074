//! Sums of up to 10¹⁵ smooth terms, from a few hundred of them.

use std::iter::successors;
use std::num::NonZero;
use std::sync::LazyLock;

use gauss_quad::GaussLegendre;

/// The terms at each end that are added one by one.
const HEAD: usize = 12;
/// The midpoint form of Euler and Maclaurin's correction, in the differences δ, δ³, δ⁵ and δ⁷.
const CORRECTIONS: [f64; 4] = [
    1.0 / 24.0,
    -17.0 / 5760.0,
    367.0 / 967_680.0,
    -27_859.0 / 464_486_400.0,
];
/// Up to this many terms, adding them all is as quick.
const SHORT: u64 = 64;
/// The widest panel, in the logarithm of the distance from an end. Ten Gauss nodes integrate any
/// decaying exponential over it to about 10⁻¹⁰.
const PANEL_LOG_WIDTH: f64 = 2.0;

const PANEL_NODES: NonZero<usize> = NonZero::new(10).unwrap();

static PANEL_RULE: LazyLock<GaussLegendre> = LazyLock::new(|| GaussLegendre::new(PANEL_NODES));

/// Σ term(ℓ, last − ℓ) over ℓ = 1, …, last, to about nine digits.
///
/// The term is also called between the integers. It must vary no faster than a mixture of powers of
/// ℓ and exponentials, and slowly over the last `calm_length` values of ℓ.
pub fn long_sum(last: u64, calm_length: f64, term: impl Fn(f64, f64) -> f64) -> f64 {
    let end = last as f64;
    if last <= SHORT {
        return (1..=last).map(|l| term(l as f64, end - l as f64)).sum();
    }
    let middle = (end + 1.0) / 2.0;
    half_sum(middle, 0.0, |l| term(l, end - l))
        + half_sum(middle, calm_length, |back| {
            term(end + 1.0 - back, back - 1.0)
        })
}

/// The share of the sum from 1 up to `middle`.
fn half_sum(middle: f64, calm_length: f64, term: impl Fn(f64) -> f64) -> f64 {
    let mut values: [f64; HEAD + CORRECTIONS.len()] = std::array::from_fn(|i| term(i as f64 + 1.0));
    let mut sum: f64 = values[..HEAD].iter().sum();
    let mut around_edge = &mut values[HEAD - CORRECTIONS.len()..];
    for order in 1..2 * CORRECTIONS.len() {
        for i in 1..around_edge.len() {
            around_edge[i - 1] = around_edge[i] - around_edge[i - 1];
        }
        let shorter = around_edge.len() - 1;
        around_edge = &mut around_edge[..shorter];
        if order % 2 == 1 {
            sum += CORRECTIONS[order / 2] * around_edge[shorter / 2];
        }
    }

    let edge = HEAD as f64 + 0.5;
    let calm_end = calm_length.clamp(edge, middle);
    if calm_end > edge {
        sum += PANEL_RULE.integrate(edge, calm_end, &term);
    }
    let log_span = (middle / calm_end).ln();
    let panels = (log_span / PANEL_LOG_WIDTH).ceil();
    let width = log_span / panels;
    let growth = width.exp();
    if panels > 0.0 {
        // All panels have one shape, so a node moves to the next by a multiplication.
        sum += PANEL_RULE.integrate(0.0, width, |log| {
            let nodes = successors(Some(calm_end * log.exp()), |x| Some(x * growth));
            nodes.take(panels as usize).map(|x| x * term(x)).sum()
        });
    }
    sum
}
