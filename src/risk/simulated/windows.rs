//! Independent paths, each giving a few weighted trajectories of length n.
//!
//! A window is the path with the stretch from position b to b + t cut out, read for N = n − m
//! transitions.
//!
//! - With a stationary start b = 0, and every shift t gives a trajectory of the right law.
//! - With a fixed start b = N/2, and a shift does if the contexts at both ends of the cut agree.
//!   Shift t weighs wᵗ, so the weights add up on average to G_cc, for the context c at the cut.
//!
//! Either way the windows' ends sweep a stretch as long as a window, and so they catch the
//! moments just after a rare move, which carry much of the risk.

use std::ops::Range;

use rand::{RngExt, SeedableRng};

use super::horizon::Horizon;
use super::picks::{Pick, SUFFIX_STARTS, pick_windows};
use super::places::places_backwards;
use super::steering::Steering;
use super::tape::{STEPS_PER_WORD_BUILT, Tape};
use crate::chain::sampler::Generator;
use crate::chain::{Chain, Start};
use crate::estimator::{Estimator, Evidence, Lookback, kl_loss};

/// With a stationary start, the shifts run to this many windows' lengths.
const STATIONARY_SWEEP: u32 = 2;
const WINDOWS_PER_PATH: f64 = 6.0;
/// With a fixed start only some shifts fit, so more are tried: this many times more at most.
const MAX_TRIES_PER_WINDOW: f64 = 512.0;
/// The work that any piece costs besides its steps. Work is counted in steps drawn or read.
const OVERHEAD: usize = 100;

/// A trajectory of length n. For any f, Σ weight·f(window) over a path's windows, times the
/// path's weight, has mean E f.
#[derive(Clone, Debug)]
pub(super) struct Window {
    pub weight: f64,
    /// ℓ: the symbols from the first visit to the last context on, that one included.
    pub age: u32,
    evidence: Lookback,
}

impl Window {
    pub fn last_context(&self) -> usize {
        self.evidence.last_context()
    }

    pub fn loss(&self, estimator: Estimator, chain: &Chain) -> f64 {
        let truth = chain.row(self.evidence.last_context());
        kl_loss(truth, &estimator.guess(&self.evidence))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Path {
    /// Its mean is 1.
    pub weight: f64,
    pub windows: Vec<Window>,
}

impl Path {
    /// An unbiased estimate of E f.
    pub fn estimate(&self, f: impl Fn(&Window) -> f64) -> f64 {
        self.weight * self.windows.iter().map(|w| w.weight * f(w)).sum::<f64>()
    }
}

/// A window that is being read, backwards.
#[derive(Clone, Debug)]
struct Reading {
    window: Window,
    shift: u32,
    /// The window's transitions that are still to be read.
    unread: u32,
}

impl Reading {
    /// The positions on the tape that come next, as far as the cut or the window's start.
    fn ahead(&self, cut: u32) -> Range<u32> {
        match self.unread > cut {
            true => cut + self.shift..self.unread + self.shift,
            false => 0..self.unread,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Idle,
    Drawing,
    Reading,
}

#[derive(Clone, Debug)]
pub(super) struct Windows {
    chain: Chain,
    /// N
    transitions: u32,
    horizon: Horizon,
    steering: Steering,
    generator: Generator,
    tape: Tape,
    stage: Stage,
    picks: Vec<Pick>,
    readings: Vec<Reading>,
    work: u64,
}

impl Windows {
    pub fn new(chain: &Chain, n: u64, seed: u64) -> Self {
        assert!((chain.min_length()..=super::MAX_SIMULATED_LENGTH).contains(&n));
        let transitions = (n - chain.order() as u64) as u32;
        let sweep = match chain.start() {
            Start::Stationary => STATIONARY_SWEEP * transitions,
            Start::Fixed(_) => transitions,
        };
        let horizon = Horizon::new(chain, sweep);
        let steering = Steering::new(chain, transitions, &horizon);
        Self {
            chain: chain.clone(),
            transitions,
            tape: Tape::new(chain, transitions, steering.share() > 0.0),
            horizon,
            steering,
            // Each n gets its own numbers, so that the points of a curve err independently.
            generator: Generator::seed_from_u64(seed ^ (n << 32)),
            stage: Stage::Idle,
            picks: Vec::new(),
            readings: Vec::new(),
            work: 0,
        }
    }

    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// The share of paths that do not follow the true chain.
    pub fn steered_share(&self) -> f64 {
        self.steering.share()
    }

    pub fn work(&self) -> u64 {
        self.work + self.tape.work()
    }

    /// Does a small piece of work, and returns a path if that completes one.
    pub fn step(&mut self) -> Option<Path> {
        self.spend(OVERHEAD);
        match self.stage {
            Stage::Idle => self.begin(),
            Stage::Drawing if self.tape.is_complete() => self.pick(),
            Stage::Drawing => self.tape.extend(),
            Stage::Reading => match self.picks.pop() {
                Some(pick) => self.open(pick),
                None if self.readings.iter().any(|reading| reading.unread > 0) => self.read(),
                None => return Some(self.finish()),
            },
        }
        None
    }

    fn spend(&mut self, work: usize) {
        self.work += work as u64;
    }

    /// b, if the start is fixed.
    fn cut(&self) -> Option<u32> {
        (self.chain.start() != Start::Stationary).then_some(self.transitions / 2)
    }

    fn begin(&mut self) {
        let shifts = match self.cut() {
            None => STATIONARY_SWEEP * self.transitions,
            // Past shift N the weights stop falling, and the chance of getting there falls instead.
            Some(_) => {
                let log_uniform = libm::log1p(-self.generator.random::<f64>());
                self.transitions + 1 + (log_uniform / self.horizon.log_discount) as u32
            }
        };
        let departure = (self.steering).depart(&self.chain, &self.horizon, &mut self.generator);
        if departure.detour.is_some() {
            self.spend(self.chain.contexts() * self.chain.states() * STEPS_PER_WORD_BUILT);
        }
        let generator = Generator::from_rng(&mut self.generator);
        self.tape
            .begin(departure, self.transitions + shifts, generator);
        self.stage = Stage::Drawing;
    }

    /// G_cc for the context at the cut.
    fn expected_fits(&mut self, cut: u32) -> f64 {
        let context = usize::from(self.tape.context_at(cut));
        self.horizon.visits[(context, context)]
    }

    fn pick(&mut self) {
        let tries = self.cut().map_or(1.0, |cut| {
            (f64::from(self.transitions + 1) / self.expected_fits(cut)).min(MAX_TRIES_PER_WINDOW)
        });
        let ends = self.transitions..self.tape.end().0;
        let reach = self.transitions - self.cut().unwrap_or(0);
        self.picks = pick_windows(
            &mut self.tape,
            (ends, reach),
            self.chain.states() as u32,
            (WINDOWS_PER_PATH * tries).round() as usize,
            &mut self.generator,
        );
        let per_start = self.tape.chunk_steps() as usize + 16 * self.chain.contexts();
        self.spend(SUFFIX_STARTS as usize * per_start);
        self.stage = Stage::Reading;
    }

    /// Begins to read the window that `pick` names, if its shift fits.
    fn open(&mut self, pick: Pick) {
        self.spend(self.tape.chunk_steps() as usize);
        let end = (self.tape).position_of_visit(pick.context, pick.earlier_visits);
        let shift = end - self.transitions;
        let (first, share) = match self.cut() {
            None => (shift, 1.0 / f64::from(STATIONARY_SWEEP * self.transitions)),
            Some(cut) if self.tape.context_at(cut + shift) == self.tape.context_at(cut) => {
                let discount = self.horizon.discount(shift.min(self.transitions));
                (0, discount / self.expected_fits(cut))
            }
            Some(_) => return,
        };
        let evidence = Lookback::new(
            self.chain.states(),
            self.chain.order(),
            usize::from(self.tape.context_at(first)),
            usize::from(pick.context),
        );
        let window = Window {
            weight: share * pick.weight,
            age: 1,
            evidence,
        };
        self.readings.push(Reading {
            window,
            shift,
            unread: self.transitions,
        });
    }

    /// Reads up to a chunk of the window that is furthest on, so that a chunk which has to be
    /// drawn again serves all the windows at once.
    fn read(&mut self) {
        let cut = self.cut().unwrap_or(0);
        let furthest = self.readings.iter_mut().max_by_key(|r| r.ahead(cut).end);
        let reading = furthest.expect("a window is unread");
        let stretch = self.tape.last_stretch(reading.ahead(cut));
        let window = &mut reading.window;
        let (steps, context) = (stretch.len() - 1, window.evidence.last_context());
        let first_successor = self.chain.next_context(context, 0) as u8;
        let mut oldest = None;
        let visits = places_backwards(&stretch[..steps], context as u8).map(|place| {
            oldest = Some(place as u32);
            (place as u32, stretch[place + 1] - first_successor)
        });
        window.evidence.extend(steps as u32, visits);
        reading.unread -= steps as u32;
        if let Some(place) = oldest {
            window.age = self.transitions - (reading.unread + place) + 1;
        }
        if reading.unread == cut {
            window.weight /= window.evidence.unseen_sum();
        }
        self.spend(steps + self.chain.states());
    }

    fn finish(&mut self) -> Path {
        let windows: Vec<Window> = self.readings.drain(..).map(|r| r.window).collect();
        self.stage = Stage::Idle;
        // The caller takes a logarithm for each state of each window.
        self.spend(4 * self.steering.targets() + OVERHEAD * self.chain.states() * windows.len());
        let weight = self.steering.weight(&self.tape, &self.horizon);
        Path { weight, windows }
    }
}
