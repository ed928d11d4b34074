//! Paints a drawing on any plotters back end.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontFamily, FontStyle,
};
use plotters_svg::SVGBackend;

use super::{Align, Drawing, Ink, Shape, Text, Theme, Xy};

/// plotters takes whole numbers, so we paint in fine units and let the surface scale them down.
pub const UNITS_PER_PX: f64 = 16.0;

const FONT: &str = "Inter, Helvetica, Arial, sans-serif";

fn units(px: f64) -> u32 {
    (px * UNITS_PER_PX).round() as u32
}

fn coord((x, y): Xy) -> BackendCoord {
    let fine = |px: f64| (px * UNITS_PER_PX).round() as i32;
    (fine(x), fine(y))
}

struct Brush(BackendColor, u32);

impl BackendStyle for Brush {
    fn color(&self) -> BackendColor {
        self.0
    }

    fn stroke_width(&self) -> u32 {
        self.1
    }
}

struct Lettering<'a> {
    text: &'a Text,
    colour: BackendColor,
    size: f64,
}

impl BackendTextStyle for Lettering<'_> {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        self.colour
    }

    fn size(&self) -> f64 {
        self.size
    }

    fn style(&self) -> FontStyle {
        if self.text.bold {
            FontStyle::Bold
        } else {
            FontStyle::Normal
        }
    }

    fn anchor(&self) -> Pos {
        let across = match self.text.align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        Pos::new(across, VPos::Center)
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name(FONT)
    }

    fn layout_box(&self, _: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(((0, 0), coord((self.text.width_px(), self.text.size_px))))
    }

    // Only bitmap back ends ask for glyphs; canvas and SVG set type themselves.
    fn draw<E, Plot: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        _: &str,
        _: BackendCoord,
        _: Plot,
    ) -> Result<Result<(), E>, Infallible> {
        Ok(Ok(()))
    }
}

/// `font_factor` undoes whatever the back end does to font sizes.
pub fn paint<Backend: DrawingBackend>(
    shapes: &[Shape],
    theme: Theme,
    backend: &mut Backend,
    font_factor: f64,
) -> Result<(), DrawingErrorKind<Backend::ErrorType>> {
    let colour = |ink: Ink, alpha: f64| BackendColor {
        alpha,
        rgb: ink.rgb(theme),
    };
    for shape in shapes {
        match shape {
            Shape::Line(points, stroke) => {
                let brush = Brush(colour(stroke.ink, stroke.opacity), units(stroke.width_px));
                backend.draw_path(points.iter().copied().map(coord), &brush)
            }
            Shape::Ring(centre, radius, stroke) => {
                let brush = Brush(colour(stroke.ink, stroke.opacity), units(stroke.width_px));
                backend.draw_circle(coord(*centre), units(*radius), &brush, false)
            }
            Shape::Disc(centre, radius, ink, opacity) => backend.draw_circle(
                coord(*centre),
                units(*radius),
                &colour(*ink, *opacity),
                true,
            ),
            Shape::Block(rect, ink, opacity) => {
                let (from, to) = (
                    coord((rect.left, rect.top)),
                    coord((rect.right, rect.bottom)),
                );
                backend.draw_rect(from, to, &colour(*ink, *opacity), true)
            }
            Shape::Polygon(corners, ink, opacity) => {
                backend.fill_polygon(corners.iter().copied().map(coord), &colour(*ink, *opacity))
            }
            Shape::Text(text) => {
                let size = text.size_px * UNITS_PER_PX * font_factor;
                let lettering = Lettering {
                    text,
                    colour: colour(text.ink, 1.0),
                    size,
                };
                // XML has no way to write most control characters.
                let words = text.words.replace(char::is_control, " ");
                backend.draw_text(&words, &lettering, coord(text.at))
            }
        }?;
    }
    backend.present()
}

pub fn to_svg(drawing: &Drawing, theme: Theme) -> String {
    /// plotters-svg divides every font size by this.
    const SVG_FONT_FACTOR: f64 = 1.24;
    let (width_px, height_px) = (drawing.area.width(), drawing.area.height());
    let size = (units(width_px), units(height_px));
    let mut svg = String::new();
    paint(
        &drawing.shapes,
        theme,
        &mut SVGBackend::with_string(&mut svg, size),
        SVG_FONT_FACTOR,
    )
    .expect("writing to a string cannot fail");
    let fine = format!(r#"width="{}" height="{}""#, size.0, size.1);
    let shown = format!(
        r#"width="{width_px}" height="{height_px}" stroke-linecap="round" stroke-linejoin="round""#
    );
    svg.replacen(&fine, &shown, 1)
}
