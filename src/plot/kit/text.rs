//! A line of text, and the room that it takes.

use super::{Ink, Rect, Xy};

/// Figures are laid out for type of this size, and magnified whole where the page's is larger.
pub const BASE_FONT_PX: f64 = 12.0;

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
    pub fn new(words: &str, at: Xy, align: Align) -> Self {
        Self {
            words: words.into(),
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
            self.words = self.words.chars().take(kept).collect();
            self.words.push('…');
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
