//! Where one estimator's risk comes from.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::run::Run;
use super::simulation::{is_infinite, simulated};
use super::tally::Tally;
use super::windows::Window;
use crate::chain::Chain;
use crate::estimator::Estimator;
use crate::risk::Risk;

const LOSS_BINS_PER_DECADE: f64 = 4.0;
/// Losses below this multiple of 1/n share the first bin. Together they add next to nothing.
pub const LEAST_SCALED_LOSS: f64 = 1e-3;

/// The trajectories that first entered their last context ℓ symbols before their end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgeBin {
    /// ℓ: 1, then 2 to 3, 4 to 7 and so on, up to n − m + 1.
    pub ages: RangeInclusive<u64>,
    /// Their part of the risk.
    pub risk: Risk,
}

/// The trajectories whose loss lies in a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LossBin {
    /// A bin that starts at 10⁻³/n also holds all smaller losses.
    pub from_nats: f64,
    pub to_nats: f64,
    pub chance: f64,
    /// Their part of the risk.
    pub risk_nats: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub total: Risk,
    pub by_age: Vec<AgeBin>,
    /// The part from the trajectories that end in each context.
    pub by_context: Vec<Risk>,
    /// In rising order, four to a decade. Empty bins are left out.
    pub by_loss: Vec<LossBin>,
    pub paths: u64,
}

/// Runs until the total is known to 1%, or until its work limit.
#[derive(Clone, Debug)]
pub struct Breakdown {
    run: Run,
    estimator: Estimator,
    oldest_age: u64,
    least_loss: f64,
    total: Tally,
    by_age: Vec<Tally>,
    by_context: Vec<Tally>,
    /// For each bin, the sums of weight and of weight × loss.
    by_loss: BTreeMap<u32, (f64, f64)>,
}

impl Breakdown {
    /// As [`super::Simulation::new`]. `None` if the risk is infinite.
    pub fn new(chain: &Chain, n: u64, estimator: Estimator, seed: u64) -> Option<Self> {
        let oldest_age = n + 1 - chain.order() as u64;
        (!is_infinite(chain, n, estimator)).then(|| Self {
            run: Run::new(chain, n, seed),
            estimator,
            oldest_age,
            least_loss: LEAST_SCALED_LOSS / n as f64,
            total: Tally::default(),
            by_age: vec![Tally::default(); oldest_age.ilog2() as usize + 1],
            by_context: vec![Tally::default(); chain.contexts()],
            by_loss: BTreeMap::new(),
        })
    }

    pub fn advance(&mut self) {
        self.run.advance(|path, chain| {
            let mut parts = vec![0.0; self.by_age.len()];
            let mut endings = vec![0.0; self.by_context.len()];
            for window @ Window { weight, age, .. } in &path.windows {
                let (loss, weight) = (window.loss(self.estimator, chain), path.weight * weight);
                parts[age.ilog2() as usize] += weight * loss;
                endings[window.last_context()] += weight * loss;
                // The cast takes every negative number to bin 0.
                let bin = (libm::log10(loss / self.least_loss) * LOSS_BINS_PER_DECADE) as u32;
                let sums = self.by_loss.entry(bin).or_default();
                *sums = (sums.0 + weight, sums.1 + weight * loss);
            }
            self.total.add(parts.iter().sum(), 0.0, path.weight);
            let tallies = self.by_age.iter_mut().chain(&mut self.by_context);
            for (tally, part) in tallies.zip(parts.into_iter().chain(endings)) {
                tally.add(part, 0.0, path.weight);
            }
        });
    }

    pub fn is_done(&self) -> bool {
        self.run.is_done([self.total.estimate(None)].into_iter())
    }

    /// `None` until an interval can be trusted.
    pub fn split(&self) -> Option<Split> {
        let age_bin = |(power, tally): (usize, &Tally)| AgeBin {
            ages: 1 << power..=self.oldest_age.min((2 << power) - 1),
            risk: simulated(tally.estimate(None)),
        };
        let edge = |bin: u32| self.least_loss * libm::exp10(f64::from(bin) / LOSS_BINS_PER_DECADE);
        let all_chances: f64 = self.by_loss.values().map(|sums| sums.0).sum();
        let loss_bin = |(&bin, &(chance, risk)): (&u32, &(f64, f64))| LossBin {
            from_nats: edge(bin),
            to_nats: edge(bin + 1),
            chance: chance / all_chances,
            risk_nats: risk / self.total.weight(),
        };
        self.run.has_interval().then(|| Split {
            total: simulated(self.total.estimate(None)),
            by_age: self.by_age.iter().enumerate().map(age_bin).collect(),
            by_context: self
                .by_context
                .iter()
                .map(|tally| simulated(tally.estimate(None)))
                .collect(),
            by_loss: self.by_loss.iter().map(loss_bin).collect(),
            paths: self.run.paths(),
        })
    }
}
