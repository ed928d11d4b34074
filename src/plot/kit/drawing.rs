//! A laid-out figure: shapes in logical pixels, and what the pointer can find among them.

use std::cell::LazyCell;

use super::stroke::dashes;
use super::{Ink, Rect, Scale, Stroke, Text, Xy};

/// Fills carry an ink and its opacity.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line(Vec<Xy>, Stroke),
    Ring(Xy, f64, Stroke),
    Disc(Xy, f64, Ink, f64),
    Block(Rect, Ink, f64),
    Polygon(Vec<Xy>, Ink, f64),
    Text(Text),
}

/// A place that explains itself under the pointer, and may lead somewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Hotspot {
    pub at: Xy,
    pub tip: String,
    /// The part of an address after `#`.
    pub link: Option<String>,
}

/// A tip is worded when the pointer first finds it: playback draws thousands of points a frame.
type Unworded = Box<dyn FnOnce() -> Hotspot>;

pub struct Drawing {
    pub area: Rect,
    pub shapes: Vec<Shape>,
    hotspots: Vec<(Xy, LazyCell<Hotspot, Unworded>)>,
    /// Turns the pointer's x into a value, in figures that can be dragged along.
    pub drag_scale: Option<Scale>,
    /// The same for y, in figures that can be dragged both ways.
    pub upward_drag_scale: Option<Scale>,
}

impl Drawing {
    pub fn new(width_px: f64, height_px: f64) -> Self {
        Self {
            area: Rect::new((0.0, 0.0), width_px, height_px),
            shapes: Vec::new(),
            hotspots: Vec::new(),
            drag_scale: None,
            upward_drag_scale: None,
        }
    }

    pub fn line(&mut self, points: &[Xy], stroke: Stroke) {
        for piece in dashes(points, stroke.dash) {
            self.shapes.push(Shape::Line(piece, stroke));
        }
    }

    pub fn segment(&mut self, from: Xy, to: Xy, stroke: Stroke) {
        self.line(&[from, to], stroke);
    }

    /// A level or upright line, broken wherever it would strike through a text that is drawn.
    pub(super) fn rule_around_texts(&mut self, from: Xy, to: Xy, stroke: Stroke) {
        const LEAST_PIECE_PX: f64 = 4.0;
        let mut pieces = vec![Rect::between(from, to)];
        for text in self.texts() {
            let gap = text.bounds().padded(3.0, 2.0);
            while let Some(index) = pieces.iter().position(|piece| piece.overlaps(gap)) {
                let mut before = pieces.swap_remove(index);
                let mut after = before;
                if from.0 == to.0 {
                    (before.bottom, after.top) = (gap.top, gap.bottom);
                } else {
                    (before.right, after.left) = (gap.left, gap.right);
                }
                pieces.extend([before, after]);
                pieces.retain(|piece| piece.width() + piece.height() >= LEAST_PIECE_PX);
            }
        }
        for piece in pieces {
            self.segment((piece.left, piece.top), (piece.right, piece.bottom), stroke);
        }
    }

    pub fn ring(&mut self, centre: Xy, radius_px: f64, stroke: Stroke) {
        self.shapes.push(Shape::Ring(centre, radius_px, stroke));
    }

    pub fn disc(&mut self, centre: Xy, radius_px: f64, ink: Ink, opacity: f64) {
        self.shapes
            .push(Shape::Disc(centre, radius_px, ink, opacity));
    }

    pub fn block(&mut self, rect: Rect, ink: Ink, opacity: f64) {
        self.shapes.push(Shape::Block(rect, ink, opacity));
    }

    pub fn polygon(&mut self, corners: Vec<Xy>, ink: Ink, opacity: f64) {
        self.shapes.push(Shape::Polygon(corners, ink, opacity));
    }

    pub fn text(&mut self, text: Text) {
        self.shapes.push(Shape::Text(text));
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(text),
            _ => None,
        })
    }

    /// Writes the first of `choices` that fits in the drawing and touches no other text, and
    /// says where.
    pub fn text_if_room(&mut self, choices: &[Text]) -> Option<Rect> {
        let text = choices.iter().find(|text| {
            let bounds = text.bounds();
            let padded = bounds.padded(3.0, 0.0);
            self.area.holds(bounds) && !self.texts().any(|other| other.bounds().overlaps(padded))
        })?;
        self.text(text.clone());
        Some(text.bounds())
    }

    pub fn hotspot(&mut self, at: Xy, tip: String) {
        self.lazy_hotspot(at, None, Box::new(|| tip));
    }

    /// For one place among hundreds.
    pub fn lazy_hotspot(&mut self, at: Xy, link: Option<String>, tip: Box<dyn FnOnce() -> String>) {
        let unworded: Unworded = Box::new(move || Hotspot {
            at,
            tip: tip(),
            link,
        });
        self.hotspots.push((at, LazyCell::new(unworded)));
    }

    pub fn hotspot_near(&self, (x, y): Xy) -> Option<&Hotspot> {
        const REACH_PX: f64 = 28.0;
        let (mut nearest, mut least_px) = (None, REACH_PX);
        for (at, hotspot) in &self.hotspots {
            let distance_px = (at.0 - x).hypot(at.1 - y);
            if distance_px < least_px {
                (nearest, least_px) = (Some(hotspot), distance_px);
            }
        }
        nearest.map(LazyCell::force)
    }
}
