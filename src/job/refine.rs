//! Where a curve needs more samples, if its line is to be right to about a pixel between them.
//!
//! A job measures a coarse grid, asks a [`Refiner`] for the next values, measures those, and asks
//! again. An interval is split for one of three reasons:
//!
//! - The line turns at one of its ends, by an angle that is large for its length.
//! - The curve starts or stops inside it.
//! - A watched quantity changes tenfold across it, or may touch 0 inside it. A risk can rise and
//!   fall again while a probability goes from 0 to 10/n, and on a linear slider no neighbour would
//!   show that.

use itertools::{Itertools, izip};
use markov_risk::chain::significant;

use crate::scenario::Range;

/// The frame in which a pixel is meant: that of a chart on a slide.
const FRAME_PX: (f64, f64) = (800.0, 400.0);
/// A segment's length times the turn at its end. An arc strays from its chord by an eighth of that,
/// and a corner by at most half.
const MOST_BEND_PX: f64 = 3.0;
/// Points nearer than this give no direction, and an interval this narrow is drawn upright.
const RESOLUTION_PX: f64 = 0.5;
/// The width that is lent to a tenfold change of a watched quantity.
const DECADE_PX: f64 = 12.0;
const MOST_RATIO: f64 = 10.0;
/// A quantity that touches 0 between even samples is at least 3 times as large at a neighbour of
/// its least one.
const DIP_RATIO: f64 = 2.5;
/// Watched quantities within this ratio have come to rest.
const RESTING_RATIO: f64 = 1.2;

type Xy = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// From zero to the largest value.
    Linear,
    /// Over the decades that hold the values.
    Log,
}

impl Spacing {
    /// Each value's place along an axis that just holds them all. Not finite where it has none.
    fn places(self, values: &[f64], length_px: f64) -> Vec<f64> {
        let straighten = |&value: &f64| match self {
            Self::Linear => value,
            Self::Log => value.log10(),
        };
        let straight = values.iter().map(straighten).collect_vec();
        let finite = straight.iter().copied().filter(|value| value.is_finite());
        let (low, high) = finite.minmax().into_option().unwrap_or_default();
        let span = match self {
            Self::Linear => (high.max(0.0) - low.min(0.0)).max(f64::MIN_POSITIVE),
            Self::Log => (high - low).max(1.0),
        };
        straight.iter().map(|at| at / span * length_px).collect()
    }
}

/// What a job should do next.
#[derive(Clone, Debug, PartialEq)]
pub enum Refinement {
    /// Measure these values too. The most needed is first.
    Sample(Vec<f64>),
    Finished,
    /// The curves need more samples than were allowed, or swing faster than pixels can show.
    Rough,
}

/// The samples so far of some curves against one slider.
pub struct Refiner<'a> {
    range: Range,
    is_whole: bool,
    values: &'a [f64],
    /// Each sample's place along the slider.
    places_px: Vec<f64>,
    lines: Vec<Vec<Xy>>,
    watched: &'a [Vec<f64>],
}

impl<'a> Refiner<'a> {
    /// `values` rise, and lie in `range`. With `is_whole`, only whole numbers are asked for.
    pub fn new(range: Range, is_whole: bool, values: &'a [f64]) -> Self {
        let span = range.position(range.high) - range.position(range.low);
        let place = |&value| range.position(value) / span * FRAME_PX.0;
        Self {
            range,
            is_whole,
            values,
            places_px: values.iter().map(place).collect(),
            lines: Vec::new(),
            watched: &[],
        }
    }

    /// A curve against the slider: one height for each value, and NaN where it has a hole.
    pub fn add_curve(&mut self, heights: &[f64], spacing: Spacing) {
        let up = spacing.places(heights, FRAME_PX.1);
        let line = |across: Vec<f64>| across.into_iter().zip(up.iter().copied()).collect();
        self.lines.push(line(self.places_px.clone()));
        if !self.watched.is_empty() {
            self.lines.push(line(self.spread_places_px()));
        }
    }

    /// The samples' places, moved apart where the watched quantities change. The tip of a spike
    /// that is narrower than a pixel then shows as a turn.
    fn spread_places_px(&self) -> Vec<f64> {
        let mut decades = 0.0;
        let spread = |(sample, place): (usize, &f64)| {
            let spread = place + decades * DECADE_PX;
            decades += self.ratio(sample).log10();
            spread
        };
        self.places_px.iter().enumerate().map(spread).collect()
    }

    /// A curve whose x is measured too.
    pub fn add_parametric_curve(&mut self, across: (&[f64], Spacing), up: (&[f64], Spacing)) {
        let across = across.1.places(across.0, FRAME_PX.0);
        let up = up.1.places(up.0, FRAME_PX.1);
        self.lines.push(across.into_iter().zip(up).collect());
    }

    /// For each value, positive quantities in whose logarithms the curves are smooth. A hole has
    /// none. Call it before adding curves.
    pub fn watch(&mut self, quantities: &'a [Vec<f64>]) {
        self.watched = quantities;
    }

    /// `most_samples` does not count holes, which cost next to nothing.
    pub fn next(&self, most_samples: usize) -> Refinement {
        let mut wanted = (0..self.values.len().saturating_sub(1))
            .map(|interval| (interval, self.need(interval)))
            .filter(|&(_, need)| need > 1.0)
            .sorted_by(|a, b| b.1.total_cmp(&a.1))
            .filter_map(|(interval, _)| self.value_inside(interval))
            .peekable();
        let is_known = |&sample: &usize| self.lines.iter().any(|line| is_drawn(line[sample]));
        let known = (0..self.values.len()).filter(is_known).count();
        match most_samples.saturating_sub(known) {
            _ if wanted.peek().is_none() && self.zigzags() => Refinement::Rough,
            _ if wanted.peek().is_none() => Refinement::Finished,
            0 => Refinement::Rough,
            room => Refinement::Sample(wanted.take(room).collect()),
        }
    }

    /// Above 1 if the interval after sample `from` should be split.
    fn need(&self, from: usize) -> f64 {
        let to = from + 1;
        if self.dips_at(from) || self.dips_at(to) {
            return f64::INFINITY;
        }
        let is_wide = self.places_px[to] - self.places_px[from] > RESOLUTION_PX;
        let is_moving = |from| self.ratio(from) > RESTING_RATIO;
        let need_of = |line: &Vec<Xy>| match (is_drawn(line[from]), is_drawn(line[to])) {
            (true, true) => {
                let is_slanted = (line[to].0 - line[from].0).abs() > RESOLUTION_PX;
                match is_wide || is_slanted || is_moving(from) {
                    true => bend_px(line, from) / MOST_BEND_PX,
                    false => 0.0,
                }
            }
            (true, false) if is_wide || from.checked_sub(1).is_some_and(is_moving) => f64::INFINITY,
            (false, true) if is_wide || is_moving(to) => f64::INFINITY,
            _ => 0.0,
        };
        let needs = self.lines.iter().map(need_of);
        needs.fold(self.ratio(from).log(MOST_RATIO), f64::max)
    }

    /// Whether a watched quantity has a sharp minimum at this sample.
    fn dips_at(&self, sample: usize) -> bool {
        let around = sample
            .checked_sub(1)
            .and_then(|first| self.watched.get(first..)?.first_chunk());
        around.is_some_and(|[before, at, after]| {
            izip!(before, at, after).any(|(&before, &at, &after)| {
                at <= before.min(after) && before.max(after) > DIP_RATIO * at
            })
        })
    }

    /// Whether a curve goes up and down between whole numbers that share a pixel, as the risk of a
    /// periodic chain does from a fixed start.
    fn zigzags(&self) -> bool {
        let swings = |&[a, b, c]: &[Xy; 3]| {
            let (rise, fall) = (b.1 - a.1, b.1 - c.1);
            b.0 - a.0 < 1.0 && rise * fall > 0.0 && rise.abs().min(fall.abs()) > MOST_BEND_PX
        };
        self.is_whole
            && self
                .lines
                .iter()
                .any(|line| line.array_windows().any(swings))
    }

    /// Of the watched quantities, the ends of the one that changes by the largest factor.
    fn steepest(&self, from: usize) -> Option<Xy> {
        let [before, after] = self.watched.get(from..)?.first_chunk()?;
        let ends = before.iter().copied().zip(after.iter().copied());
        ends.max_by(|&a, &b| ratio(a).total_cmp(&ratio(b)))
    }

    fn ratio(&self, from: usize) -> f64 {
        self.steepest(from).map_or(1.0, ratio)
    }

    /// Near the middle, unless no number lies between the ends.
    fn value_inside(&self, from: usize) -> Option<f64> {
        let (low, high) = (self.values[from], self.values[from + 1]);
        let share = match self.steepest(from).filter(|&ends| ratio(ends) > MOST_RATIO) {
            // Here a quantity that moves in step with the slider has the geometric mean of its ends.
            Some((before, after)) => before.sqrt() / (before.sqrt() + after.sqrt()),
            None => 0.5,
        };
        let value = match self.range.log {
            true => low * (high / low).powf(share),
            false => low + (high - low) * share,
        };
        let value = match self.is_whole {
            true => value.round().max(low + 1.0).min(high - 1.0),
            false => value.max(low.next_up()).min(high.next_down()),
        };
        let room = (value - low).min(high - value);
        (room > 0.0).then(|| shortest_decimal(value, room / 4.0))
    }
}

/// The number with the fewest digits within `tolerance` of `value`.
pub fn shortest_decimal(value: f64, tolerance: f64) -> f64 {
    (1..=f64::DIGITS as usize)
        .map(|digits| significant(value, digits))
        .find(|rounded| (rounded - value).abs() <= tolerance)
        .unwrap_or(value)
}

fn ratio((a, b): Xy) -> f64 {
    (a / b).max(b / a)
}

fn is_drawn((x, y): Xy) -> bool {
    x.is_finite() && y.is_finite()
}

fn step(from: Xy, to: Xy) -> Xy {
    (to.0 - from.0, to.1 - from.1)
}

fn length((x, y): Xy) -> f64 {
    x.hypot(y)
}

/// The length of the segment after sample `from`, times the larger turn at its ends. A segment
/// with no neighbour might be any shape.
fn bend_px(line: &[Xy], from: usize) -> f64 {
    let (start, end) = (line[from], line[from + 1]);
    let before = turn(end, start, line[..from].iter().rev());
    let after = turn(start, end, line[from + 2..].iter());
    let angle = before.into_iter().chain(after).reduce(f64::max);
    length(step(start, end)) * angle.unwrap_or(1.0)
}

/// The angle by which a line that comes from `from` turns at `corner`, if it goes on from there.
fn turn<'a>(from: Xy, corner: Xy, onward: impl Iterator<Item = &'a Xy>) -> Option<f64> {
    let mut steps = (onward.take_while(|&&at| is_drawn(at))).map(|&at| step(corner, at));
    let (a, b) = (
        step(from, corner),
        steps.find(|&step| length(step) > RESOLUTION_PX)?,
    );
    Some((a.0 * b.1 - a.1 * b.0).atan2(a.0 * b.0 + a.1 * b.1).abs())
}
