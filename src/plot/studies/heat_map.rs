//! One estimator's n × risk against two sliders, with a colour key.

use itertools::{Itertools, iproduct};

use super::SCALED_RISK;
use super::sweep::axis_of;
use crate::job::studies::{Cell, Grid, SweepRequest};
use crate::plot::number::{rounded, short};
use crate::plot::{
    Align, Axis, DataTable, Drawing, Figure, Ink, Kind, LineChart, Rect, Scale, Stroke, Text, Xy,
};
use crate::risk::Risk;

/// A peak this many times the mean would leave the rest one colour, so colours then go by decades.
const WIDE_RATIO: f64 = 10.0;
/// The method's six digits cannot tell values closer than this ratio apart.
const FLAT_RATIO: f64 = 1.001;
const KEY_PX: f64 = 76.0;
/// Cells overlap by this much, or smoothing would leave seams.
const SEAM_PX: f64 = 0.6;

pub struct HeatMap {
    name: &'static str,
    across: Grid,
    up: Grid,
    cells: Vec<Cell>,
    marker: Option<Xy>,
}

impl HeatMap {
    /// Of the sweep's first estimator. `None` unless it is a sweep of two sliders.
    pub fn new(request: &SweepRequest, cells: &[Cell], marker: Option<Xy>) -> Option<Self> {
        Some(Self {
            name: request.first.setup.kinds.first()?.label(),
            across: request.across.clone(),
            up: request.up.clone()?,
            cells: cells.to_vec(),
            marker,
        })
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        iproduct!(0..self.up.values.len(), 0..self.across.values.len())
    }

    fn cell(&self, (row, column): (usize, usize)) -> &Cell {
        &self.cells[row * self.across.values.len() + column]
    }

    /// Each known point's x and y, its risk and n × that.
    fn known(&self) -> impl Iterator<Item = (Xy, Risk, f64)> {
        self.places().filter_map(|place @ (row, column)| {
            let (risk, scaled) = scaled(self.cell(place))?;
            Some((
                (self.across.values[column], self.up.values[row]),
                risk,
                scaled,
            ))
        })
    }

    fn finite(&self) -> impl Iterator<Item = f64> {
        self.known()
            .map(|(.., scaled)| scaled)
            .filter(|value| value.is_finite())
    }

    fn extremes(&self) -> Option<(f64, f64)> {
        self.finite().minmax().into_option()
    }

    fn colours(&self) -> Axis {
        let (low, high) = self.extremes().unwrap_or((0.0, 1.0));
        let high = high.max(low * FLAT_RATIO).max(f64::MIN_POSITIVE);
        let mean = self.finite().sum::<f64>() / self.finite().count() as f64;
        Axis {
            log: low > 0.0 && high > WIDE_RATIO * mean,
            ..Axis::linear(SCALED_RISK, low, high)
        }
    }

    fn meaning(&self) -> String {
        let kind = self
            .known()
            .next()
            .map_or(Kind::Exact, |(_, risk, _)| Kind::of(risk));
        format!("{SCALED_RISK} of {}, {}", self.name, kind.label())
    }

    fn draw_cells(&self, drawing: &mut Drawing, x: Scale, y: Scale) {
        let shades = self.colours().onto(0.0, u8::MAX.into());
        let (columns, rows) = (edges(&self.across, x), edges(&self.up, y));
        for (row, column) in self.places() {
            // Until its turn comes, a cell takes the colour of the coarser cell that it lies in.
            let mut coarser =
                (0..4).map(|level| self.cell((row >> level << level, column >> level << level)));
            let value = coarser.find(|cell| !cell.is_pending()).and_then(scaled);
            let ink = match value {
                Some((_, value)) if value.is_finite() => Ink::Heat(shades.px(value) as u8),
                _ => Ink::Grid,
            };
            let (left, right, top, bottom) = (
                columns[column],
                columns[column + 1] + SEAM_PX,
                rows[row + 1] - SEAM_PX,
                rows[row],
            );
            drawing.block(
                Rect {
                    left,
                    top,
                    right,
                    bottom,
                },
                ink,
                1.0,
            );
        }
        for ((across, up), risk, scaled) in self.known() {
            let tip = format!(
                "{} ({})\n{} = {}, {} = {}\n{SCALED_RISK}: {}",
                self.name,
                Kind::of(risk).label(),
                self.across.dial.symbol(),
                short(across),
                self.up.dial.symbol(),
                short(up),
                rounded(scaled, 4)
            );
            drawing.hotspot((x.px(across), y.px(up)), tip);
        }
    }

    fn draw_key(&self, drawing: &mut Drawing, frame: Rect) {
        const BANDS: u8 = 64;
        let is_holed = self.places().map(|place| self.cell(place)).any(|cell| {
            !cell.is_pending() && scaled(cell).is_none_or(|(_, value)| value.is_infinite())
        });
        let foot_px = if is_holed { 24.0 } else { 0.0 };
        let bar = Rect::new(
            (frame.right + 14.0, frame.top),
            11.0,
            frame.height() - foot_px,
        );
        let band_px = bar.height() / f64::from(BANDS);
        for band in 0..BANDS {
            let top = bar.bottom - band_px * f64::from(band + 1) - SEAM_PX;
            let rect = Rect::new((bar.left, top), bar.width(), band_px + SEAM_PX);
            drawing.block(rect, Ink::Heat(band * 4 + 2), 1.0);
        }
        let label = |words, y| [Text::new(words, (bar.right + 5.0, y), Align::Left)];
        for (px, words) in self
            .colours()
            .onto(bar.bottom, bar.top)
            .ticks(28.0)
            .into_iter()
            .dedup_by(|a, b| a.1 == b.1)
        {
            drawing.text_if_room(label(words, px));
        }
        if is_holed {
            drawing.block(
                Rect::new((bar.left, frame.bottom - 11.0), 11.0, 11.0),
                Ink::Grid,
                1.0,
            );
            drawing.text_if_room(label("none".into(), frame.bottom - 5.5));
        }
    }
}

fn scaled(cell: &Cell) -> Option<(Risk, f64)> {
    let swept = cell.known()?;
    swept
        .risk(0)
        .map(|risk| (risk, risk.nats() * swept.n as f64))
}

/// Cells meet halfway between their values.
fn edges(grid: &Grid, scale: Scale) -> Vec<f64> {
    let centres = grid.values.iter().map(|&value| scale.px(value));
    let inner = centres.tuple_windows().map(|(a, b)| a.midpoint(b));
    let [first, last] = [grid.range.low, grid.range.high].map(|end| [scale.px(end)]);
    first.into_iter().chain(inner).chain(last).collect()
}

impl Figure for HeatMap {
    fn title(&self) -> String {
        format!(
            "Risk against {} and {}",
            self.across.dial.symbol(),
            self.up.dial.symbol()
        )
    }

    fn summary(&self) -> String {
        let span = self
            .extremes()
            .map(|(low, high)| format!(" It runs from {} to {}.", short(low), short(high)));
        format!(
            "A heat map: {}.{}",
            self.meaning(),
            span.unwrap_or_default()
        )
    }

    fn table(&self) -> DataTable {
        let rows = self.known().map(|((across, up), risk, scaled)| {
            vec![
                self.name.into(),
                Kind::of(risk).label().into(),
                across.into(),
                up.into(),
                scaled.into(),
                risk.standard_error()
                    .map(|error| error * scaled / risk.nats())
                    .into(),
            ]
        });
        let [across, up] = [&self.across, &self.up].map(|grid| grid.dial.symbol());
        DataTable::new(
            &[
                "estimator",
                "kind",
                &across,
                &up,
                SCALED_RISK,
                "standard error",
            ],
            rows,
        )
    }

    fn draw(&self, drawing: &mut Drawing) {
        let axes = LineChart {
            y: axis_of(&self.up),
            ..LineChart::new("", axis_of(&self.across), "", false, Vec::new())
        };
        let area = drawing.area;
        let frame = axes.draw_in(drawing, area.inset(0.0, KEY_PX, 0.0, 0.0));
        let (x, y) = (
            axes.x.onto(frame.left, frame.right),
            axes.y.onto(frame.bottom, frame.top),
        );
        self.draw_cells(drawing, x, y);
        let meaning = self.meaning();
        let brief = meaning.replace(" (nats) of", ",");
        drawing.text_if_room([meaning, brief].map(|words| {
            Text::new(words, (area.right, area.top + 8.5), Align::Right).ink(Ink::Text)
        }));
        self.draw_key(drawing, frame);
        if let Some((across, up)) = self
            .marker
            .filter(|&(across, up)| x.holds(across) && y.holds(up))
        {
            let at = (x.px(across), y.px(up));
            drawing.ring(at, 6.0, Stroke::new(Ink::Paper, 5.0));
            drawing.ring(at, 6.0, Stroke::new(Ink::Text, 2.0));
        }
        drawing.upward_drag_scale = Some(y);
    }
}
