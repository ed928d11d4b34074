//! Curves on two axes, named at their ends. Most figures are one of these.

use std::rc::Rc;

use super::key::ROW_PX;
use super::number::{rounded, short, with_error};
use super::{
    Align, Axis, Band, DataTable, Drawing, Figure, Ink, KeyEntry, Rect, Scale, Series, Stroke,
    Text, Xy, draw_heading, labels,
};

/// An upright line at a value of x.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub x: f64,
    pub label: String,
}

/// A ringed point with a few words.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub x: f64,
    pub y: f64,
    pub words: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LineChart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    pub bands: Vec<Band>,
    /// What each look means, written above the curves.
    pub key: Vec<KeyEntry>,
    /// Whether the x axis's label is written, which a short chart may leave to its panel.
    pub names_x: bool,
    pub marker: Option<Marker>,
    pub notes: Vec<Note>,
    /// Lines of text in the top left corner, for what cannot be drawn.
    pub remarks: Vec<(Ink, String)>,
    /// The caption of a saved picture, for a chart that is not of the scenario's chain.
    pub settings: Option<Vec<String>>,
}

impl LineChart {
    pub fn new(title: &str, x: Axis, y: Axis, series: Vec<Series>) -> Self {
        Self {
            title: title.into(),
            x,
            y,
            series,
            bands: Vec::new(),
            key: Vec::new(),
            names_x: true,
            marker: None,
            notes: Vec::new(),
            remarks: Vec::new(),
            settings: None,
        }
    }

    /// Raises a linear y axis, so that the remarks stand above the curves.
    pub fn clear_remarks(&mut self) {
        const SHARE_PER_REMARK: f64 = 0.1;
        if !self.y.log {
            self.y.high *= 1.0 + SHARE_PER_REMARK * self.remarks.len() as f64;
        }
    }

    /// Draws the chart in `area`, and returns the frame of its curves.
    pub fn draw_in(&self, drawing: &mut Drawing, area: Rect) -> Rect {
        let heading_px = draw_heading(drawing, area, &self.y.label, &self.key);
        let marker_px = if self.marker.is_some() { ROW_PX } else { 0.0 };
        let names_px = labels::margin_px(&self.series).min(area.width() * 0.3);
        let foot_px = if self.names_x {
            2.0 * ROW_PX
        } else {
            ROW_PX + 3.0
        };
        let upright = area.inset(heading_px + marker_px + 8.0, names_px, foot_px, 0.0);
        let y = self.y.onto(upright.bottom, upright.top);
        let y_ticks = y.ticks(if self.y.log { 20.0 } else { 28.0 });
        let mut ticks_px: f64 = 24.0;
        for (_, words) in &y_ticks {
            ticks_px = ticks_px.max(Text::new(words, (0.0, 0.0), Align::Left).width_px());
        }
        let frame = upright.inset(0.0, 0.0, 0.0, ticks_px + 8.0);
        let x = self.x.onto(frame.left, frame.right);

        let first_shape = drawing.shapes.len();
        for (px, words) in &y_ticks {
            drawing.text(Text::new(words, (frame.left - 7.0, *px), Align::Right));
        }
        self.draw_x_axis(drawing, frame, x);
        for band in &self.bands {
            band.draw(drawing, frame, x, y);
        }
        let knob = self.draw_knob(drawing, frame, x);
        for series in &self.series {
            series.draw(drawing, frame, x, y);
            self.add_hotspots(drawing, series, x, y);
        }
        for (row, (ink, words)) in self.remarks.iter().enumerate() {
            let at = (frame.left + 6.0, frame.top + ROW_PX * (row as f64 + 0.6));
            let remark = Text::new(words, at, Align::Left).ink(*ink);
            drawing.text(remark.sized(11.0).within(frame.width()));
        }
        labels::draw(drawing, &self.series, frame, x, y);
        for note in &self.notes {
            note.draw(drawing, x, y);
        }

        // The rules come last, to know where the words are, and then go under everything.
        let before_rules = drawing.shapes.len();
        for &(px, _) in &y_ticks {
            let grid = Stroke::new(Ink::Grid, 1.0);
            drawing.rule_around_texts((frame.left, px), (frame.right, px), grid);
        }
        if let Some(knob) = knob {
            let stroke = Stroke::new(Ink::Text, 1.0).faded(0.5);
            drawing.rule_around_texts(knob, (knob.0, frame.bottom), stroke);
        }
        drawing.shapes[first_shape..].rotate_left(before_rules - first_shape);
        drawing.drag_scale = Some(x);
        frame
    }

    fn draw_x_axis(&self, drawing: &mut Drawing, frame: Rect, x: Scale) {
        let (rule, y) = (Stroke::new(Ink::Rule, 1.0), frame.bottom);
        drawing.segment((frame.left, y), (frame.right, y), rule);
        for (px, words) in &x.ticks(if self.x.log { 44.0 } else { 64.0 }) {
            drawing.segment((*px, y), (*px, y + 4.0), rule);
            drawing.text_if_room(&[Text::new(words, (*px, y + 13.0), Align::Centre)]);
        }
        if self.names_x {
            let label = Text::new(&self.x.label, (frame.centre().0, y + 27.5), Align::Centre);
            drawing.text(label.ink(Ink::Text).within(frame.width() + 48.0));
        }
    }

    /// The top of the marker, if it is on the axis.
    fn draw_knob(&self, drawing: &mut Drawing, frame: Rect, x: Scale) -> Option<Xy> {
        let marker = self.marker.as_ref().filter(|marker| x.holds(marker.x))?;
        let (px, top) = (x.px(marker.x), frame.top - 14.0);
        drawing.disc((px, top), 4.5, Ink::Text, 1.0);
        let label = |right: f64, align| {
            Text::new(&marker.label, (px + right, top), align)
                .ink(Ink::Text)
                .bold()
        };
        drawing.text_if_room(&[label(9.0, Align::Left), label(-9.0, Align::Right)]);
        Some((px, top))
    }

    fn add_hotspots(&self, drawing: &mut Drawing, series: &Series, x: Scale, y: Scale) {
        let heading = format!("{}\n{}", series.description(), self.x.label);
        let words = Rc::new((heading, self.y.label.clone()));
        for point in &series.points {
            if !(x.holds(point.x) && y.holds(point.y)) {
                continue;
            }
            let (words, at, error) = (words.clone(), (point.x, point.y), point.standard_error);
            let tip = move || {
                let value = error.map_or_else(|| rounded(at.1, 4), |error| with_error(at.1, error));
                format!("{}: {}\n{}: {value}", words.0, short(at.0), words.1)
            };
            drawing.lazy_hotspot((x.px(at.0), y.px(at.1)), point.link.clone(), Box::new(tip));
        }
    }
}

impl Note {
    fn draw(&self, drawing: &mut Drawing, x: Scale, y: Scale) {
        if !(x.holds(self.x) && y.holds(self.y)) {
            return;
        }
        let (x, y) = (x.px(self.x), y.px(self.y));
        drawing.ring((x, y), 6.0, Stroke::new(Ink::Text, 1.5));
        let words = |right: f64, down: f64, align| {
            Text::new(&self.words, (x + right, y + down), align).ink(Ink::Text)
        };
        if !self.words.is_empty() {
            drawing.text_if_room(&[
                words(-8.0, -16.0, Align::Right),
                words(8.0, 18.0, Align::Left),
                words(8.0, -16.0, Align::Left),
            ]);
        }
    }
}

impl Figure for LineChart {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn summary(&self) -> String {
        let mut summary = format!("{} against {}.", self.y.label, self.x.label);
        for series in &self.series {
            let mut known = series.known();
            if let Some(first) = known.next() {
                let last = known.next_back().unwrap_or(first);
                summary += &format!(
                    " {} goes from {} at {} to {} at {}.",
                    series.description(),
                    short(first.y),
                    short(first.x),
                    short(last.y),
                    short(last.x)
                );
            }
        }
        summary
    }

    fn caption(&self, of_scenario: Vec<String>) -> Vec<String> {
        self.settings.clone().unwrap_or(of_scenario)
    }

    fn table(&self) -> DataTable {
        let mut rows = Vec::new();
        for series in &self.series {
            let name = series.full_name();
            for point in series.known() {
                rows.push(vec![
                    name.as_str().into(),
                    series.kind.into(),
                    point.x.into(),
                    point.y.into(),
                    point.standard_error.into(),
                ]);
            }
        }
        let (x, y) = (&self.x.label, &self.y.label);
        DataTable::new(&["series", "kind", x, y, "standard error"], rows)
    }

    fn draw(&self, drawing: &mut Drawing) {
        self.draw_in(drawing, drawing.area);
    }
}
