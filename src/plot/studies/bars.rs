//! Bars on the axes of a line chart.

use itertools::Itertools;

use crate::plot::number::{rounded, with_error};
use crate::plot::{
    Align, DataTable, Drawing, ERRORS_PER_BAR, Figure, Ink, Kind, LineChart, Rect, Stroke, Text,
};

pub(super) struct Bar {
    /// What it measures, and of which paths.
    pub series: &'static str,
    pub name: String,
    pub span: (f64, f64),
    pub height: f64,
    pub standard_error: Option<f64>,
    pub ink: Ink,
}

pub struct Bars {
    /// Its axes, its marker and any curves over the bars.
    pub(super) chart: LineChart,
    pub(super) kind: Kind,
    pub(super) bars: Vec<Bar>,
    /// Whether the bars stand side by side over their names, in place of a scale.
    pub(super) are_named: bool,
}

impl Figure for Bars {
    fn title(&self) -> String {
        self.chart.title.clone()
    }

    fn summary(&self) -> String {
        let tallest = self
            .bars
            .iter()
            .max_by(|a, b| a.height.total_cmp(&b.height));
        let tallest = tallest.map(|bar| {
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
        let rows = self.bars.iter().map(|bar| {
            vec![
                bar.series.into(),
                self.kind.label().into(),
                bar.name.as_str().into(),
                bar.height.into(),
                bar.standard_error.into(),
            ]
        });
        DataTable::new(
            &[
                "series",
                "kind",
                &self.chart.x.label,
                "value",
                "standard error",
            ],
            rows,
        )
    }

    fn draw(&self, drawing: &mut Drawing) {
        let mut chart = self.chart.clone();
        if self.are_named {
            // An axis of no length has no ticks.
            chart.x.high = chart.x.low;
        }
        let frame = chart.draw_in(drawing, drawing.area);
        let (x, y) = (
            self.chart.x.onto(frame.left, frame.right),
            chart.y.onto(frame.bottom, frame.top),
        );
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
            drawing.block(rect, bar.ink, if self.are_named { 0.85 } else { 0.55 });
            let value = match bar.standard_error {
                Some(error) => {
                    let ends = [-1.0, 1.0]
                        .map(|side| (middle, level(bar.height + side * ERRORS_PER_BAR * error)));
                    drawing.line(&ends, Stroke::new(Ink::Text, 1.2));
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
        // Where names are crowded, the tallest bars keep theirs.
        let named = self.bars.iter().filter(|_| self.are_named);
        for bar in named.sorted_unstable_by(|a, b| b.height.total_cmp(&a.height)) {
            let (left, right) = (x.px(bar.span.0), x.px(bar.span.1));
            let name = Text::new(
                &bar.name,
                (left.midpoint(right), frame.bottom + 11.0),
                Align::Centre,
            );
            drawing.text_if_room([name.within((right - left).max(48.0))]);
        }
    }
}
