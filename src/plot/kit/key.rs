//! The heading of a chart: what its y axis measures, and what each look of a curve means.

use super::{Align, Dash, Drawing, Ink, Look, Rect, Text};

pub(super) const ROW_PX: f64 = 17.0;
const SPECIMEN_PX: f64 = 20.0;
const APART_PX: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyEntry {
    pub look: Look,
    /// Muted, unless the entry explains a colour.
    pub ink: Ink,
    pub words: &'static str,
}

impl KeyEntry {
    pub const EXACT: Self = Self::new(Look::Curve(Dash::Solid), "exact");
    pub const SIMULATED: Self = Self::new(Look::Dots, "simulated, 95% bar");

    pub const fn new(look: Look, words: &'static str) -> Self {
        Self {
            look,
            ink: Ink::Muted,
            words,
        }
    }

    fn text(self, left: f64, y: f64) -> Text {
        let text = Text::new(self.words, (left + SPECIMEN_PX + 6.0, y), Align::Left);
        match self.ink {
            Ink::Muted => text.sized(11.0),
            ink => text.ink(ink).bold(),
        }
    }
}

/// Takes as many rows at the top of `area` as it needs, and returns their height.
pub fn draw_heading(drawing: &mut Drawing, area: Rect, measure: &str, key: &[KeyEntry]) -> f64 {
    let mut y = area.top + ROW_PX / 2.0;
    let label = Text::new(measure, (area.left, y), Align::Left).ink(Ink::Text);
    let mut x = label.bounds().right + 2.0 * APART_PX;
    drawing.text(label.within(area.width()));
    for entry in key {
        if entry.text(x, y).bounds().right > area.right {
            (x, y) = (area.left, y + ROW_PX);
        }
        let specimen = Rect::new((x + 1.0, y - 6.0), SPECIMEN_PX, 12.0);
        entry.look.draw_specimen(drawing, specimen, entry.ink);
        let text = entry.text(x, y);
        x = text.bounds().right + APART_PX;
        drawing.text(text);
    }
    y + ROW_PX / 2.0 - area.top
}
