//! Independent paths, each giving a few weighted trajectories of length n.
//!
//! A window is the path with the stretch from position b to b + t cut out, read for N = n − m
//! transitions.
//!
//! - With a stationary start b = 0, and every shift t gives a trajectory of the right distribution.
//! - With a fixed start b = N/2, and a shift does if the contexts at both ends of the cut agree.
//!   Shift t weighs wᵗ, so the weights add up on average to G_cc, for the context c at the cut.
//!
//! Either way the windows' ends sweep a stretch as long as a window, and so they catch the
//! moments just after a rare move, which carry much of the risk.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use super::horizon::DiscountedVisits;
use super::picks::{Pick, SUFFIX_STARTS, pick_windows};
use super::reading::{Window, WindowReader};
use super::steering::{Steering, USUAL_SCALE};
use super::tape::{STEPS_PER_WORD_BUILT, Tape};
use crate::chain::sampler::Generator;
use crate::chain::{Chain, Start};
use crate::estimator::Lookback;

/// The longest trajectory that is simulated.
pub const MAX_SIMULATED_LENGTH: u64 = 100_000_000;
/// With a stationary start, the shifts run to this many windows' lengths.
const STATIONARY_SWEEP: u32 = 2;
const WINDOWS_PER_PATH: f64 = 6.0;
/// With a fixed start only some shifts fit, so more are tried: this many at most.
const MAX_PICKS: usize = 3000;
/// The work that any piece costs besides its steps. Work is counted in steps drawn or read.
const OVERHEAD: usize = 100;
/// The work of weighing a context at one suffix start, and a target at the end of a path.
const WORK_PER_STRATUM: usize = 16;
const WORK_PER_TARGET: usize = 4;

/// One independent sample: a simulated path, and the windows that were picked from it.
#[derive(Clone, Debug)]
pub(super) struct WeightedPath {
    /// The importance weight that undoes the steering. Its mean over paths is 1.
    pub weight: f64,
    pub windows: Vec<Window>,
}

impl WeightedPath {
    /// An unbiased estimate of E f.
    pub fn estimate(&self, f: impl Fn(&Window) -> f64) -> f64 {
        self.weight * self.windows.iter().map(|w| w.weight * f(w)).sum::<f64>()
    }
}

/// Where the windows of a path with a fixed start are spliced.
#[derive(Clone, Debug)]
struct Cut {
    /// The position b at which the stretch is cut out.
    position: u32,
    /// The context c at that position, on the current path.
    context: u8,
    horizon: DiscountedVisits,
}

impl Cut {
    /// G_cc, the expected total weight of the shifts that fit.
    fn expected_fits(&self) -> f64 {
        let context = usize::from(self.context);
        self.horizon.visits[(context, context)]
    }
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Idle,
    Drawing,
    Reading,
}

/// Draws one weighted path after another, in small pieces of work.
#[derive(Clone, Debug)]
pub(super) struct PathSampler {
    chain: Chain,
    /// N, the transitions in a window.
    transitions: u32,
    /// `None` for a stationary start.
    cut: Option<Cut>,
    steering: Steering,
    generator: Generator,
    tape: Tape,
    stage: Stage,
    picks: Vec<Pick>,
    readers: Vec<WindowReader>,
    /// The current path's windows that have been read to their start.
    windows: Vec<Window>,
    work: u64,
}

impl PathSampler {
    pub fn new(chain: &Chain, n: u64, seed: u64) -> Self {
        assert!((chain.min_length()..=MAX_SIMULATED_LENGTH).contains(&n));
        let transitions = (n - chain.order() as u64) as u32;
        Self {
            chain: chain.clone(),
            transitions,
            tape: Tape::new(chain, transitions),
            cut: (chain.start() != Start::Stationary).then(|| Cut {
                position: transitions / 2,
                context: 0,
                horizon: DiscountedVisits::new(chain, transitions),
            }),
            steering: Steering::new(chain, transitions, USUAL_SCALE),
            // Each n gets its own numbers, so that the points of a curve err independently.
            generator: Generator::seed_from_u64(seed ^ (n << 32)),
            stage: Stage::Idle,
            picks: Vec::new(),
            readers: Vec::new(),
            windows: Vec::new(),
            work: 0,
        }
    }

    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    pub fn steering(&self) -> &Steering {
        &self.steering
    }

    /// Steers anew if paths have shown a risk far below the one that the steering is made for, and
    /// then drops the current path. Says whether it did.
    pub fn steer_for(&mut self, risk_nats: f64) -> bool {
        let scale = risk_nats * f64::from(self.transitions + 1);
        if self.steering.suits(scale) {
            return false;
        }
        let steering = Steering::new(&self.chain, self.transitions, scale);
        if steering.is_plain() {
            return false;
        }
        (self.steering, self.stage) = (steering, Stage::Idle);
        self.readers.clear();
        self.windows.clear();
        true
    }

    pub fn work(&self) -> u64 {
        self.work + self.tape.work()
    }

    /// Does a small piece of work, and returns a path if that completes one.
    pub fn step(&mut self) -> Option<WeightedPath> {
        self.spend(OVERHEAD);
        match self.stage {
            Stage::Idle => self.begin(),
            Stage::Drawing if self.tape.is_complete() => self.pick(),
            Stage::Drawing => self.tape.extend(),
            Stage::Reading => match self.picks.pop() {
                Some(pick) => self.open(pick),
                None if !self.readers.is_empty() => self.read(),
                None => return Some(self.finish()),
            },
        }
        None
    }

    fn spend(&mut self, work: usize) {
        self.work += work as u64;
    }

    fn cut_position(&self) -> u32 {
        self.cut.as_ref().map_or(0, |cut| cut.position)
    }

    fn begin(&mut self) {
        let shifts = match &self.cut {
            None => STATIONARY_SWEEP * self.transitions,
            // Past shift N the weights stop falling, and the probability of getting there falls
            // instead.
            Some(cut) => {
                let log_uniform = (-self.generator.random::<f64>()).ln_1p();
                self.transitions + 1 + (log_uniform / cut.horizon.log_discount) as u32
            }
        };
        let start = (self.steering).draw_start(&self.chain, &mut self.generator);
        if start.detour.is_some() {
            self.spend(self.chain.contexts() * self.chain.states() * STEPS_PER_WORD_BUILT);
        }
        let generator = Generator::from_rng(&mut self.generator);
        self.tape.begin(start, self.transitions + shifts, generator);
        self.stage = Stage::Drawing;
    }

    fn pick(&mut self) {
        let tries = self.cut.as_mut().map_or(1.0, |cut| {
            cut.context = self.tape.context_at(cut.position);
            f64::from(self.transitions + 1) / cut.expected_fits()
        });
        // This balances the scatter within a path against the cost of drawing another.
        let windows = WINDOWS_PER_PATH / self.tape.relative_reading_cost().sqrt();
        let ends = self.transitions..self.tape.end().0;
        let reach = self.transitions - self.cut_position();
        self.picks = pick_windows(
            &mut self.tape,
            (ends, reach),
            self.chain.states() as u32,
            ((windows * tries).round() as usize).min(MAX_PICKS),
            &mut self.generator,
        );
        let per_start = self.tape.chunk_steps() as usize + WORK_PER_STRATUM * self.chain.contexts();
        self.spend(SUFFIX_STARTS as usize * per_start);
        self.stage = Stage::Reading;
    }

    /// Begins to read the window that `pick` names, if its shift fits.
    fn open(&mut self, pick: Pick) {
        self.spend(self.tape.chunk_steps() as usize);
        let end = (self.tape).position_of_visit(pick.context, pick.earlier_visits);
        let shift = end - self.transitions;
        let (first, share) = match &self.cut {
            None => (shift, 1.0 / f64::from(STATIONARY_SWEEP * self.transitions)),
            Some(cut) if self.tape.context_at(cut.position + shift) == cut.context => {
                let discount = cut.horizon.discount(shift.min(self.transitions));
                (0, discount / cut.expected_fits())
            }
            Some(_) => return,
        };
        let evidence = Lookback::new(
            self.chain.states(),
            self.chain.order(),
            usize::from(self.tape.context_at(first)),
            usize::from(pick.context),
        );
        let weight = share * pick.weight;
        let cut = self.cut_position();
        self.readers.push(WindowReader {
            window: Window { weight, evidence },
            after_cut: cut + shift..end,
            before_cut: 0..cut,
        });
    }

    /// Reads on in the window that is furthest along the tape, so that a chunk which has to be
    /// drawn again serves all the windows at once.
    fn read(&mut self) {
        let by_place = |reader: &WindowReader| Reverse(reader.unread_end());
        let furthest = self.readers.iter().map(by_place).position_min();
        let furthest = furthest.expect("a window is being read");
        let steps = self.readers[furthest].read_chunk(&mut self.tape, &self.chain);
        self.spend(steps + self.chain.states());
        if self.readers[furthest].unread_end() == 0 {
            self.windows.push(self.readers.swap_remove(furthest).window);
        }
    }

    fn finish(&mut self) -> WeightedPath {
        let windows = std::mem::take(&mut self.windows);
        self.stage = Stage::Idle;
        // The caller takes a logarithm for each state of each window.
        self.spend(
            WORK_PER_TARGET * self.steering.targets()
                + OVERHEAD * self.chain.states() * windows.len(),
        );
        let weight = self.steering.weight(&self.tape);
        WeightedPath { weight, windows }
    }
}
