//! The path as a strip with a lane for each state, over each estimator's loss along it.

use std::rc::Rc;

use itertools::Itertools;

use crate::chain::Table;
use crate::estimator::EstimatorKind;
use crate::plot::number::grouped;
use crate::plot::{
    Align, Axis, DataTable, Drawing, Figure, Ink, Kind, LineChart, Point, Rect, Series, Stroke,
    Text,
};
use crate::risk::walk::Snapshot;

/// A lone visit is at least this wide and this dark, however many steps share its pixel.
const LEAST_MARK_PX: f64 = 1.6;
const LEAST_OPACITY: f64 = 0.55;
/// More marks than this would slow playback, so many lanes share coarser bins.
const MOST_MARKS: usize = 5000;

pub struct Trajectory {
    table: Rc<Table>,
    snapshot: Rc<Snapshot>,
    n: u64,
    losses: LineChart,
}

impl Trajectory {
    pub fn new(table: Rc<Table>, kinds: &[EstimatorKind], snapshot: Rc<Snapshot>, n: u64) -> Self {
        // Typical losses end near 1/n. A fixed axis holds still while the path grows.
        let y = Axis::log(
            "KL loss (nats)",
            10f64.powf((0.03 / n as f64).log10().floor()),
            10.0,
        );
        let series = kinds.iter().enumerate().map(|(index, &kind)| {
            let points = snapshot
                .history
                .iter()
                .map(|(step, losses)| Point::new(*step as f64, losses[index]));
            let was_infinite = snapshot
                .history
                .iter()
                .any(|(_, losses)| losses[index].is_infinite());
            let series = Series::new(kind.label(), Ink::Estimator(kind), Kind::Observed, points);
            series.detail(if was_infinite { "∞ at the top" } else { "" })
        });
        let x = Axis::linear("step", 0.0, n as f64);
        let losses = LineChart {
            y,
            names_x: false,
            ..LineChart::new("Loss along the trajectory", x, "", true, series.collect())
        };
        Self {
            table,
            snapshot,
            n,
            losses,
        }
    }

    fn draw_strip(&self, drawing: &mut Drawing, strip: Rect) {
        let (states, bins) = (self.table.states(), &self.snapshot.strip);
        let lane_px = strip.height() / states as f64;
        let mark_px = if lane_px > 5.0 {
            lane_px - 1.5
        } else {
            lane_px.max(1.0)
        };
        let merged = (states * Snapshot::bins(self.n)).div_ceil(MOST_MARKS);
        let bin_px = strip.width() * merged as f64 / Snapshot::bins(self.n) as f64;
        let now = strip.left + strip.width() * self.snapshot.step as f64 / self.n as f64;
        let totals = bins
            .chunks(merged)
            .map(|bins| bins.iter().flatten().sum::<u32>())
            .collect_vec();
        drawing.block(strip, Ink::Wash, 1.0);
        for state in 0..states {
            let top = strip.top + lane_px * state as f64 + (lane_px - mark_px).max(0.0) / 2.0;
            let name = Text::new(
                &self.table.names[state],
                (strip.left - 7.0, top + mark_px / 2.0),
                Align::Right,
            );
            drawing.text_if_room([name
                .sized(10.5)
                .within(strip.left - drawing.area.left - 8.0)]);
            // Few shades, so that neighbouring bins join into one block.
            let shades = bins.chunks(merged).zip(&totals).map(|(bins, &total)| {
                let visits: u32 = bins.iter().map(|visits| visits[state]).sum();
                (3.0 * f64::from(visits) / f64::from(total.max(1))).ceil() as u8
            });
            let mut left = strip.left;
            for (run, shade) in shades.dedup_with_count() {
                let right = (left + bin_px * run as f64).min(now);
                if shade > 0 {
                    let opacity =
                        LEAST_OPACITY + (1.0 - LEAST_OPACITY) * f64::from(shade - 1) / 2.0;
                    drawing.block(
                        Rect::new((left, top), (right - left).max(LEAST_MARK_PX), mark_px),
                        Ink::State(state),
                        opacity,
                    );
                }
                left = right;
            }
        }
        drawing.line(
            &[(now, strip.top - 2.0), (now, strip.bottom + 2.0)],
            Stroke::new(Ink::Text, 1.2),
        );
    }
}

impl Figure for Trajectory {
    fn title(&self) -> String {
        "One trajectory, and the loss along it".into()
    }

    fn summary(&self) -> String {
        let recent = self
            .snapshot
            .recent
            .iter()
            .map(|&state| &self.table.names[usize::from(state)])
            .join(" ");
        format!(
            "{} of {} steps, ending {recent}. {}",
            grouped(self.snapshot.step),
            grouped(self.n),
            self.losses.summary()
        )
    }

    fn table(&self) -> DataTable {
        self.losses.table()
    }

    fn draw(&self, drawing: &mut Drawing) {
        let area = drawing.area;
        let strip_px =
            (12.0 * self.table.states() as f64).clamp(26.0, (area.height() * 0.36).max(26.0));
        let frame = self
            .losses
            .draw_in(drawing, area.inset(strip_px + 5.0, 0.0, 0.0, 0.0));
        self.draw_strip(
            drawing,
            Rect::new((frame.left, area.top + 2.0), frame.width(), strip_px),
        );
    }
}
