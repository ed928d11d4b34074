//! The shaded room between two curves.

use super::stroke::smoothed;
use super::{Drawing, Ink, Rect, Scale, Xy};

const OPACITY: f64 = 0.2;

/// Both outlines are values on the chart's axes, in order of x.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub upper: Vec<Xy>,
    pub lower: Vec<Xy>,
    pub ink: Ink,
}

impl Band {
    pub(super) fn draw(&self, drawing: &mut Drawing, frame: Rect, x: Scale, y: Scale) {
        let place = |at: &Xy| (x.px(at.0), y.px(at.1).min(frame.bottom).max(frame.top));
        let line = |outline: &[Xy]| smoothed(&Vec::from_iter(outline.iter().map(place)));
        let mut corners = line(&self.upper);
        corners.extend(line(&self.lower).into_iter().rev());
        drawing.polygon(corners, self.ink, OPACITY);
    }
}
