//! All that a walk knows at one step.

use super::history::History;
use super::snapshot::Snapshot;
use crate::chain::Chain;
use crate::chain::sampler::{Trajectory, count_visits};
use crate::estimator::{Estimator, Evidence, Learner, kl_loss};

const RECENT_SYMBOLS: usize = 40;
const BUFFER_SYMBOLS: usize = 4096;

/// What stays the same along a walk.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub chain: Chain,
    pub n: u64,
    pub estimators: Vec<Estimator>,
}

#[derive(Clone, Debug)]
pub(super) struct Position {
    trajectory: Trajectory,
    learner: Learner,
    previous: usize,
    recent: Vec<u8>,
    strip: Vec<Vec<u32>>,
    history: History,
}

impl Position {
    pub fn new(setting: &Setting, trajectory: Trajectory) -> Self {
        let chain = &setting.chain;
        Self {
            trajectory,
            learner: Learner::new(chain.states(), chain.order(), &setting.estimators),
            previous: 0,
            recent: Vec::new(),
            strip: Vec::new(),
            history: History::new(setting.n, chain.contexts()),
        }
    }

    pub fn step(&self) -> u64 {
        self.learner.length()
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        let bin_bytes = |bin: &Vec<u32>| size_of_val(bin.as_slice());
        self.learner.bytes() + self.strip.iter().map(bin_bytes).sum::<usize>()
    }

    pub fn run_to(&mut self, target: u64, setting: &Setting) {
        let bins = Snapshot::bins(setting.n) as u64;
        let mut buffer = [0; BUFFER_SYMBOLS];
        while self.step() < target {
            let step = self.step();
            let bin = step * bins / setting.n;
            let bin_end = ((bin + 1) * setting.n).div_ceil(bins);
            let span_end = self.history.span_end(step);
            let end = target.min(bin_end).min(span_end);
            let symbols = &mut buffer[..BUFFER_SYMBOLS.min((end - step) as usize)];
            self.trajectory.fill(symbols);
            self.read(symbols, bin as usize, setting);
            if self.step() == span_end && span_end >= setting.chain.order() as u64 {
                self.history.end_span(span_end, self.losses(setting));
            }
        }
    }

    fn read(&mut self, symbols: &[u8], bin: usize, setting: &Setting) {
        let (states, order) = (setting.chain.states(), setting.chain.order() as u64);
        self.strip.resize_with(bin + 1, || vec![0; states]);
        count_visits(symbols, &mut self.strip[bin]);
        for &symbol in symbols {
            self.previous = self.learner.last_context();
            self.learner.observe(symbol);
            let (step, context) = (self.step(), self.learner.last_context());
            if step >= order && self.history.is_candidate(step, context) {
                self.history.offer_peak(step, self.losses(setting));
            }
        }
        self.recent.extend_from_slice(symbols);
        let surplus = self.recent.len().saturating_sub(RECENT_SYMBOLS);
        self.recent.drain(..surplus);
    }

    fn guesses(&self, setting: &Setting) -> impl Iterator<Item = Vec<f64>> {
        let guess = |&estimator| self.learner.predict(estimator);
        setting.estimators.iter().map(guess)
    }

    fn losses(&self, setting: &Setting) -> Vec<f64> {
        let truth = setting.chain.row(self.learner.last_context());
        let loss = |guess: Vec<f64>| kl_loss(truth, &guess);
        self.guesses(setting).map(loss).collect()
    }

    pub fn snapshot(&self, setting: &Setting) -> Snapshot {
        let (step, context) = (self.step(), self.learner.last_context());
        let losses = self.losses(setting);
        Snapshot {
            step,
            context,
            previous: (step > setting.chain.order() as u64).then_some(self.previous),
            recent: self.recent.clone(),
            strip: self.strip.clone(),
            truth: setting.chain.row(context).to_vec(),
            guesses: self.guesses(setting).collect(),
            history: self.history.points_until((step, losses.clone())),
            losses,
        }
    }
}
