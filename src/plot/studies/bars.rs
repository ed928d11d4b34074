//! Bars on the axes of a line chart.

use itertools::Itertools;

use crate::plot::number::{rounded, with_error};
use crate::plot::{
    Align, Axis, DataTable, Drawing, ERRORS_PER_BAR, Figure, Ink, Kind, LineChart, Rect, Stroke,
    Text,
};

pub(super) struct Bar {
    /// What it measures, and of which paths.
    pub series: &'static str,
    pub name: String,
    pub span: (f64, f64),
    pub height: f64,
    pub standard_error: Option<f64>,
    pub ink: Ink,
    pub opacity: f64,
}

pub struct Bars {
    /// Its axes, its marker and any curves over the bars.
    pub(super) chart: LineChart,
    pub(super) kind: Kind,
    pub(super) bars: Vec<Bar>,
    /// Whether the bars stand side by side over their names, each in a span one unit wide.
    pub(super) are_named: bool,
}

impl Bars {
    /// The axis of named bars. It has no length, and so no ticks.
    pub(super) fn names_axis(label: &str) -> Axis {
        Axis::linear(label, 0.0, 0.0)
    }

    fn tallest_first(&self) -> Vec<usize> {
        let bars = &self.bars;
        (0..bars.len())
            .sorted_by(|&a, &b| bars[b].height.total_cmp(&bars[a].height))
            .collect()
    }
}

impl Figure for Bars {
    fn title(&self) -> String {
        self.chart.title.clone()
    }

    fn summary(&self) -> String {
        let tallest = self.tallest_first().first().map(|&index| {
            let bar = &self.bars[index];
            format!(
                " The tallest is {}, at {}.",
                rounded(bar.height, 3),
                bar.name
            )
        });
        format!(
            "Bars of {} by {}.{}",
            self.chart.y.label,
            self.chart.x.label,
            tallest.unwrap_or_default()
        )
    }

    fn table(&self) -> DataTable {
        let row = |bar: &Bar| {
            vec![
                bar.series.into(),
                self.kind.into(),
                bar.name.as_str().into(),
                bar.height.into(),
                bar.standard_error.into(),
            ]
        };
        DataTable::new(
            &[
                "series",
                "kind",
                &self.chart.x.label,
                "value",
                "standard error",
            ],
            self.bars.iter().map(row),
        )
    }

    fn draw(&self, drawing: &mut Drawing) {
        let chart = &self.chart;
        let frame = chart.draw_in(drawing, drawing.area);
        let mut across = chart.x.clone();
        if self.are_named {
            across.high = self.bars.len() as f64;
        }
        let x = across.onto(frame.left, frame.right);
        let y = chart.y.onto(frame.bottom, frame.top);
        let level = |value: f64| y.px(value).clamp(frame.top, frame.bottom);
        for bar in &self.bars {
            let (left, right, top) = (x.px(bar.span.0), x.px(bar.span.1), level(bar.height));
            let (middle, apart_px) = (left.midpoint(right), ((right - left) / 10.0).min(1.0));
            let rect = Rect {
                left: left + apart_px,
                top,
                right: right - apart_px,
                bottom: frame.bottom,
            };
            drawing.block(rect, bar.ink, bar.opacity);
            let value = match bar.standard_error {
                Some(error) => {
                    let end =
                        |side: f64| (middle, level(bar.height + side * ERRORS_PER_BAR * error));
                    drawing.segment(end(-1.0), end(1.0), Stroke::new(Ink::Text, 1.2));
                    with_error(bar.height, error)
                }
                None => rounded(bar.height, 3),
            };
            let tip = format!(
                "{} ({})\n{}: {}\n{value}",
                bar.series,
                self.kind.label(),
                chart.x.label,
                bar.name
            );
            drawing.hotspot((middle, top), tip);
        }
        if !self.are_named {
            return;
        }
        // Where names are crowded, the tallest bars keep theirs.
        for index in self.tallest_first() {
            let bar = &self.bars[index];
            let (left, right) = (x.px(bar.span.0), x.px(bar.span.1));
            let name = Text::new(
                &bar.name,
                (left.midpoint(right), frame.bottom + 11.0),
                Align::Centre,
            );
            drawing.text_if_room(&[name.within((right - left).max(48.0))]);
        }
    }
}
