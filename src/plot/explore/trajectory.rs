//! The path as a strip with a lane for each state, over each estimator's loss along it.

use std::rc::Rc;

use markov_risk::chain::Table;
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::walk::Snapshot;

use crate::plot::number::grouped;
use crate::plot::{
    Align, Axis, DataTable, Drawing, Figure, Ink, Kind, LineChart, Point, Rect, Series, Stroke,
    Text,
};

/// A lone visit is at least this wide and this dark, however many steps share its pixel.
const LEAST_MARK_PX: f64 = 1.6;
const LEAST_OPACITY: f64 = 0.55;
/// Few, so that neighbouring bins join into one block.
const SHADES: f64 = 3.0;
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
        let mut series = Vec::new();
        for (index, &kind) in kinds.iter().enumerate() {
            let point = |(step, losses): &(u64, Vec<f64>)| Point::new(*step as f64, losses[index]);
            let points: Vec<_> = snapshot.history.iter().map(point).collect();
            let was_infinite = points.iter().any(|point| point.y.is_infinite());
            let detail = if was_infinite { "∞ at the top" } else { "" };
            series.push(Series::of_estimator(kind, Kind::Observed, points).detail(detail));
        }
        let x = Axis::linear("step", 0.0, n as f64);
        let mut losses = LineChart::new("Loss along the trajectory", x, y, series);
        losses.names_x = false;
        Self {
            table,
            snapshot,
            n,
            losses,
        }
    }

    /// Each state's shades along the path, from 0 for no visit to `SHADES`.
    fn lanes(&self, merged_bins: usize) -> Vec<Vec<u8>> {
        let mut lanes = vec![Vec::new(); self.table.states()];
        for bins in self.snapshot.strip.chunks(merged_bins) {
            let (mut visits, mut total) = (vec![0; lanes.len()], 0);
            for bin in bins {
                for (sum, count) in visits.iter_mut().zip(bin) {
                    *sum += count;
                    total += count;
                }
            }
            for (lane, visits) in lanes.iter_mut().zip(visits) {
                lane.push((SHADES * f64::from(visits) / f64::from(total.max(1))).ceil() as u8);
            }
        }
        lanes
    }

    fn draw_strip(&self, drawing: &mut Drawing, strip: Rect) {
        let (states, bins) = (self.table.states(), Snapshot::bins(self.n));
        let lane_px = strip.height() / states as f64;
        let mark_px = if lane_px > 5.0 {
            lane_px - 1.5
        } else {
            lane_px.max(1.0)
        };
        let top =
            |state: usize| strip.top + lane_px * state as f64 + (lane_px - mark_px).max(0.0) / 2.0;
        // Names first, since finding room for one looks through all that is drawn.
        for (state, name) in self.table.names.iter().enumerate() {
            let at = (strip.left - 7.0, top(state) + mark_px / 2.0);
            let name = Text::new(name, at, Align::Right).sized(10.5);
            drawing.text_if_room(&[name.within(strip.left - drawing.area.left - 8.0)]);
        }
        let merged_bins = (states * bins).div_ceil(MOST_MARKS);
        let bin_px = strip.width() * merged_bins as f64 / bins as f64;
        let now = strip.left + strip.width() * self.snapshot.step as f64 / self.n as f64;
        drawing.block(strip, Ink::Wash, 1.0);
        for (state, shades) in self.lanes(merged_bins).iter().enumerate() {
            let mut left = strip.left;
            for run in shades.chunk_by(u8::eq) {
                let right = (left + bin_px * run.len() as f64).min(now);
                if run[0] > 0 {
                    let share = f64::from(run[0] - 1) / (SHADES - 1.0);
                    let width_px = (right - left).max(LEAST_MARK_PX);
                    drawing.block(
                        Rect::new((left, top(state)), width_px, mark_px),
                        Ink::State(state),
                        LEAST_OPACITY + (1.0 - LEAST_OPACITY) * share,
                    );
                }
                left = right;
            }
        }
        let cursor = Stroke::new(Ink::Text, 1.2);
        drawing.segment((now, strip.top - 2.0), (now, strip.bottom + 2.0), cursor);
    }
}

impl Figure for Trajectory {
    fn title(&self) -> String {
        "One trajectory, and the loss along it".into()
    }

    fn summary(&self) -> String {
        let name = |&state: &u8| self.table.names[usize::from(state)].clone();
        let recent = Vec::from_iter(self.snapshot.recent.iter().map(name)).join(" ");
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
