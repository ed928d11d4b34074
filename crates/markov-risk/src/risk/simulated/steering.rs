//! Importance sampling for transitions that a path seldom takes.
//!
//! Let T be the time at which a path first takes the transition e, and h(c) = E_c[wᵀ]. The chain
//! w·M(c, c′)·h(c′)/h(c), Doob's transform, leads to e through whatever barrier lies before it,
//! at a time spread over the path. After e the true chain takes over. Against the true
//! distribution, such a path has density wᵀ/h(start distribution), or wᵗ·h(X_t)/h(start
//! distribution) if it ends at t < T.
//!
//! Most paths follow the true chain, some aim at one rare transition each, and some linger. A
//! path's weight is one over the density of that mixture, so no weight is large.
//!
//! How much a rare transition matters depends on the *scale*, n times the risk. A path that takes
//! it loses about 1/n, so a transition of probability ε makes up about ε/scale of the risk.

use std::ops::Range;

use super::horizon::DiscountedVisits;
use super::lingering::Lingering;
use super::misses::MissedTransitions;
use super::moves::Move;
use super::tape::{PathStart, Tape};
use crate::chain::Chain;
use crate::chain::sampler::{Categorical, Generator};
use crate::chain::structure::{start_distribution, steps_from};

/// The mean time to a target, in windows' lengths. A late take weighs w⁻ᵀ, so this must exceed the
/// mean of a tape's random tail, which is 1, or the variance is infinite.
const HORIZON_WINDOWS: u32 = 2;
/// Transitions that are taken with less probability than this are aimed at.
const RARE: f64 = 0.1;
/// A transition that makes up less of the risk than this is not aimed at.
const NEGLIGIBLE: f64 = 1e-12;
/// One that makes up the part x gets the share 4√x of the paths, which bounds its variance.
const SHARE_PER_ROOT: f64 = 4.0;
/// Add-one's scale is seldom below this.
pub(super) const USUAL_SCALE: f64 = 1.0;
/// Steering serves down to this part of the scale that it is made for.
const LEAST_PART_OF_SCALE: f64 = 0.1;
/// Fewer paths say too little about their own spread.
const MIN_PATHS: f64 = 32.0;
/// A transition that is due only this often in a window skews the losses: a few paths, which take
/// it twice or more, carry much of the risk. A small sample that lacks them is both low and narrow.
const FEW_TIMES_DUE: Range<f64> = 0.05..10.0;
const MIN_PATHS_IF_SKEWED: f64 = 64.0;
/// Only some steered paths meet their event inside a window, so steering calls for more.
const EXTRA_PATHS_IF_ALL_STEERED: f64 = 200.0;
/// A transition that could make up much of the risk is to be taken this often before any interval.
const TAKES_IF_DECISIVE: f64 = 24.0;
/// If more paths than this are needed, such transitions are hundreds, and the paths sample them.
const MAX_PATHS_IF_DECISIVE: f64 = 4000.0;
const MAX_STEERED_SHARE: f64 = 0.35;
const LINGERING_SHARE: f64 = 0.35;

/// A rare transition that some paths are led to.
#[derive(Clone, Debug)]
struct Target {
    step: Move,
    /// h(c) is this times the expected visits from c to the transition's origin.
    per_visit: f64,
    /// h(start distribution), which is about the probability that a path takes the transition.
    probability: f64,
    /// The share of all paths that aim at it.
    share: f64,
}

/// The mixture of chains that paths are drawn from.
#[derive(Clone, Debug)]
pub(super) struct Steering {
    horizon: DiscountedVisits,
    scale: f64,
    start_distribution: Vec<f64>,
    targets: Vec<Target>,
    pub misses: MissedTransitions,
    lingering: Vec<Lingering>,
    is_skewed: bool,
    plain_share: f64,
    /// Chooses among the targets, then the true chain, then the lingering ones.
    choice: Categorical,
}

impl Steering {
    pub fn new(chain: &Chain, transitions: u32, scale: f64) -> Self {
        let horizon = DiscountedVisits::new(chain, HORIZON_WINDOWS * transitions);
        let (start_distribution, discount) = (start_distribution(chain), horizon.discount(1));
        let (mut targets, mut misses) = (Vec::new(), MissedTransitions::new(transitions));
        let mut is_skewed = false;
        for from in 0..chain.contexts() {
            let by_start = start_distribution.iter().zip(horizon.visits.rows());
            let visits: f64 = by_start
                .map(|(probability, row)| probability * row[from])
                .sum();
            for (to, entry) in steps_from(chain, from) {
                let rate = discount * entry;
                let per_visit = rate / (1.0 + horizon.visits[(to, from)] * rate);
                let probability = visits * per_visit;
                // If T is exponential, the odds of h are its rate times the horizon. They overstate
                // a transition that is only taken early, as its count does one that comes in
                // bursts.
                let times_due = (probability / (1.0 - probability)).min(visits * rate);
                let times_due = times_due / f64::from(HORIZON_WINDOWS);
                misses.note(times_due);
                is_skewed |= FEW_TIMES_DUE.contains(&times_due);
                let part = (probability / scale).min(RARE);
                if (f64::MIN_POSITIVE..RARE).contains(&probability) && part >= NEGLIGIBLE {
                    targets.push(Target {
                        step: (from as u8, to as u8),
                        per_visit,
                        probability,
                        share: SHARE_PER_ROOT * part.sqrt(),
                    });
                }
            }
        }
        let wanted: f64 = targets.iter().map(|target| target.share).sum();
        let granted = wanted.min(MAX_STEERED_SHARE);
        for target in &mut targets {
            target.share *= granted / wanted;
        }
        let lingering = Lingering::all(chain, transitions, &horizon, scale);
        let lingering_share = if lingering.is_empty() {
            0.0
        } else {
            LINGERING_SHARE
        };
        let plain_share = 1.0 - granted - lingering_share;
        let mut shares: Vec<f64> = targets.iter().map(|target| target.share).collect();
        shares.push(plain_share);
        shares.extend(vec![
            lingering_share / lingering.len() as f64;
            lingering.len()
        ]);
        Self {
            horizon,
            scale,
            start_distribution,
            is_skewed,
            plain_share,
            choice: Categorical::new(shares),
            targets,
            misses,
            lingering,
        }
    }

    pub fn targets(&self) -> usize {
        self.targets.len()
    }

    /// Whether every path follows the true chain.
    pub fn is_plain(&self) -> bool {
        self.targets.is_empty() && self.lingering.is_empty()
    }

    /// Whether this steering also serves a risk of this scale.
    pub fn suits(&self, scale: f64) -> bool {
        scale >= LEAST_PART_OF_SCALE * self.scale
    }

    /// Before this many paths, no interval can be trusted.
    pub fn paths_needed(&self) -> f64 {
        let mut needed = MIN_PATHS + EXTRA_PATHS_IF_ALL_STEERED * (1.0 - self.plain_share);
        if self.is_skewed {
            needed = needed.max(MIN_PATHS_IF_SKEWED);
        }
        for target in &self.targets {
            if target.probability >= RARE * self.scale {
                let paths = TAKES_IF_DECISIVE / (target.share + target.probability);
                needed = needed.max(paths.min(MAX_PATHS_IF_DECISIVE));
            }
        }
        needed
    }

    /// Draws the chain that the next path follows, and its first context.
    pub fn draw_start(&self, chain: &Chain, generator: &mut Generator) -> PathStart {
        let horizon = &self.horizon;
        let choice = self.choice.draw(generator);
        let target = self.targets.get(choice);
        let lingering =
            (choice.checked_sub(self.targets.len() + 1)).map(|way| &self.lingering[way]);
        let expected_discount =
            |context| target.map_or(1.0, |target| target.expected_discount(context, horizon));
        let starts = self.start_distribution.iter().enumerate();
        let start = Categorical::new(
            starts.map(|(context, probability)| probability * expected_discount(context)),
        );
        PathStart {
            context: start.draw(generator) as u8,
            detour: (target.map(|target| target.steered(chain, horizon)))
                .or_else(|| lingering.map(|lingering| lingering.chain.clone())),
            aim: target.map(|target| target.step),
            needs_moves: !self.is_plain(),
        }
    }

    /// The importance weight of the complete path on the tape.
    pub fn weight(&self, tape: &Tape) -> f64 {
        let (horizon, (steps, last)) = (&self.horizon, tape.end());
        let at_end = horizon.discount(steps);
        let density = |target: &Target| {
            let value = match tape.moves().first_time(target.step) {
                None => at_end * target.expected_discount(usize::from(last), horizon),
                Some(time) => horizon.discount(time),
            };
            target.share * value / target.probability
        };
        let share = LINGERING_SHARE / self.lingering.len() as f64;
        let lingering = |way: &Lingering| share * way.density(tape.moves());
        let lingering: f64 = self.lingering.iter().map(lingering).sum();
        1.0 / (self.plain_share + lingering + self.targets.iter().map(density).sum::<f64>())
    }
}

impl Target {
    /// h(context) = E[wᵀ] from this context.
    fn expected_discount(&self, context: usize, horizon: &DiscountedVisits) -> f64 {
        self.per_visit * horizon.visits[(context, usize::from(self.step.0))]
    }

    fn steered(&self, chain: &Chain, horizon: &DiscountedVisits) -> Chain {
        let steered_row = |from: usize| -> Vec<f64> {
            let nexts = (chain.next_context(from, 0)..).zip(chain.row(from));
            let tilted = nexts.map(
                |(to, probability)| match (from as u8, to as u8) == self.step {
                    true => *probability,
                    false => probability * self.expected_discount(to, horizon),
                },
            );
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
