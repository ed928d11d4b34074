//! What an error bar must allow for when c is small: a common transition that goes unseen.
//!
//! One that is due λ times in a window is missed with probability about e^−λ, and add-c then loses
//! about (λ/N)·ln(λ/c). That can be much of the risk long before any path has shown it.

/// Below 1 the paths show misses at once, and from 40 on a miss adds nothing.
const TIMES_DUE: std::ops::Range<f64> = 1.0..40.0;
/// λ is rounded down to a multiple of this, which keeps the list short.
const RESOLUTION: f64 = 0.25;
/// The allowance fades as the paths come to hold this many misses, and their own scatter shows it.
const MISSES_TO_SHOW: f64 = 4.0;

#[derive(Clone, Debug)]
pub(super) struct MissedTransitions {
    /// N, the transitions in a window.
    transitions: f64,
    /// The values of λ.
    times_due: Vec<f64>,
}

impl MissedTransitions {
    pub fn new(transitions: u32) -> Self {
        Self {
            transitions: f64::from(transitions),
            times_due: Vec::new(),
        }
    }

    pub fn note(&mut self, times_due: f64) {
        let rounded = (times_due / RESOLUTION).floor() * RESOLUTION;
        if TIMES_DUE.contains(&rounded) && !self.times_due.contains(&rounded) {
            self.times_due.push(rounded);
        }
    }

    /// The most that one transition's misses may add to add-c's risk, unseen by `paths` paths.
    pub fn allowance_nats(&self, smoothing: f64, paths: u64) -> f64 {
        let allowance = |&times_due: &f64| {
            let probability = (-times_due).exp();
            let loss = times_due / self.transitions * (times_due / smoothing).ln();
            probability * loss * (-probability * paths as f64 / MISSES_TO_SHOW).exp()
        };
        self.times_due.iter().map(allowance).fold(0.0, f64::max)
    }
}
