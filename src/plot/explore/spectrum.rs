//! The eigenvalues in the unit disc, and their distances from its rim on a log ruler.

use markov_risk::chain::spectrum::{Eigenvalue, Spectrum};

use crate::plot::number::{rounded, short};
use crate::plot::{
    Align, Axis, Dash, DataTable, Drawing, Figure, Ink, Kind, Rect, Stroke, Text, Xy,
};

const SHOWN_DIGITS: u8 = 3;
/// An eigenvalue that rounding may have moved this far is drawn faintly.
const VISIBLE_ERROR: f64 = 0.01;

/// `None` if no digit can be trusted.
fn trusted_text(value: f64, digits: u8) -> Option<String> {
    (digits > 0).then(|| rounded(value, digits.min(SHOWN_DIGITS).into()))
}

fn description(eigenvalue: &Eigenvalue) -> String {
    let distance = trusted_text(eigenvalue.distance, eigenvalue.distance_digits());
    let Some((value, distance)) = eigenvalue.trusted_value().zip(distance) else {
        return "Rounding leaves this eigenvalue uncertain.".into();
    };
    let imaginary = match value.im {
        0.0 => String::new(),
        im => format!(" {} {}i", if im < 0.0 { '−' } else { '+' }, short(im.abs())),
    };
    format!("λ ≈ {}{imaginary}\n1 − |λ| ≈ {distance}", short(value.re))
}

pub struct SpectrumFigure {
    pub spectrum: Spectrum,
    pub n: u64,
    pub ruler: Axis,
}

impl SpectrumFigure {
    /// Reaches past both the gap and 1/n, in steps of three decades so that it seldom moves.
    pub fn ruler_for(spectrum: &Spectrum, n: u64) -> Axis {
        let gap = if spectrum.absolute_gap > 0.0 {
            spectrum.absolute_gap
        } else {
            1.0
        };
        let decades = (0.5 - gap.min(1.0 / n as f64).log10()) / 3.0;
        Axis::log(
            "1 − |λ|",
            1e-3f64.powf(decades.ceil()).max(f64::MIN_POSITIVE),
            1.0,
        )
    }

    fn mark(&self, drawing: &mut Drawing, at: Xy, eigenvalue: &Eigenvalue) {
        let radius = if self.spectrum.eigenvalues.len() > 16 {
            2.2
        } else {
            3.8
        };
        let opacity = if eigenvalue.error < VISIBLE_ERROR {
            0.75
        } else {
            0.25
        };
        drawing.disc(at, radius, Ink::Accent, opacity);
        drawing.hotspot(at, description(eigenvalue));
    }

    fn draw_disc(&self, drawing: &mut Drawing, area: Rect) {
        let (x, y) = area.centre();
        let radius = (area.width().min(area.height()) / 2.0 - 6.0).max(1.0);
        drawing.disc((x, y), radius, Ink::Wash, 1.0);
        let cross = Stroke::new(Ink::Rule, 1.0).faded(0.4);
        drawing.segment((x - radius, y), (x + radius, y), cross);
        drawing.segment((x, y - radius), (x, y + radius), cross);
        drawing.ring((x, y), radius, Stroke::new(Ink::Rule, 1.0));
        for (right, words) in [(10.0 - radius, "−1"), (-6.0, "0"), (radius - 8.0, "1")] {
            drawing.text_if_room(&[
                Text::new(words, (x + right, y + 11.0), Align::Centre).sized(11.0)
            ]);
        }
        for eigenvalue in &self.spectrum.eigenvalues {
            let value = eigenvalue.value;
            self.mark(
                drawing,
                (x + radius * value.re, y - radius * value.im),
                eigenvalue,
            );
        }
    }

    fn draw_ruler(&self, drawing: &mut Drawing, area: Rect) {
        let scale = self.ruler.onto(area.bottom - 8.0, area.top + 8.0);
        let x = area.left + 42.0;
        let rule = Stroke::new(Ink::Rule, 1.0);
        drawing.segment((x, area.top + 8.0), (x, area.bottom - 8.0), rule);
        for (y, words) in scale.ticks(20.0) {
            drawing.segment((x - 4.0, y), (x, y), rule);
            drawing.text(Text::new(&words, (x - 9.0, y), Align::Right).sized(11.0));
        }
        let place = |distance: f64| scale.px(distance.max(self.ruler.low));
        let (gap, inverse_n) = (self.spectrum.absolute_gap, 1.0 / self.n as f64);
        drawing.segment(
            (x, place(inverse_n)),
            (x + 48.0, place(inverse_n)),
            Stroke::new(Ink::Text, 1.0).dashed(Dash::Dashed),
        );
        drawing.text(Text::new("1/n", (x + 52.0, place(inverse_n)), Align::Left).ink(Ink::Text));
        for eigenvalue in self
            .spectrum
            .eigenvalues
            .iter()
            .filter(|eigenvalue| scale.holds(eigenvalue.distance))
        {
            self.mark(drawing, (x, place(eigenvalue.distance)), eigenvalue);
        }
        if self.spectrum.digits == 0 {
            return;
        }
        let words = if scale.holds(gap) { "gap" } else { "gap ↓" };
        let clear_of_line = place(gap) - place(inverse_n);
        let y = place(inverse_n) + clear_of_line.abs().max(9.0).copysign(clear_of_line - 0.1);
        drawing.text(
            Text::new(words, (x + 9.0, y), Align::Left)
                .ink(Ink::Accent)
                .bold(),
        );
    }
}

impl Figure for SpectrumFigure {
    fn title(&self) -> String {
        "Spectrum".into()
    }

    fn summary(&self) -> String {
        format!(
            "{} eigenvalues in the unit disc. The spectral gap is {}, and 1/n is {}.",
            self.spectrum.eigenvalues.len(),
            trusted_text(self.spectrum.absolute_gap, self.spectrum.digits)
                .unwrap_or_else(|| "not known".into()),
            short(1.0 / self.n as f64)
        )
    }

    fn table(&self) -> DataTable {
        let row = |eigenvalue: &Eigenvalue| {
            let value = eigenvalue.trusted_value();
            vec![
                value.map(|value| value.re).into(),
                value.map(|value| value.im).into(),
                eigenvalue.trusted_distance().into(),
            ]
        };
        let rows: Vec<_> = self.spectrum.eigenvalues.iter().map(row).collect();
        DataTable::new(&["real part", "imaginary part", "1 − |λ|"], rows)
            .all_of_kind(Kind::Exact.label())
    }

    fn draw(&self, drawing: &mut Drawing) {
        const RULER_PX: f64 = 122.0;
        let area = drawing.area;
        let spare = (area.width() - RULER_PX - area.height()).max(0.0) / 3.0;
        let (disc, ruler) = (
            area.inset(18.0, RULER_PX + 2.0 * spare, 0.0, spare),
            area.inset(18.0, spare, 0.0, area.width() - RULER_PX - spare),
        );
        let y = area.top + 8.0;
        drawing
            .text(Text::new("eigenvalues λ", (disc.centre().0, y), Align::Centre).ink(Ink::Text));
        drawing.text(
            Text::new(&self.ruler.label, (ruler.left + 42.0, y), Align::Centre).ink(Ink::Text),
        );
        self.draw_disc(drawing, disc);
        self.draw_ruler(drawing, ruler);
    }
}
