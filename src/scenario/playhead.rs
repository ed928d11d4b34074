//! How much of the trajectory is on show, and how that grows with time. It is no part of a link.

use std::ops::RangeInclusive;

/// After a longer gap between frames, such as a hidden tab, playback takes up where it was.
const LONGEST_FRAME_MS: f64 = 250.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    StepsPerSecond(f64),
    SecondsPerRun(f64),
}

pub const SPEEDS: [(Speed, &str); 6] = [
    (Speed::StepsPerSecond(1.0), "1 step a second"),
    (Speed::StepsPerSecond(4.0), "4 steps a second"),
    (Speed::StepsPerSecond(30.0), "30 steps a second"),
    (Speed::SecondsPerRun(60.0), "whole run in 1 min"),
    (Speed::SecondsPerRun(12.0), "whole run in 12 s"),
    (Speed::SecondsPerRun(2.0), "whole run in 2 s"),
];
const FIRST_SPEED: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    Frame {
        now_ms: f64,
    },
    Toggle,
    Step,
    Restart,
    Seek(f64),
    /// An index into [`SPEEDS`].
    Speed(usize),
    /// The trajectory now has these steps. The playhead keeps its share of the way.
    Resize(RangeInclusive<u64>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Playhead {
    steps: RangeInclusive<u64>,
    /// Fractional, so that slow speeds add up.
    position: f64,
    is_playing: bool,
    speed: usize,
    last_frame_ms: Option<f64>,
}

impl Playhead {
    /// Playing from the start, or else at rest at the end.
    pub fn new(steps: RangeInclusive<u64>, is_playing: bool) -> Self {
        let position = *if is_playing {
            steps.start()
        } else {
            steps.end()
        } as f64;
        Self {
            steps,
            position,
            is_playing,
            speed: FIRST_SPEED,
            last_frame_ms: None,
        }
    }

    pub fn step(&self) -> u64 {
        self.position as u64
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn speed(&self) -> usize {
        self.speed
    }

    pub fn moved(&self, motion: Motion) -> Self {
        let mut next = self.clone();
        let last = *self.steps.end() as f64;
        let is_over = self.position >= last;
        match motion {
            Motion::Frame { now_ms } if self.is_playing => {
                let seconds =
                    (now_ms - self.last_frame_ms.unwrap_or(now_ms)).min(LONGEST_FRAME_MS) / 1000.0;
                next.last_frame_ms = Some(now_ms);
                next.position += match SPEEDS[self.speed].0 {
                    Speed::StepsPerSecond(steps) => seconds * steps,
                    Speed::SecondsPerRun(run) => seconds * last / run,
                };
            }
            Motion::Frame { .. } => {}
            Motion::Toggle if !is_over => {
                (next.is_playing, next.last_frame_ms) = (!self.is_playing, None)
            }
            Motion::Toggle | Motion::Restart => {
                (next.is_playing, next.position, next.last_frame_ms) = (true, 0.0, None)
            }
            Motion::Step => (next.is_playing, next.position) = (false, self.position.floor() + 1.0),
            Motion::Seek(step) => (next.is_playing, next.position) = (false, step.round()),
            Motion::Speed(index) => next.speed = index.min(SPEEDS.len() - 1),
            Motion::Resize(steps) if steps == self.steps => {}
            Motion::Resize(steps) => {
                (next.position, next.steps) = (self.position / last * *steps.end() as f64, steps)
            }
        }
        next.position = next
            .position
            .max(*next.steps.start() as f64)
            .min(*next.steps.end() as f64);
        next.is_playing &= next.step() < *next.steps.end();
        next
    }
}
