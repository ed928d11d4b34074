//! The shaded room between two curves.

use super::stroke::smoothed;
use super::{Align, Drawing, Ink, Rect, Scale, Text, Xy, extremes};

const OPACITY: f64 = 0.12;
const FONT_PX: f64 = 14.0;
/// The words stand this far along the band.
const WORDS_SHARE: f64 = 0.8;

/// Both outlines are values on the chart's axes, in order of x.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub upper: Vec<Xy>,
    pub lower: Vec<Xy>,
    pub ink: Ink,
    /// Written inside, if the band is wide enough.
    pub words: &'static str,
}

impl Band {
    pub(super) fn draw(&self, drawing: &mut Drawing, frame: Rect, x: Scale, y: Scale) {
        let place = |at: &Xy| (x.px(at.0), y.px(at.1).min(frame.bottom).max(frame.top));
        let line = |outline: &[Xy]| smoothed(&Vec::from_iter(outline.iter().map(place)));
        let (upper, lower) = (line(&self.upper), line(&self.lower));
        let (Some(first), Some(last)) = (upper.first(), lower.last()) else {
            return;
        };
        let mut corners = upper.clone();
        corners.extend(lower.iter().rev());
        drawing.polygon(corners, self.ink, OPACITY);

        let middle_px = first.0 + WORDS_SHARE * (last.0 - first.0);
        let text = |y| Text::new(self.words, (middle_px, y), Align::Centre).sized(FONT_PX);
        let span = text(0.0).bounds();
        let across = |at: &&Xy| (span.left..=span.right).contains(&at.0);
        let levels =
            |line: &[Xy]| extremes(&Vec::from_iter(line.iter().filter(across).map(|at| at.1)));
        if let (Some((_, top)), Some((bottom, _))) = (levels(&upper), levels(&lower))
            && bottom - top > 1.5 * FONT_PX
            && span.right < last.0
        {
            drawing.text_if_room(&[text(top.midpoint(bottom)).ink(Ink::Text)]);
        }
    }
}
