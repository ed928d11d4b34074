//! The colours of a heat map, and the bar that explains them.

use super::{Align, Axis, Drawing, Ink, Rect, Text};

/// Cells overlap by this much, or smoothing would leave seams.
const SEAM_PX: f64 = 0.6;
const STRIPES: u8 = 64;

pub struct ColourKey {
    pub colours: Axis,
    /// What a grey cell means, if there are any.
    pub grey: Option<&'static str>,
}

impl ColourKey {
    /// The room that it needs to the right of the map.
    pub const WIDTH_PX: f64 = 84.0;

    /// A value that is not finite is grey.
    pub fn fill(&self, drawing: &mut Drawing, cell: Rect, value: f64) {
        let ink = match value.is_finite() {
            true => Ink::Heat(self.colours.onto(0.0, u8::MAX.into()).px(value) as u8),
            false => Ink::Grid,
        };
        drawing.block(cell.inset(-SEAM_PX, -SEAM_PX, 0.0, 0.0), ink, 1.0);
    }

    /// Beside the map that fills `frame`.
    pub fn draw(&self, drawing: &mut Drawing, frame: Rect) {
        let foot_px = if self.grey.is_some() { 24.0 } else { 0.0 };
        let bar = Rect::new(
            (frame.right + 14.0, frame.top),
            11.0,
            frame.height() - foot_px,
        );
        let stripe_px = bar.height() / f64::from(STRIPES);
        for stripe in 0..STRIPES {
            let top = bar.bottom - stripe_px * f64::from(stripe + 1) - SEAM_PX;
            drawing.block(
                Rect::new((bar.left, top), bar.width(), stripe_px + SEAM_PX),
                Ink::Heat(stripe * 4 + 2),
                1.0,
            );
        }
        let label = |words: &str, y| [Text::new(words, (bar.right + 5.0, y), Align::Left)];
        for (px, words) in &self.colours.onto(bar.bottom, bar.top).ticks(28.0) {
            drawing.text_if_room(&label(words, *px));
        }
        if let Some(words) = self.grey {
            drawing.block(
                Rect::new((bar.left, frame.bottom - 11.0), 11.0, 11.0),
                Ink::Grid,
                1.0,
            );
            drawing.text_if_room(&label(words, frame.bottom - 5.5));
        }
    }
}
