//! One estimator's n × risk against two sliders, with a colour key.

use std::rc::Rc;

use itertools::Itertools;

use super::sweep::axis_of;
use crate::job::studies::{Cell, Grid, SweepRequest};
use crate::plot::number::{rounded, short};
use crate::plot::{
    Align, Axis, ColourKey, DataTable, Datum, Drawing, Figure, Ink, Kind, LineChart, Rect,
    SCALED_RISK, Scale, Stroke, Text, Xy, extremes,
};

/// A peak this many times the mean would leave the rest one colour, so colours then go by decades.
const WIDE_RATIO: f64 = 10.0;
/// The method's six digits cannot tell values closer than this ratio apart.
const FLAT_RATIO: f64 = 1.001;

pub struct HeatMap {
    name: &'static str,
    kind: Kind,
    across: Grid,
    up: Grid,
    /// n × risk, across and then up: `None` while it is pending, and NaN at a hole.
    values: Vec<Option<f64>>,
    marker: Option<Xy>,
}

impl HeatMap {
    /// Of the sweep's first estimator. `None` unless it is a sweep of two sliders that has found a
    /// risk.
    pub fn new(request: &SweepRequest, cells: &[Cell], marker: Option<Xy>) -> Option<Self> {
        let risk = |cell: &Cell| cell.known()?.risk(0);
        let scaled = |cell: &Cell| Some(risk(cell)?.nats() * cell.known()?.n as f64);
        let value = |cell: &Cell| (!cell.is_pending()).then(|| scaled(cell).unwrap_or(f64::NAN));
        Some(Self {
            name: request.first.setup.kinds.first()?.label(),
            kind: cells.iter().find_map(risk).map(Kind::of)?,
            across: request.across.clone(),
            up: request.up.clone()?,
            values: cells.iter().map(value).collect(),
            marker,
        })
    }

    /// Whether the sliders' values have a place on the map.
    pub fn has_ring(&self) -> bool {
        let holds = |grid: &Grid, value| (grid.range.low..=grid.range.high).contains(&value);
        (self.marker).is_some_and(|(across, up)| holds(&self.across, across) && holds(&self.up, up))
    }

    /// What its grey cells mean, if it has any.
    pub fn grey_meaning(&self) -> Option<&'static str> {
        let has = |is: fn(f64) -> bool| self.values.iter().any(|value| value.is_some_and(is));
        match (has(f64::is_infinite), has(f64::is_nan)) {
            (true, true) => Some("Grey is an infinite risk, no chain, or no exact value."),
            (true, false) => Some("Grey is an infinite risk."),
            (false, true) => Some("Grey is where the table is no chain, or has no exact value."),
            (false, false) => None,
        }
    }

    fn value(&self, row: usize, column: usize) -> Option<f64> {
        self.values[row * self.across.values.len() + column]
    }

    /// Each known point's two settings and its value.
    fn known(&self) -> Vec<(Xy, f64)> {
        let settings = self.up.values.iter().cartesian_product(&self.across.values);
        (settings.zip(&self.values))
            .filter_map(|((&up, &across), &value)| Some(((across, up), value?)))
            .filter(|(_, value)| !value.is_nan())
            .collect()
    }

    fn finite(&self) -> Vec<f64> {
        let finite = |value: &Option<f64>| value.filter(|value| value.is_finite());
        self.values.iter().filter_map(finite).collect()
    }

    fn colours(&self) -> Axis {
        let finite = self.finite();
        let (low, high) = extremes(&finite).unwrap_or((0.0, 1.0));
        let high = high.max(low * FLAT_RATIO).max(f64::MIN_POSITIVE);
        let mean = finite.iter().sum::<f64>() / finite.len() as f64;
        Axis {
            log: low > 0.0 && high > WIDE_RATIO * mean,
            ..Axis::linear(SCALED_RISK, low, high)
        }
    }

    fn meaning(&self) -> String {
        format!("{SCALED_RISK} of {}, {}", self.name, self.kind.label())
    }

    fn draw_cells(&self, drawing: &mut Drawing, key: &ColourKey, x: Scale, y: Scale) {
        let (columns, rows) = (edges(&self.across, x), edges(&self.up, y));
        for (row, &[bottom, top]) in rows.array_windows().enumerate() {
            for (column, &[left, right]) in columns.array_windows().enumerate() {
                // Until its turn comes, a cell takes the colour of the coarser cell that it lies
                // in.
                let coarser = |level| self.value(row >> level << level, column >> level << level);
                let value = (0..=Grid::COARSEST).find_map(coarser).unwrap_or(f64::NAN);
                key.fill(drawing, Rect::between((left, top), (right, bottom)), value);
            }
        }
        let (name, kind) = (self.name, self.kind.label());
        let symbols = Rc::new([self.across.dial.symbol(), self.up.dial.symbol()]);
        for ((across, up), value) in self.known() {
            let symbols = symbols.clone();
            let tip = move || {
                format!(
                    "{name} ({kind})\n{} = {}, {} = {}\n{SCALED_RISK}: {}",
                    symbols[0],
                    short(across),
                    symbols[1],
                    short(up),
                    rounded(value, 4)
                )
            };
            drawing.lazy_hotspot((x.px(across), y.px(up)), None, Box::new(tip));
        }
    }
}

/// Cells meet halfway between their values.
fn edges(grid: &Grid, scale: Scale) -> Vec<f64> {
    let mut edges = vec![scale.px(grid.range.low)];
    for &[low, high] in grid.values.array_windows() {
        edges.push(scale.px(low).midpoint(scale.px(high)));
    }
    edges.push(scale.px(grid.range.high));
    edges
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
        let span = extremes(&self.finite())
            .map(|(low, high)| format!(" It runs from {} to {}.", short(low), short(high)));
        format!(
            "A heat map: {}.{}",
            self.meaning(),
            span.unwrap_or_default()
        )
    }

    fn table(&self) -> DataTable {
        let row = |((across, up), value): (Xy, f64)| {
            vec![
                self.name.into(),
                self.kind.into(),
                across.into(),
                up.into(),
                value.into(),
                Datum::Blank,
            ]
        };
        let (across, up) = (self.across.dial.symbol(), self.up.dial.symbol());
        DataTable::new(
            &[
                "estimator",
                "kind",
                &across,
                &up,
                SCALED_RISK,
                "standard error",
            ],
            self.known().into_iter().map(row),
        )
    }

    fn draw(&self, drawing: &mut Drawing) {
        let axes = LineChart::new("", axis_of(&self.across), axis_of(&self.up), Vec::new());
        let area = drawing.area;
        let frame = axes.draw_in(drawing, area.inset(0.0, ColourKey::WIDTH_PX, 0.0, 0.0));
        let (x, y) = (
            axes.x.onto(frame.left, frame.right),
            axes.y.onto(frame.bottom, frame.top),
        );
        let heading = |words: &str| {
            Text::new(words, (area.right, area.top + 8.5), Align::Right).ink(Ink::Text)
        };
        let brief = format!("n × risk, {}, {}", self.name, self.kind.label());
        drawing.text_if_room(&[heading(&self.meaning()), heading(&brief)]);
        let key = ColourKey {
            colours: self.colours(),
            grey: self.grey_meaning().map(|_| "none"),
        };
        key.draw(drawing, frame);
        self.draw_cells(drawing, &key, x, y);
        if let Some((across, up)) = self.marker.filter(|_| self.has_ring()) {
            let at = (x.px(across), y.px(up));
            drawing.ring(at, 6.0, Stroke::new(Ink::Paper, 5.0));
            drawing.ring(at, 6.0, Stroke::new(Ink::Text, 2.0));
        }
        drawing.upward_drag_scale = Some(y);
    }
}
