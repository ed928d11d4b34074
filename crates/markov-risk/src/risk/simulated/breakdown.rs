//! Where one estimator's risk comes from.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::estimate::Estimate;
use super::run::Run;
use super::tally::Tally;
use crate::Incremental;
use crate::chain::Chain;
use crate::estimator::{Estimator, Evidence, kl_loss};
use crate::risk::Risk;

/// A step is rare if n tries take it at most this often, or √n times if that is less.
const RARE_STEPS: f64 = 10.0;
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
    /// Of that, the loss on the choice among likely steps. See [`Split::on_likely_steps`].
    pub on_likely_steps: Risk,
}

/// The trajectories whose loss lies in a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LossBin {
    /// A bin that starts at 10⁻³/n also holds all smaller losses.
    pub from_nats: f64,
    pub to_nats: f64,
    pub probability: f64,
    /// Their part of the risk.
    pub risk_nats: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub total: Risk,
    /// By the chain rule a loss is that on whether the next step is a rare one and which, plus
    /// this: the probability of a likely step, times the divergence given that it is one.
    pub on_likely_steps: Risk,
    /// A step is rare if its probability is at most this.
    pub rare_up_to: f64,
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
    total: Estimate,
    oldest_age: u64,
    least_loss: f64,
    rare_up_to: f64,
    by_age: Vec<Tally>,
    likely: Tally,
    likely_by_age: Vec<Tally>,
    by_context: Vec<Tally>,
    /// For each bin, the sums of weight and of weight × loss.
    by_loss: Vec<(f64, f64)>,
}

impl Breakdown {
    /// As [`super::Simulation::new`]. `None` if the risk is infinite.
    pub fn new(chain: &Chain, n: u64, estimator: Estimator, seed: u64) -> Option<Self> {
        let oldest_age = n + 1 - chain.order() as u64;
        let by_age = vec![Tally::default(); oldest_age.ilog2() as usize + 1];
        Some(Self {
            total: Estimate::new(chain, n, estimator)?,
            run: Run::new(chain, n, seed),
            oldest_age,
            least_loss: LEAST_SCALED_LOSS / n as f64,
            rare_up_to: (RARE_STEPS / n as f64).min(1.0 / (n as f64).sqrt()),
            likely: Tally::default(),
            likely_by_age: by_age.clone(),
            by_age,
            by_context: vec![Tally::default(); chain.contexts()],
            by_loss: Vec::new(),
        })
    }

    /// `None` until an interval can be trusted.
    pub fn split(&self) -> Option<Split> {
        let total = &self.total.tally;
        // One more path as large as the largest could fall to a part that none has reached.
        let part = |tally: &Tally| match total.largest_value() {
            0.0 => self.total.risk(),
            largest => tally.risk(largest),
        };
        let age_bin = |(power, tally): (usize, &Tally)| AgeBin {
            ages: 1 << power..=self.oldest_age.min((2 << power) - 1),
            risk: part(tally),
            on_likely_steps: part(&self.likely_by_age[power]),
        };
        let edge = |bin: usize| self.least_loss * 10f64.powf(bin as f64 / LOSS_BINS_PER_DECADE);
        let all_probabilities: f64 = self.by_loss.iter().map(|sums| sums.0).sum();
        let loss_bin = |(bin, &(probability, risk)): (usize, &(f64, f64))| {
            (probability > 0.0).then(|| LossBin {
                from_nats: edge(bin),
                to_nats: edge(bin + 1),
                probability: probability / all_probabilities,
                risk_nats: risk / total.weight(),
            })
        };
        self.run.has_interval(self.total.estimator).then(|| Split {
            total: self.run.risk(&self.total),
            on_likely_steps: part(&self.likely),
            rare_up_to: self.rare_up_to,
            by_age: self.by_age.iter().enumerate().map(age_bin).collect(),
            by_context: self.by_context.iter().map(part).collect(),
            by_loss: self
                .by_loss
                .iter()
                .enumerate()
                .filter_map(loss_bin)
                .collect(),
            paths: self.run.paths(),
        })
    }
}

fn loss_on_likely_steps(truth: &[f64], guess: &[f64], rare_up_to: f64) -> f64 {
    let pairs = truth.iter().copied().zip(guess.iter().copied());
    let (truth, guess): (Vec<_>, Vec<_>) = pairs.filter(|pair| pair.0 > rare_up_to).unzip();
    let given = |part: &[f64]| {
        let total: f64 = part.iter().sum();
        Vec::from_iter(part.iter().map(|probability| probability / total))
    };
    truth.iter().sum::<f64>() * kl_loss(&given(&truth), &given(&guess))
}

impl Incremental for Breakdown {
    fn advance(&mut self) {
        self.run.draw_paths(|path, chain| {
            let mut by_age = vec![0.0; self.by_age.len()];
            let mut likely_by_age = by_age.clone();
            let mut by_context = vec![0.0; self.by_context.len()];
            for window in &path.windows {
                let truth = chain.row(window.evidence.last_context());
                let guess = self.total.estimator.guess(&window.evidence);
                let loss = kl_loss(truth, &guess);
                let weight = path.weight * window.weight;
                let age = window.evidence.age().ilog2() as usize;
                by_age[age] += weight * loss;
                likely_by_age[age] += weight * loss_on_likely_steps(truth, &guess, self.rare_up_to);
                by_context[window.evidence.last_context()] += weight * loss;
                // The cast takes every negative number to bin 0.
                let bin = ((loss / self.least_loss).log10() * LOSS_BINS_PER_DECADE) as usize;
                (self.by_loss).resize(self.by_loss.len().max(bin + 1), (0.0, 0.0));
                self.by_loss[bin].0 += weight;
                self.by_loss[bin].1 += weight * loss;
            }
            self.total.tally.add(by_age.iter().sum(), 0.0, path.weight);
            self.likely
                .add(likely_by_age.iter().sum(), 0.0, path.weight);
            for (tallies, parts) in [
                (&mut self.likely_by_age, likely_by_age),
                (&mut self.by_age, by_age),
                (&mut self.by_context, by_context),
            ] {
                for (tally, &part) in tallies.iter_mut().zip(&parts) {
                    tally.add(part, 0.0, path.weight);
                }
            }
        });
        if self.run.starts_over(self.total.steered_nats()) {
            self.total.tally.clear();
            self.likely.clear();
            self.likely_by_age.fill(Tally::default());
            self.by_age.fill(Tally::default());
            self.by_context.fill(Tally::default());
            self.by_loss.clear();
        }
    }

    fn is_done(&self) -> bool {
        self.run.stop_reason(&self.total).is_some()
    }
}
