//! What every figure offers: a picture, and the same in words and in numbers.

use markov_io::export::DataTable;

use super::{Align, Drawing, Ink, Text};

pub trait Figure {
    fn title(&self) -> String;

    /// A sentence or two for those who cannot see the picture.
    fn summary(&self) -> String;

    /// Has the columns "kind" and "standard error".
    fn table(&self) -> DataTable;

    /// The lines at the foot of a saved picture, given those that the scenario has to offer.
    fn caption(&self, of_scenario: Vec<String>) -> Vec<String> {
        of_scenario
    }

    /// Fills `drawing.area`, whatever its size.
    fn draw(&self, drawing: &mut Drawing);
}

/// A figure that stands alone, as in a saved file: on paper, under its title and over its settings.
pub fn captioned(figure: &dyn Figure, caption: &[String]) -> Drawing {
    const WIDTH_PX: f64 = 760.0;
    const FIGURE_PX: f64 = 400.0;
    const MARGIN_PX: f64 = 20.0;
    const TITLE_PX: f64 = 48.0;
    const LINE_PX: f64 = 17.0;
    let caption_px = LINE_PX * caption.len() as f64 + MARGIN_PX;
    let mut drawing = Drawing::new(WIDTH_PX, TITLE_PX + FIGURE_PX + caption_px);
    let page = drawing.area;
    let room_px = WIDTH_PX - 2.0 * MARGIN_PX;
    drawing.block(page, Ink::Paper, 1.0);
    let title = Text::new(&figure.title(), (MARGIN_PX, 26.0), Align::Left);
    drawing.text(title.ink(Ink::Text).bold().sized(16.0).within(room_px));
    for (index, line) in caption.iter().enumerate() {
        let y = TITLE_PX + FIGURE_PX + LINE_PX * (index as f64 + 1.0);
        drawing.text(
            Text::new(line, (MARGIN_PX, y), Align::Left)
                .sized(11.0)
                .within(room_px),
        );
    }
    drawing.area = page.inset(TITLE_PX, MARGIN_PX, caption_px, MARGIN_PX);
    figure.draw(&mut drawing);
    drawing.area = page;
    drawing
}
