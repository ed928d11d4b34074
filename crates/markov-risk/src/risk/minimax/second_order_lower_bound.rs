//! The lower bound for binary chains of order 2: the prior (109), with its two rates freed.
//!
//! The rows 11, 12, 21, 22 are (1 − a, a), (q, p), (b, 1 − b), (p, q), with p = 1 − q uniform. The
//! Bayes rule is add-one on the counts of p and q, pooled over rows 12 and 22. Mark those steps
//! with x and y, and put X = wpx, Y = wqy. The paths that end in 12 or 22 have the generating
//! function
//!
//! ```text
//! [α + s + (α + sg)(X − Y)] / [(1 − Y)(1 − gY) − gX²]
//! ```
//!
//! where s = a/(3a + b) is the stationary probability of each context but 11, g is the passage from
//! 21 to 12, and α is the first arrival at 12 from a start other than 22. The denominator is
//! quadratic in the marks, so each count is a mixture of two geometric ones.

use num_complex::Complex64;

use super::coin_prior::{PairRates, mean_over_coins};
use crate::chain::Chain;
use crate::math::coefficient::{Point, Value};
use crate::math::{Geometric, LogMean, shortfall};
use crate::risk::Risk;
use crate::risk::exact::peaks::peaks;
use crate::risk::exact::series::transitions;

/// Only coins within about 1/N of 0 or 1 make the chain nearly periodic, which changes their risk
/// by a share of about 1/N. Past this N, that is below 10⁻⁶ of the lower bound.
const PERIODS_FADE: u64 = 1000;

/// The prior's Bayes risk, as `AtLeast`. It is `None` if n is out of range, a rate is no
/// probability, or the coin is too rarely tossed for the digits to be had.
pub fn second_order_lower_bound(n: u64, rates: PairRates) -> Option<Risk> {
    let PairRates { enter, leave } = rates;
    let member = |p: f64| {
        let rows = [
            [1.0 - enter, enter],
            [1.0 - p, p],
            [leave, 1.0 - leave],
            [p, 1.0 - p],
        ];
        Chain::from_rows(&rows).ok()
    };
    let transitions = transitions(&member(0.0)?, n)?;
    let mut windows = Vec::new();
    if transitions <= PERIODS_FADE {
        for p in [0.0, 1.0] {
            windows.extend(peaks(&member(p)?, transitions)?);
        }
    }
    let (add_one, add_two) = (&*LogMean::shifted_by(1.0), &*LogMean::shifted_by(2.0));
    mean_over_coins(transitions, &windows, |point| {
        let paths = Paths::at(point, rates);
        move |[p, q]: [f64; 2]| {
            let mut both_ways = paths.risk(p, q, add_one, add_two);
            both_ways += paths.risk(q, p, add_one, add_two);
            both_ways * Complex64::from(0.5)
        }
    })
}

/// The parts of the generating function that do not depend on the coin.
struct Paths {
    w: Complex64,
    /// 1 − w
    w_defect: Complex64,
    g: Complex64,
    /// 1 − g
    g_defect: Complex64,
    /// α + sg
    arrival: Complex64,
    /// The function's value without marks: 2s/(1 − w).
    total: Complex64,
}

/// A count's two geometric parts: their means, and the weight of the smaller.
struct Mixture {
    major: Complex64,
    minor: Complex64,
    minor_weight: Complex64,
}

impl Paths {
    fn at(point: Point, PairRates { enter, leave }: PairRates) -> Self {
        let (w, w_defect) = point.with_complement();
        let share = enter / (3.0 * enter + leave);
        let waiting = (w_defect + w * enter).inv();
        let g_defect = w_defect * (1.0 + w * leave * waiting);
        let g = w * (1.0 - leave + w * enter * leave * waiting);
        Self {
            w,
            w_defect,
            g,
            g_defect,
            arrival: share * (w * leave * waiting + 1.0 + 2.0 * g),
            total: 2.0 * share / w_defect,
        }
    }

    /// The generating function of E ln(P + Q + 2) + Σ p·(ln p − E ln(P + 1)), over both counts.
    fn risk(&self, p: f64, q: f64, add_one: &LogMean, add_two: &LogMean) -> Value {
        let [of_p, of_q, of_both] = self.counts(p, q);
        let mut risk = self.mean_log_excess(&of_both, add_two);

        // What is left is ln(1 + v) + Σ p·(ln p − ln(1 + u)), in the major means. The means of the
        // two counts add up to those of their sum, so the minor ones give u_p + u_q − v exactly.
        let scale = (1.0 + of_both.major).inv();
        let mut logs = Value::from((of_p.minor + of_q.minor - of_both.minor - 1.0) * scale);
        for (probability, count) in [(p, of_p), (q, of_q)] {
            let ratio = (1.0 + count.major) * scale / probability;
            logs += (probability * shortfall(ratio - 1.0, ratio)).into();
            risk += self.mean_log_excess(&count, add_one) * Complex64::from(-probability);
        }
        risk += logs * self.total;
        risk
    }

    /// The counts of p, of q, and of both.
    fn counts(&self, p: f64, q: f64) -> [Mixture; 3] {
        let (x, y, g) = (self.w * p, self.w * q, self.g);
        let y_defect = self.w_defect + x;
        let unmarked = (self.g_defect * y_defect + g * self.w_defect * (y_defect + x)).inv();
        // With marks 1 − t: the numerator's term in t, and the denominator's in t and t².
        let of_p = [-self.arrival * x, 2.0 * g * x * x, -g * x * x];
        let of_q = [
            self.arrival * y,
            y * (self.g_defect + 2.0 * g * y_defect),
            g * y * y,
        ];
        let of_both = [0, 1, 2].map(|i| of_p[i] + of_q[i]);
        [of_p, of_q, of_both].map(|terms| {
            let [slope, sum, product] = terms.map(|term| term * unmarked);
            let root = (sum * sum - 4.0 * product).sqrt();
            let difference = if (root * sum.conj()).re < 0.0 {
                -root
            } else {
                root
            };
            let major = (sum + difference) / 2.0;
            let minor = product / major;
            Mixture {
                major,
                minor,
                minor_weight: (slope - self.total * minor) / difference,
            }
        })
    }

    /// The generating function of E ln(count + c) − ln(1 + the major mean) + γ_Euler.
    fn mean_log_excess(&self, count: &Mixture, table: &LogMean) -> Value {
        let [major, minor] = [count.major, count.minor].map(Geometric::with_mean);
        let mut excess = Value::from((self.total - count.minor_weight) * table.excess(&major));
        excess += (count.minor_weight * (table.excess(&minor) + minor.log() - major.log())).into();
        excess
    }
}
