//! The probability that Cesàro gives to each symbol of a path as it arrives.
//!
//! The sums are those of `running_cesaro`, which makes symbols cheap and guesses dear. Here every
//! symbol is guessed, so the kernel is written as a sum of exponentials instead:
//!
//! ```text
//! 1/x = ∫ exp(−λx) dλ,    by the trapezoid rule in t, where λ = exp(t − exp(−t)) / (largest x).
//! ```
//!
//! Under one exponential, all that is past fades by the same factor at each visit.

use crate::chain::MAX_STATES;

/// The rule errs by about exp(−π²/step), times 20: 10⁻¹².
const STEP: f64 = 0.32;
/// The integrand is below 10⁻¹² before this t, and past this λx.
const FIRST_NODE: f64 = -3.4;
const LAST_EXPONENT: f64 = 30.0;
/// A symbol returns within this many visits on average. A longer wait takes several passes.
const LONGEST_WAIT: u32 = MAX_STATES as u32;

/// A number for each exponential.
type Terms = Box<[f64]>;

/// The visits to one context.
#[derive(Clone, Debug)]
struct Visits {
    count: u32,
    /// The suffixes that hold one of them.
    suffixes: u32,
    /// W_N
    gaps: Terms,
    /// For each symbol j: the last visit that it followed, and Σ_{v: y_v = j} W_v as it was then.
    symbols: Box<[(u32, Terms)]>,
}

#[derive(Debug)]
struct Kernel {
    weights: Terms,
    /// For each wait, 1 − exp(−λ·wait). The factor that is kept would round to few useful digits.
    fading: Box<[Terms]>,
}

impl Kernel {
    /// For 1/(d + k), where d runs from 0 to `length`.
    fn new(states: usize, length: usize) -> Self {
        let (least, largest) = (states as f64, (length + states) as f64);
        let span = (LAST_EXPONENT * largest / least).ln() - FIRST_NODE;
        let (mut rates, mut weights) = (Vec::new(), Vec::new());
        for node in 0..=(span / STEP).ceil() as u32 {
            let t = FIRST_NODE + STEP * f64::from(node);
            let rate = (t - (-t).exp()).exp() / largest;
            rates.push(rate);
            weights.push(STEP * rate * (1.0 + (-t).exp()) * (-rate * least).exp());
        }
        let after = |wait: u32| {
            let lost = |rate: &f64| -(-rate * f64::from(wait)).exp_m1();
            rates.iter().map(lost).collect()
        };
        Self {
            weights: weights.into(),
            fading: (0..LONGEST_WAIT + 1).map(after).collect(),
        }
    }

    fn observe(&self, visits: &mut Visits, time: u32, symbol: usize) -> f64 {
        let gap = f64::from(time + 1 - visits.suffixes);
        visits.suffixes = time + 1;
        visits.count += 1;
        let (last_seen, sums) = &mut visits.symbols[symbol];
        let mut wait = visits.count - std::mem::replace(last_seen, visits.count);
        while wait > LONGEST_WAIT {
            for term in 0..sums.len() {
                sums[term] -= sums[term] * self.fading[LONGEST_WAIT as usize][term];
            }
            wait -= LONGEST_WAIT;
        }
        let (gaps, sums, weights) = (&mut *visits.gaps, &mut **sums, &*self.weights);
        let (lost_now, lost_since) = (&*self.fading[1], &*self.fading[wait as usize]);
        // These spare the loop its bounds checks.
        let terms = weights.len();
        assert!(gaps.len() == terms && sums.len() == terms);
        assert!(lost_now.len() == terms && lost_since.len() == terms);
        let mut total = 0.0;
        for term in 0..terms {
            let latest = gaps[term] + (gap * weights[term] - gaps[term] * lost_now[term]);
            let sum = sums[term] + (latest - sums[term] * lost_since[term]);
            (gaps[term], sums[term]) = (latest, sum);
            total += sum;
        }
        total / f64::from(time + 1)
    }
}

/// A symbol costs O(log n). `time` is the number of transitions that came before.
#[derive(Debug)]
pub struct CesaroScorer {
    kernel: Kernel,
    contexts: Box<[Visits]>,
}

impl CesaroScorer {
    /// For a path of up to `length` symbols.
    pub fn new(states: usize, order: usize, length: usize) -> Self {
        let kernel = Kernel::new(states, length);
        let zeros: Terms = vec![0.0; kernel.weights.len()].into();
        let unvisited = Visits {
            count: 0,
            suffixes: 0,
            gaps: zeros.clone(),
            symbols: vec![(0, zeros); states].into(),
        };
        Self {
            kernel,
            contexts: vec![unvisited; states.pow(order as u32)].into(),
        }
    }

    /// Notes that `symbol` followed `context`, and returns the probability that it had been given.
    pub fn observe(&mut self, context: usize, time: u32, symbol: usize) -> f64 {
        (self.kernel).observe(&mut self.contexts[context], time, symbol)
    }

    /// The guessed distribution of the symbol after `context`.
    pub fn guess(&self, context: usize, time: u32) -> Vec<f64> {
        let visits = &self.contexts[context];
        let probability = |symbol| self.kernel.observe(&mut visits.clone(), time, symbol);
        (0..visits.symbols.len()).map(probability).collect()
    }
}
