//! The table as a heat map, for chains too large for a diagram.

use std::ops::Range;
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use markov_risk::chain::Place;

use super::{Item, Sketch};
use crate::plot::number::short;
use crate::plot::{Align, DataTable, Drawing, Figure, Ink, Rect, Stroke, Text, Xy, extremes};

/// The least positive probability still gets this much ink, so that it differs from none.
const FAINTEST: f64 = 0.16;
/// Tiles of this size have their values written on them, and are pale enough to read.
const LETTERED_TILE_PX: Xy = (46.0, 15.0);
const LETTERED_STRENGTH: f64 = 0.45;
const LABEL_PX: f64 = 10.5;
/// The closest zoom shows this many tiles along the table's longer side.
const FEWEST_TILES: f64 = 3.0;

/// The part of the table that is on show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub zoom: f64,
    /// Shares of the table's width and height.
    centre: Xy,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            centre: (0.5, 0.5),
        }
    }
}

impl Lens {
    fn centred(self, (x, y): Xy) -> Self {
        let half = 0.5 / self.zoom;
        Self {
            centre: (x.clamp(half, 1.0 - half), y.clamp(half, 1.0 - half)),
            ..self
        }
    }

    fn window(self, centre: f64, total: usize) -> Range<usize> {
        let shown = ((total as f64 / self.zoom).max(FEWEST_TILES).round() as usize).min(total);
        let first = (centre * total as f64 - shown as f64 / 2.0).round() as usize;
        let first = first.min(total - shown);
        first..first + shown
    }
}

#[derive(Clone, PartialEq)]
pub struct MatrixMap {
    pub sketch: Rc<Sketch>,
    pub lens: Lens,
}

fn frame(area: Rect) -> Rect {
    area.inset(15.0, 2.0, 19.0, (area.width() / 9.0).clamp(26.0, 60.0))
}

impl MatrixMap {
    pub fn rows(&self) -> Range<usize> {
        self.lens.window(self.lens.centre.1, self.sketch.rows())
    }

    pub fn columns(&self) -> Range<usize> {
        self.lens.window(self.lens.centre.0, self.sketch.columns())
    }

    fn tile_size(&self, area: Rect) -> Xy {
        let each = |px: f64, tiles: Range<usize>| px / tiles.len().max(1) as f64;
        (
            each(frame(area).width(), self.columns()),
            each(frame(area).height(), self.rows()),
        )
    }

    /// Finds the tile of each cell that is on show.
    pub fn tiles(&self, area: Rect) -> impl Fn(usize, usize) -> Option<Rect> + use<> {
        let (rows, columns, frame) = (self.rows(), self.columns(), frame(area));
        let (width, height) = self.tile_size(area);
        move |row, column| {
            (rows.contains(&row) && columns.contains(&column)).then(|| {
                let left = frame.left + (column - columns.start) as f64 * width;
                Rect::new(
                    (left, frame.top + (row - rows.start) as f64 * height),
                    width,
                    height,
                )
            })
        }
    }

    pub fn cell_at(&self, area: Rect, (x, y): Xy) -> Option<(usize, usize)> {
        let (frame, (width, height)) = (frame(area), self.tile_size(area));
        let nth = |mut shown: Range<usize>, tiles: f64| {
            shown.nth(tiles as usize).filter(|_| tiles >= 0.0)
        };
        nth(self.rows(), (y - frame.top) / height)
            .zip(nth(self.columns(), (x - frame.left) / width))
    }

    fn shares_of(&self, (row, column): (usize, usize)) -> Xy {
        let share = |index: usize, total: usize| (index as f64 + 0.5) / total as f64;
        (
            share(column, self.sketch.columns()),
            share(row, self.sketch.rows()),
        )
    }

    /// Closer by a factor, with one cell holding its place.
    pub fn zoomed(&self, factor: f64, fixed: Option<(usize, usize)>) -> Lens {
        let Lens { zoom, centre } = self.lens;
        let closest =
            (self.sketch.rows().max(self.sketch.columns()) as f64 / FEWEST_TILES).max(1.0);
        let closer = Lens {
            zoom: (zoom * factor).clamp(1.0, closest),
            centre,
        };
        let fixed = fixed.map_or(centre, |cell| self.shares_of(cell));
        let kept = |fixed: f64, centre: f64| fixed + (centre - fixed) * zoom / closer.zoom;
        closer.centred((kept(fixed.0, centre.0), kept(fixed.1, centre.1)))
    }

    /// After the map has been pulled by this much.
    pub fn pulled(&self, area: Rect, (right_px, down_px): Xy) -> Lens {
        let ((x, y), (width, height)) = (self.lens.centre, self.tile_size(area));
        self.lens.centred((
            x - right_px / width / self.sketch.columns() as f64,
            y - down_px / height / self.sketch.rows() as f64,
        ))
    }

    /// Moved, if need be, to show a cell.
    pub fn showing(&self, cell: (usize, usize)) -> Lens {
        match self.rows().contains(&cell.0) && self.columns().contains(&cell.1) {
            true => self.lens,
            false => self.lens.centred(self.shares_of(cell)),
        }
    }

    /// The least and the greatest positive probability of the whole table.
    fn extremes(&self) -> Option<(f64, f64)> {
        let cells = iproduct!(0..self.sketch.rows(), 0..self.sketch.columns());
        let weights = cells.filter_map(|(row, column)| self.sketch.weight(row, column));
        extremes(&weights.filter(|&weight| weight > 0.0).collect_vec())
    }

    fn draw_names(&self, drawing: &mut Drawing) {
        let (frame, (width, height)) = (frame(drawing.area), self.tile_size(drawing.area));
        let (rows, columns) = (self.rows(), self.columns());
        let name = |words: &str, at, align, room_px| {
            [Text::new(words, at, align).sized(LABEL_PX).within(room_px)]
        };
        let stride = |label_px: f64, tile_px: f64| (label_px / tile_px).ceil().max(1.0) as usize;
        for index in (0..rows.len()).step_by(stride(15.0, height)) {
            let at = (frame.left - 4.0, frame.top + (index as f64 + 0.5) * height);
            let words = self.sketch.name(Item::Node(rows.start + index));
            drawing.text_if_room(&name(&words, at, Align::Right, at.0 - drawing.area.left));
        }
        let step = stride(34.0, width);
        for index in (0..columns.len()).step_by(step) {
            let at = (frame.left + (index as f64 + 0.5) * width, frame.top - 8.0);
            let words = &self.sketch.table.names[columns.start + index];
            drawing.text_if_room(&name(words, at, Align::Centre, step as f64 * width - 7.0));
        }
    }

    fn draw_legend(&self, drawing: &mut Drawing, (least, most): (f64, f64), strength: f64) {
        const SWATCHES: u32 = 8;
        const SWATCH_PX: f64 = 6.0;
        let y = drawing.area.bottom - 7.0;
        let words = |words: String, x: f64| Text::new(&words, (x, y), Align::Left).sized(LABEL_PX);
        let low = words(short(least), frame(drawing.area).left);
        let left = low.bounds().right + 4.0;
        drawing.text_if_room(&[low]);
        for swatch in 0..SWATCHES {
            let rect = Rect::new(
                (left + f64::from(swatch) * SWATCH_PX, y - 4.0),
                SWATCH_PX,
                8.0,
            );
            let share = f64::from(swatch) / f64::from(SWATCHES - 1);
            drawing.block(rect, Ink::Accent, opacity(share, strength));
        }
        let right = left + f64::from(SWATCHES) * SWATCH_PX + 4.0;
        let endings = [
            " on a log scale; blank is 0. Rows lead to columns.",
            ", log scale",
            "",
        ];
        drawing.text_if_room(&endings.map(|ending| words(short(most) + ending, right)));
    }

    fn draw_wrong_places(&self, drawing: &mut Drawing) {
        let (tile, columns) = (self.tiles(drawing.area), self.columns());
        for place in self.sketch.wrong_places() {
            let ends = match *place {
                Place::Cell(row, column) => tile(row, column).zip(tile(row, column)),
                Place::Row(row) => {
                    tile(row, columns.start).zip(tile(row, columns.end.saturating_sub(1)))
                }
                Place::Table => None,
            };
            if let Some((first, last)) = ends {
                drawing.block(
                    Rect {
                        right: last.right,
                        ..first
                    },
                    Ink::Alert,
                    0.45,
                );
            }
        }
    }
}

fn opacity(share_of_scale: f64, strength: f64) -> f64 {
    FAINTEST + (strength - FAINTEST) * share_of_scale
}

impl Figure for MatrixMap {
    fn title(&self) -> String {
        "Heat map of the transition matrix".into()
    }

    fn summary(&self) -> String {
        let (rows, columns) = (self.rows(), self.columns());
        format!(
            "{} Rows {} to {} and columns {} to {} are on show.",
            self.sketch.summary(),
            rows.start + 1,
            rows.end,
            columns.start + 1,
            columns.end
        )
    }

    fn table(&self) -> DataTable {
        self.sketch.data()
    }

    fn draw(&self, drawing: &mut Drawing) {
        let (width, height) = self.tile_size(drawing.area);
        let is_lettered = width >= LETTERED_TILE_PX.0 && height >= LETTERED_TILE_PX.1;
        let strength = if is_lettered { LETTERED_STRENGTH } else { 1.0 };
        let (least, most) = self.extremes().unwrap_or((1.0, 1.0));
        // Words first, since finding room for them looks through all that is drawn.
        self.draw_names(drawing);
        self.draw_legend(drawing, (least, most), strength);
        let (least_log, span) = (least.ln(), most.ln() - least.ln());
        let share = |weight: f64| match span {
            0.0 => 1.0,
            _ => (weight.ln() - least_log) / span,
        };
        let gap_px = if width.min(height) >= 8.0 { 0.5 } else { 0.0 };
        let (frame, rows, columns) = (frame(drawing.area), self.rows(), self.columns());
        let mut values = Vec::new();
        for row in rows.clone() {
            let top = frame.top + (row - rows.start) as f64 * height;
            for column in columns.clone() {
                let left = frame.left + (column - columns.start) as f64 * width;
                let tile = Rect::new((left, top), width, height).padded(-gap_px, -gap_px);
                match self.sketch.weight(row, column) {
                    Some(0.0) => continue,
                    Some(weight) => {
                        drawing.block(tile, Ink::Accent, opacity(share(weight), strength))
                    }
                    None => drawing.block(tile, Ink::Rule, 0.25),
                }
                if is_lettered {
                    let value = Text::new(
                        &self.sketch.brief(row, column),
                        tile.centre(),
                        Align::Centre,
                    );
                    values.push(value.ink(Ink::Text).sized(LABEL_PX).within(width - 1.0));
                }
            }
        }
        self.draw_wrong_places(drawing);
        let Rect {
            left,
            top,
            right,
            bottom,
        } = frame;
        let outline = [
            (left, top),
            (right, top),
            (right, bottom),
            (left, bottom),
            (left, top),
        ];
        drawing.line(&outline, Stroke::new(Ink::Grid, 1.0));
        for value in values {
            drawing.text(value);
        }
    }
}
