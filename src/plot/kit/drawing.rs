//! A laid-out figure: shapes in logical pixels, and what the pointer can find among them.

use super::stroke::dashes;
use super::{Ink, Scale, Stroke};

/// Figures are laid out for type of this size, and magnified whole where the page's is larger.
pub const BASE_FONT_PX: f64 = 12.0;

pub type Xy = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new((left, top): Xy, width: f64, height: f64) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Xy {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    /// Margins in the order of CSS. The result is never inside out.
    pub fn inset(self, top: f64, right: f64, bottom: f64, left: f64) -> Self {
        let width = (self.width() - left - right).max(1.0);
        let height = (self.height() - top - bottom).max(1.0);
        Self::new((self.left + left, self.top + top), width, height)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// One line of text, centred on the height of `at`.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub words: String,
    pub at: Xy,
    pub align: Align,
    pub ink: Ink,
    pub size_px: f64,
    pub bold: bool,
}

impl Text {
    pub fn new(words: impl Into<String>, at: Xy, align: Align) -> Self {
        let words = words.into();
        Self {
            words,
            at,
            align,
            ink: Ink::Muted,
            size_px: BASE_FONT_PX,
            bold: false,
        }
    }

    pub fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn sized(self, size_px: f64) -> Self {
        Self { size_px, ..self }
    }

    /// An estimate from the proportions of Inter, so that layout needs no browser.
    pub fn width_px(&self) -> f64 {
        let ems = |sign: char| match sign {
            'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '|' | '\'' => 0.28,
            'f' | 'r' | 't' | '(' | ')' | '/' => 0.38,
            '¹' | '²' | '³' | '⁰'..='₉' | '-' | '1' => 0.45,
            'm' | 'w' | 'M' | 'W' | '½' | '∞' | '→' | '…' | '%' => 0.9,
            'a'..='z' => 0.585,
            '\u{2e80}'.. => 1.0,
            _ => 0.65,
        };
        let weight = if self.bold { 1.04 } else { 1.0 };
        self.words.chars().map(ems).sum::<f64>() * self.size_px * weight
    }

    /// Cut short with an ellipsis where it would be wider than `room_px`.
    pub fn within(mut self, room_px: f64) -> Self {
        let mut kept = self.words.chars().count();
        while self.width_px() > room_px && kept > 1 {
            kept = (kept - 1).min(room_px as usize);
            self.words = self.words.chars().take(kept).chain(['…']).collect();
        }
        self
    }

    pub fn bounds(&self) -> Rect {
        let width = self.width_px();
        let left = match self.align {
            Align::Left => self.at.0,
            Align::Centre => self.at.0 - width / 2.0,
            Align::Right => self.at.0 - width,
        };
        Rect::new((left, self.at.1 - self.size_px / 2.0), width, self.size_px)
    }
}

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

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub area: Rect,
    pub shapes: Vec<Shape>,
    pub hotspots: Vec<Hotspot>,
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
        let pieces = dashes(points, stroke.dash).into_iter();
        self.shapes
            .extend(pieces.map(|piece| Shape::Line(piece, stroke)));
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

    /// Writes the first of `choices` that fits in the drawing and touches no other text.
    pub fn text_if_room(&mut self, choices: impl IntoIterator<Item = Text>) {
        let is_free = |text: &Text| {
            let bounds = text.bounds();
            let padded = bounds.inset(0.0, -3.0, 0.0, -3.0);
            bounds.left >= self.area.left
                && bounds.right <= self.area.right
                && bounds.top >= self.area.top
                && bounds.bottom <= self.area.bottom
                && !self.texts().any(|other| other.bounds().overlaps(padded))
        };
        if let Some(text) = choices.into_iter().find(is_free) {
            self.text(text);
        }
    }

    pub fn hotspot(&mut self, at: Xy, tip: String) {
        self.hotspots.push(Hotspot {
            at,
            tip,
            link: None,
        });
    }

    pub fn hotspot_near(&self, (x, y): Xy) -> Option<&Hotspot> {
        const REACH_PX: f64 = 28.0;
        let distance = |spot: &Hotspot| (spot.at.0 - x).hypot(spot.at.1 - y);
        let near = self
            .hotspots
            .iter()
            .filter(|spot| distance(spot) <= REACH_PX);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
