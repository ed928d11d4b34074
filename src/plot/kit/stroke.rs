//! The geometry of lines: dashes, clipping and smoothing, which plotters' back ends leave to us.

use itertools::Itertools;

use super::{Ink, Rect, Xy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub ink: Ink,
    pub opacity: f64,
    pub width_px: f64,
    pub dash: Dash,
}

impl Stroke {
    pub fn new(ink: Ink, width_px: f64) -> Self {
        Self {
            ink,
            opacity: 1.0,
            width_px,
            dash: Dash::Solid,
        }
    }

    pub fn dashed(self, dash: Dash) -> Self {
        Self { dash, ..self }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

fn between(from: Xy, to: Xy, share: f64) -> Xy {
    (
        from.0 + (to.0 - from.0) * share,
        from.1 + (to.1 - from.1) * share,
    )
}

/// The inked pieces of a line.
pub fn dashes(points: &[Xy], dash: Dash) -> Vec<Vec<Xy>> {
    let (ink_px, gap_px) = match dash {
        Dash::Solid => return vec![points.to_vec()],
        Dash::Dashed => (5.0, 5.0),
        Dash::Dotted => (0.6, 4.4),
    };
    let mut pieces = vec![Vec::from_iter(points.first().copied())];
    let (mut inking, mut left_px) = (true, ink_px);
    for &[from, to] in points.array_windows() {
        let length_px = (to.0 - from.0).hypot(to.1 - from.1);
        while left_px < length_px {
            let turn = between(from, to, left_px / length_px);
            match pieces.last_mut().filter(|_| inking) {
                Some(piece) => piece.push(turn),
                None => pieces.push(vec![turn]),
            }
            inking = !inking;
            left_px += if inking { ink_px } else { gap_px };
        }
        left_px -= length_px;
        if let Some(piece) = pieces.last_mut().filter(|_| inking) {
            piece.push(to);
        }
    }
    pieces
}

/// The pieces of a line that lie between the top and the bottom of `frame`.
pub fn clipped(points: &[Xy], frame: Rect) -> Vec<Vec<Xy>> {
    let mut pieces: Vec<Vec<Xy>> = Vec::new();
    for &[from, to] in points.array_windows() {
        if from.1.max(to.1) < frame.top || from.1.min(to.1) > frame.bottom {
            continue;
        }
        let inside = |end: Xy| match end.1.clamp(frame.top, frame.bottom) {
            y if y == end.1 => end,
            y => between(from, to, (y - from.1) / (to.1 - from.1)),
        };
        match pieces
            .last_mut()
            .filter(|piece| piece.last() == Some(&from))
        {
            Some(piece) => piece.push(inside(to)),
            None => pieces.push(vec![inside(from), inside(to)]),
        }
    }
    pieces
}

/// A monotone cubic through points in order of x (Fritsch and Butland's slopes), so that the line
/// never shows a value beyond its two neighbours.
pub fn smoothed(points: &[Xy]) -> Vec<Xy> {
    const STEP_PX: f64 = 3.0;
    /// The slope between points nearer than this may be rounding error.
    const LEAST_APART_PX: f64 = 0.3;
    let is_near = |a: &Xy, b: &Xy| (a.0 - b.0).hypot(a.1 - b.1) < LEAST_APART_PX;
    let points = points.iter().copied().dedup_by(is_near).collect_vec();
    let secant = |i: usize| (points[i + 1].1 - points[i].1) / (points[i + 1].0 - points[i].0);
    let slope = |i: usize| {
        let (before, after) = (secant(i.max(1) - 1), secant(i.min(points.len() - 2)));
        let harmonic_mean = 2.0 * before * after / (before + after);
        if before * after > 0.0 && harmonic_mean.is_finite() {
            harmonic_mean
        } else {
            0.0
        }
    };
    let mut line = Vec::from_iter(points.first().copied());
    for (i, &[from, to]) in points.array_windows().enumerate() {
        let (run, rise) = (to.0 - from.0, to.1 - from.1);
        let (lead, trail) = (slope(i) * run - rise, slope(i + 1) * run - rise);
        let steps = (run.abs() / STEP_PX).ceil().clamp(1.0, 16.0);
        for step in 1..=steps as u32 {
            let t = f64::from(step) / steps;
            let (x, y) = between(from, to, t);
            line.push((x, y + t * (1.0 - t) * ((1.0 - t) * lead - t * trail)));
        }
    }
    line
}
