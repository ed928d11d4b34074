//! Curves on two axes, named at their ends. Most figures are one of these.

use itertools::Itertools;

use super::number::{rounded, short, with_error};
use super::{
    Align, Axis, Band, DataTable, Drawing, Figure, Hotspot, Ink, Look, Rect, Scale, Series, Stroke,
    Text, labels,
};

const ROW_PX: f64 = 17.0;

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
    pub key: Vec<(Look, String)>,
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
    /// A chart whose y axis holds all its series.
    pub fn new(
        title: impl Into<String>,
        x: Axis,
        y_label: &str,
        log_y: bool,
        series: Vec<Series>,
    ) -> Self {
        let values = series
            .iter()
            .flat_map(|series| &series.points)
            .map(|point| point.y);
        let y = if log_y {
            Axis::log_over(y_label, values)
        } else {
            Axis::linear_over(y_label, values)
        };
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
        let heading_px = self.draw_heading(drawing, area);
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
        let tick_px =
            |(_, words): &(f64, String)| Text::new(words, (0.0, 0.0), Align::Left).width_px();
        let frame = upright.inset(
            0.0,
            0.0,
            0.0,
            y_ticks.iter().map(tick_px).fold(24.0, f64::max) + 8.0,
        );
        let x = self.x.onto(frame.left, frame.right);

        for (px, words) in y_ticks {
            drawing.line(
                &[(frame.left, px), (frame.right, px)],
                Stroke::new(Ink::Grid, 1.0),
            );
            drawing.text(Text::new(words, (frame.left - 7.0, px), Align::Right));
        }
        self.draw_x_axis(drawing, frame, x);
        for band in &self.bands {
            band.draw(drawing, frame, x, y);
        }
        self.draw_marker(drawing, frame, x);
        for series in &self.series {
            series.draw(drawing, frame, x, y);
            self.add_hotspots(drawing, series, x, y);
        }
        for (row, (ink, words)) in self.remarks.iter().enumerate() {
            let at = (frame.left + 6.0, frame.top + ROW_PX * (row as f64 + 0.6));
            drawing.text(
                Text::new(words, at, Align::Left)
                    .ink(*ink)
                    .within(frame.width()),
            );
        }
        labels::draw(drawing, &self.series, frame, x, y);
        for note in self
            .notes
            .iter()
            .filter(|note| x.holds(note.x) && y.holds(note.y))
        {
            let marker_px = self.marker.as_ref().map(|marker| x.px(marker.x));
            let (x, y) = (x.px(note.x), y.px(note.y));
            drawing.ring((x, y), 6.0, Stroke::new(Ink::Text, 1.5));
            let places = [
                (-8.0, -16.0, Align::Right),
                (8.0, 18.0, Align::Left),
                (8.0, -16.0, Align::Left),
            ];
            let choices = places.map(|(right, down, align)| {
                Text::new(&note.words, (x + right, y + down), align).ink(Ink::Text)
            });
            let clears_marker = |text: &&Text| {
                marker_px.is_none_or(|px| !(text.bounds().left..text.bounds().right).contains(&px))
            };
            drawing.text_if_room(
                choices
                    .iter()
                    .filter(clears_marker)
                    .chain(&choices)
                    .cloned(),
            );
        }
        drawing.drag_scale = Some(x);
        frame
    }

    /// The y axis's label and the key, on as many rows as they need. Returns their height.
    fn draw_heading(&self, drawing: &mut Drawing, area: Rect) -> f64 {
        const SPECIMEN_PX: f64 = 20.0;
        const APART_PX: f64 = 14.0;
        let mut y = area.top + ROW_PX / 2.0;
        let label = Text::new(&self.y.label, (area.left, y), Align::Left).ink(Ink::Text);
        let mut x = label.bounds().right + 2.0 * APART_PX;
        drawing.text(label.within(area.width()));
        for (look, words) in &self.key {
            let text = |x, y| Text::new(words, (x + SPECIMEN_PX + 6.0, y), Align::Left).sized(11.0);
            if text(x, y).bounds().right > area.right {
                (x, y) = (area.left, y + ROW_PX);
            }
            look.draw_specimen(drawing, Rect::new((x + 1.0, y - 6.0), SPECIMEN_PX, 12.0));
            drawing.text(text(x, y));
            x = text(x, y).bounds().right + APART_PX;
        }
        y + ROW_PX / 2.0 - area.top
    }

    fn draw_x_axis(&self, drawing: &mut Drawing, frame: Rect, x: Scale) {
        let rule = Stroke::new(Ink::Rule, 1.0);
        drawing.line(
            &[(frame.left, frame.bottom), (frame.right, frame.bottom)],
            rule,
        );
        for (px, words) in x.ticks(if self.x.log { 44.0 } else { 64.0 }) {
            drawing.line(&[(px, frame.bottom), (px, frame.bottom + 4.0)], rule);
            drawing.text_if_room([Text::new(words, (px, frame.bottom + 13.0), Align::Centre)]);
        }
        if !self.names_x {
            return;
        }
        let below = (frame.centre().0, frame.bottom + 27.5);
        drawing.text(
            Text::new(&self.x.label, below, Align::Centre)
                .ink(Ink::Text)
                .within(frame.width() + 48.0),
        );
    }

    fn draw_marker(&self, drawing: &mut Drawing, frame: Rect, x: Scale) {
        let Some(marker) = self.marker.as_ref().filter(|marker| x.holds(marker.x)) else {
            return;
        };
        let (px, top) = (x.px(marker.x), frame.top - 14.0);
        drawing.line(
            &[(px, top), (px, frame.bottom)],
            Stroke::new(Ink::Text, 1.0).faded(0.5),
        );
        drawing.disc((px, top), 4.5, Ink::Text, 1.0);
        drawing.text_if_room(
            [(9.0, Align::Left), (-9.0, Align::Right)].map(|(right, align)| {
                Text::new(&marker.label, (px + right, top), align)
                    .ink(Ink::Text)
                    .bold()
            }),
        );
    }

    fn add_hotspots(&self, drawing: &mut Drawing, series: &Series, x: Scale, y: Scale) {
        let heading = format!("{} ({})", series.full_name(), series.kind.label());
        let shown = series
            .points
            .iter()
            .filter(|point| x.holds(point.x) && y.holds(point.y));
        drawing.hotspots.extend(shown.map(|point| {
            let value = match point.standard_error {
                Some(error) => with_error(point.y, error),
                None => rounded(point.y, 4),
            };
            Hotspot {
                at: (x.px(point.x), y.px(point.y)),
                tip: format!(
                    "{heading}\n{}: {}\n{}: {value}",
                    self.x.label,
                    short(point.x),
                    self.y.label
                ),
                link: point.link.clone(),
            }
        }));
    }
}

impl Figure for LineChart {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn summary(&self) -> String {
        let course = |series: &Series| {
            let mut known = series.points.iter().filter(|point| !point.y.is_nan());
            let first = known.next()?;
            let last = known.next_back().unwrap_or(first);
            Some(format!(
                " {} ({}) goes from {} at {} to {} at {}.",
                series.full_name(),
                series.kind.label(),
                short(first.y),
                short(first.x),
                short(last.y),
                short(last.x)
            ))
        };
        let courses = self.series.iter().filter_map(course).join("");
        format!("{} against {}.{courses}", self.y.label, self.x.label)
    }

    fn caption(&self, of_scenario: Vec<String>) -> Vec<String> {
        self.settings.clone().unwrap_or(of_scenario)
    }

    fn table(&self) -> DataTable {
        let rows = self.series.iter().flat_map(|series| {
            series
                .points
                .iter()
                .filter(|point| !point.y.is_nan())
                .map(|point| {
                    vec![
                        series.full_name().as_str().into(),
                        series.kind.label().into(),
                        point.x.into(),
                        point.y.into(),
                        point.standard_error.into(),
                    ]
                })
        });
        DataTable::new(
            &[
                "series",
                "kind",
                &self.x.label,
                &self.y.label,
                "standard error",
            ],
            rows,
        )
    }

    fn draw(&self, drawing: &mut Drawing) {
        self.draw_in(drawing, drawing.area);
    }
}
