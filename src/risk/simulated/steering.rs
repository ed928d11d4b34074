//! Importance sampling for transitions that a path seldom takes.
//!
//! Let T be the time at which a path first takes the transition e, and h(c) = E_c[wᵀ]. The chain
//! w·M(c, c′)·h(c′)/h(c), Doob's transform, leads to e through whatever barrier lies before it,
//! at a time spread over the path. After e the true chain takes over. Against the true law, such
//! a path has density wᵀ/h(start law), or wᵗ·h(X_t)/h(start law) if it ends at t < T.
//!
//! Most paths follow the true chain, some aim at one rare transition each, and some linger. A
//! path's weight is one over the density of that mixture, so no weight is large.

use super::horizon::Horizon;
use super::lingering::Lingering;
use super::tape::{Departure, Move, Tape};
use crate::chain::Chain;
use crate::chain::sampler::{Generator, Lottery};
use crate::chain::structure::{start_law, steps_from};

/// Transitions that are taken with less chance than this are aimed at.
const RARE: f64 = 0.1;
/// Below this chance a transition cannot move the risk by a fraction of the least error bar.
const NEGLIGIBLE: f64 = 1e-12;
/// A transition of chance ε gets the share 4√ε of the paths, which bounds its part of the variance.
const SHARE_PER_ROOT: f64 = 4.0;
const MAX_STEERED_SHARE: f64 = 0.35;
const LINGERING_SHARE: f64 = 0.35;

#[derive(Clone, Debug)]
struct Target {
    step: Move,
    /// h(c) is this times the expected visits from c to the transition's origin.
    scale: f64,
    /// h(start law)
    chance: f64,
    share: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Steering {
    start_law: Vec<f64>,
    targets: Vec<Target>,
    lingering: Option<Lingering>,
    plain_share: f64,
    /// Among the targets, then the true chain, then the lingering one.
    choice: Lottery,
}

impl Steering {
    pub fn new(chain: &Chain, transitions: u32, horizon: &Horizon) -> Self {
        let (start_law, discount) = (start_law(chain), horizon.discount(1));
        let mut targets = Vec::new();
        for from in 0..chain.contexts() {
            let by_start = start_law.iter().zip(horizon.visits.rows());
            let visits: f64 = by_start.map(|(chance, row)| chance * row[from]).sum();
            for (to, entry) in steps_from(chain, from) {
                let rate = discount * entry;
                let scale = rate / (1.0 + horizon.visits[(to, from)] * rate);
                let chance = visits * scale;
                if (NEGLIGIBLE..RARE).contains(&chance) {
                    targets.push(Target {
                        step: (from as u8, to as u8),
                        scale,
                        chance,
                        share: SHARE_PER_ROOT * chance.sqrt(),
                    });
                }
            }
        }
        let wanted: f64 = targets.iter().map(|target| target.share).sum();
        let granted = wanted.min(MAX_STEERED_SHARE);
        for target in &mut targets {
            target.share *= granted / wanted;
        }
        let lingering = Lingering::new(chain, transitions);
        let lingering_share = lingering.as_ref().map_or(0.0, |_| LINGERING_SHARE);
        let plain_share = 1.0 - granted - lingering_share;
        let shares = targets.iter().map(|target| target.share);
        Self {
            start_law,
            plain_share,
            choice: Lottery::new(shares.chain([plain_share, lingering_share])),
            targets,
            lingering,
        }
    }

    pub fn targets(&self) -> usize {
        self.targets.len()
    }

    /// The share of paths that do not follow the true chain.
    pub fn share(&self) -> f64 {
        1.0 - self.plain_share
    }

    pub fn depart(&self, chain: &Chain, horizon: &Horizon, generator: &mut Generator) -> Departure {
        let choice = self.choice.draw(generator);
        let target = self.targets.get(choice);
        let lingering = self
            .lingering
            .as_ref()
            .filter(|_| choice > self.targets.len());
        let promise = |context| target.map_or(1.0, |target| target.promise(context, horizon));
        let starts = self.start_law.iter().enumerate();
        let start = Lottery::new(starts.map(|(context, chance)| chance * promise(context)));
        Departure {
            context: start.draw(generator) as u8,
            detour: (target.map(|target| target.steered(chain, horizon)))
                .or_else(|| lingering.map(|lingering| lingering.chain.clone())),
            aim: target.map(|target| target.step),
        }
    }

    pub fn weight(&self, tape: &Tape, horizon: &Horizon) -> f64 {
        let (steps, last) = tape.end();
        let at_end = horizon.discount(steps);
        let density = |target: &Target| {
            let value = match tape.takes(target.step).first {
                0 => at_end * target.promise(usize::from(last), horizon),
                time => horizon.discount(time),
            };
            target.share * value / target.chance
        };
        let lingering = self.lingering.as_ref().map_or(0.0, |lingering| {
            LINGERING_SHARE * lingering.density(|step| tape.takes(step))
        });
        1.0 / (self.plain_share + lingering + self.targets.iter().map(density).sum::<f64>())
    }
}

impl Target {
    /// h(context)
    fn promise(&self, context: usize, horizon: &Horizon) -> f64 {
        self.scale * horizon.visits[(context, usize::from(self.step.0))]
    }

    fn steered(&self, chain: &Chain, horizon: &Horizon) -> Chain {
        let steered_row = |from: usize| -> Vec<f64> {
            let nexts = (chain.next_context(from, 0)..).zip(chain.row(from));
            let tilted = nexts.map(|(to, chance)| match (from as u8, to as u8) == self.step {
                true => *chance,
                false => chance * self.promise(to, horizon),
            });
            let total: f64 = tilted.clone().sum();
            // A context that cannot lead to the target is never entered before it.
            match total > 0.0 {
                true => tilted.map(|weight| weight / total).collect(),
                false => chain.row(from).to_vec(),
            }
        };
        let rows: Vec<Vec<f64>> = (0..chain.contexts()).map(steered_row).collect();
        Chain::from_rows(&rows).expect("each row is normalised")
    }
}
