//! Which windows of a path are worth reading.
//!
//! Every estimator's loss is at most about k·S, where S is the mean over a window's suffixes of
//! 1/(d + k), and d counts the suffix's earlier visits to its last context. Picking windows with
//! probability proportional to S therefore leaves no heavy tail. That takes no scan of the path:
//! choose where a suffix starts, a context, and d with probability proportional to 1/(d + k). The
//! window ends at the visit that follows those d.
//!
//! Each context visited gets the same share of the picks, so that a brief visit is not overlooked.

use std::ops::Range;

use rand::RngExt;

use super::tape::Tape;
use crate::chain::sampler::{Categorical, Generator};

/// How many evenly spaced suffix starts are used. S varies slowly with the start, so a few suffice.
pub(super) const SUFFIX_STARTS: u32 = 12;
/// The multiples of this number fill the unit interval evenly.
const GOLDEN_FRACTION: f64 = 0.618_033_988_749_895;

/// A window, named by the visit at which it ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pick {
    pub context: u8,
    /// The visits to that context earlier on the tape.
    pub earlier_visits: u32,
    /// Over all picks of a window, this adds up on average to its Σ_suffixes 1/(d + k).
    pub weight: f64,
}

/// The windows that one suffix start and one context lead to.
#[derive(Clone)]
struct Stratum {
    context: u8,
    visits_before_start: u32,
    /// The values of d + k.
    denominators: Range<u32>,
    /// ∫ dx/x over them.
    mass: f64,
}

impl Stratum {
    fn new(context: u8, visits_before_start: u32, denominators: Range<u32>) -> Self {
        Self {
            context,
            visits_before_start,
            mass: (denominators.len() as f64 / f64::from(denominators.start)).ln_1p(),
            denominators,
        }
    }

    fn pick(&self, fraction: f64, states: u32, weight: f64) -> Pick {
        let smooth = f64::from(self.denominators.start) * (fraction * self.mass).exp();
        let denominator = (smooth as u32).min(self.denominators.end - 1);
        let wanted = 1.0 / f64::from(denominator);
        Pick {
            context: self.context,
            earlier_visits: self.visits_before_start + denominator - states,
            weight: weight * wanted / wanted.ln_1p(),
        }
    }
}

/// `count` picks among the windows that end in `ends`, judged by their last `reach` transitions.
pub(super) fn pick_windows(
    tape: &mut Tape,
    (ends, reach): (Range<u32>, u32),
    states: u32,
    count: usize,
    generator: &mut Generator,
) -> Vec<Pick> {
    let starts = ends.start - reach..ends.end;
    let spacing = starts.len() as f64 / f64::from(SUFFIX_STARTS);
    let shift: f64 = generator.random();
    let (at_first_end, at_last_end) =
        (tape.visits_before(ends.start), tape.visits_before(ends.end));
    let mut by_context: Vec<Vec<Stratum>> = vec![Vec::new(); at_last_end.len()];
    for index in 0..SUFFIX_STARTS {
        let start = starts.start + ((f64::from(index) + shift) * spacing) as u32;
        let at_start = tape.visits_before(start);
        let at_reach = match start + reach + 1 {
            beyond if beyond < ends.end => tape.visits_before(beyond),
            _ => at_last_end.clone(),
        };
        for (context, &before) in at_start.iter().enumerate() {
            let denominator = |visits: u32| visits.saturating_sub(before) + states;
            let denominators = denominator(at_first_end[context])..denominator(at_reach[context]);
            if !denominators.is_empty() {
                by_context[context].push(Stratum::new(context as u8, before, denominators));
            }
        }
    }
    // Each stratum with the mass of its whole context.
    let mut strata = Vec::new();
    for of_context in &by_context {
        let total: f64 = of_context.iter().map(|stratum| stratum.mass).sum();
        strata.extend(of_context.iter().map(|stratum| (stratum, total)));
    }
    let choice = Categorical::new(strata.iter().map(|(stratum, total)| stratum.mass / total));
    let weight = spacing * choice.total() / count as f64;
    let (across, within): (f64, f64) = generator.random();
    let pick = |index: f64| {
        let (stratum, total) = strata[choice.at((index + across) / count as f64)];
        let fraction = (within + index * GOLDEN_FRACTION).fract();
        stratum.pick(fraction, states, weight * total)
    };
    (0..count).map(|index| pick(index as f64)).collect()
}
