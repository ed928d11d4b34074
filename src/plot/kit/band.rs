//! The shaded room between two curves.

use itertools::Itertools;

use super::stroke::smoothed;
use super::{Align, Drawing, Ink, Rect, Scale, Text, Xy};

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
    pub words: String,
}

impl Band {
    pub(super) fn draw(&self, drawing: &mut Drawing, frame: Rect, x: Scale, y: Scale) {
        let [upper, lower] = [&self.upper, &self.lower].map(|outline| {
            let place = |at: &Xy| (x.px(at.0), y.px(at.1).min(frame.bottom).max(frame.top));
            smoothed(&outline.iter().map(place).collect_vec())
        });
        let (Some(first), Some(last)) = (upper.first(), lower.last()) else {
            return;
        };
        let corners = upper.iter().chain(lower.iter().rev()).copied().collect();
        drawing.polygon(corners, self.ink, OPACITY);

        let middle_px = first.0 + WORDS_SHARE * (last.0 - first.0);
        let text = |y| Text::new(&self.words, (middle_px, y), Align::Centre).sized(FONT_PX);
        let span = text(0.0).bounds();
        let across = |at: &&Xy| (span.left..=span.right).contains(&at.0);
        let top = upper.iter().filter(across).map(|at| at.1).reduce(f64::max);
        let bottom = lower.iter().filter(across).map(|at| at.1).reduce(f64::min);
        if let Some((top, bottom)) = top.zip(bottom)
            && bottom - top > 1.5 * FONT_PX
            && span.right < last.0
        {
            drawing.text_if_room([text(top.midpoint(bottom)).ink(Ink::Text)]);
        }
    }
}
