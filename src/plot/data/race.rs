//! The race, with a small chart for each order on common axes.
//!
//! Cumulative losses lie almost on one line, so each curve is what its lane has saved against
//! add-one of the leading order. The highest curve wins.

use markov_risk::estimator::EstimatorKind;
use markov_risk::fit::Lane;

use crate::job::data::Findings;
use crate::job::data::{total_nats, winners};
use crate::plot::caption::parameter_settings;
use crate::plot::number::grouped;
use crate::plot::{
    Axis, Dash, DataTable, Drawing, Figure, Ink, KeyEntry, Kind, LineChart, Look, Note, Point,
    Rect, Series, draw_heading,
};

/// The y axis follows a lane for up to this many times the lead over the nearest other order. On
/// long data, too short a memory falls so far behind that it would flatten every other curve.
const REACH: f64 = 20.0;
/// With less room for each, the charts stand in two rows.
const LEAST_CHART_PX: f64 = 150.0;
const PADDING_PX: f64 = 6.0;
const WINNER_LOOK: Look = Look::Curve(Dash::Solid);

pub struct RaceFigure {
    /// Where the data comes from.
    pub source: String,
    pub findings: Findings,
    /// Who wins, and by how much.
    pub claim: String,
    pub meaning: String,
}

impl RaceFigure {
    fn baseline(&self) -> &Lane {
        let order = winners(&self.findings).first().map_or(0, |it| it.1.order);
        let mut lanes = self.findings.standings.lanes.iter();
        let add_one = lanes.find(|lane| lane.order == order);
        add_one.expect("add-one is the first lane of every order")
    }

    fn measure(&self) -> String {
        format!(
            "nats saved against add-one of order {}",
            self.baseline().order
        )
    }

    fn y_axis(&self) -> Axis {
        let (order, drawn) = (self.baseline().order, self.drawn());
        let least = self.findings.standings.leader().map_or(0.0, total_nats);
        let behind = |lane: &Lane| total_nats(lane) - least;
        let (mut lead, mut own_spread) = (f64::INFINITY, 1f64);
        for (_, lane) in &drawn {
            match lane.order == order {
                true => own_spread = own_spread.max(behind(lane)),
                false => lead = lead.min(behind(lane)),
            }
        }
        let mut followed = Vec::new();
        for &(kind, lane) in &drawn {
            if behind(lane) <= REACH * lead.max(own_spread) {
                followed.push(self.savings(kind, lane));
            }
        }
        Axis::linear_over("", &Series::heights(&followed))
    }

    fn savings(&self, kind: EstimatorKind, lane: &Lane) -> Series {
        let (steps, baseline) = (&self.findings.standings.steps, &self.baseline().loss_nats);
        let point = |i: usize| Point::new(steps[i] as f64, baseline[i] - lane.loss_nats[i]);
        let points = (0..steps.len()).map(point).collect();
        Series::of_estimator(kind, Kind::Observed, points)
            .detail("nats saved")
            .unnamed()
    }

    /// A lane whose loss is infinite has no curve.
    fn drawn(&self) -> Vec<(EstimatorKind, &Lane)> {
        let mut lanes: Vec<_> = self.findings.lanes().collect();
        lanes.retain(|(_, lane)| total_nats(lane).is_finite());
        lanes
    }

    fn chart(&self, order: usize, y: &Axis) -> LineChart {
        let winners = winners(&self.findings);
        let x = Axis::linear("symbols", 0.0, self.findings.raced().max(1) as f64);
        let y = Axis::linear(&format!("order {order}"), y.low, y.high);
        let mut chart = LineChart::new("", x, y, Vec::new());
        for (kind, lane) in self.drawn() {
            if lane.order != order {
                continue;
            }
            let mut curve = self.savings(kind, lane);
            if let (&[winner], Some(end)) = (&winners[..], curve.points.last())
                && std::ptr::eq(winner.1, lane)
            {
                let verb = if self.findings.is_race_over() {
                    "wins"
                } else {
                    "leads"
                };
                chart.notes.push(Note {
                    x: end.x,
                    y: end.y,
                    words: format!("{} {verb}", kind.label()),
                });
                curve.look = WINNER_LOOK;
            }
            chart.series.push(curve);
        }
        let is_off_chart =
            |curve: &Series| curve.points.last().is_some_and(|end| end.y < chart.y.low);
        if chart.series.iter().all(is_off_chart) {
            chart.remarks.push((Ink::Muted, "far behind".into()));
        }
        chart
    }

    fn key(&self) -> Vec<KeyEntry> {
        let (drawn, mut key) = (self.drawn(), Vec::new());
        for &(kind, _) in &self.findings.runners {
            if drawn.iter().any(|lane| lane.0 == kind) {
                key.push(KeyEntry {
                    look: WINNER_LOOK,
                    ink: Ink::Estimator(kind),
                    words: kind.label(),
                });
            }
        }
        key
    }
}

impl Figure for RaceFigure {
    fn title(&self) -> String {
        "The race of the estimators".into()
    }

    fn summary(&self) -> String {
        format!("{}. {}", self.claim, self.meaning)
    }

    fn caption(&self, _: Vec<String>) -> Vec<String> {
        let overview = &self.findings.overview;
        let mut size = format!(
            "{} symbols,  {} states",
            grouped(overview.length),
            overview.states.len()
        );
        let first_order = self.findings.lanes().filter(|(_, lane)| lane.order == 1);
        let kinds: Vec<_> = first_order.map(|(kind, _)| kind).collect();
        for setting in parameter_settings(&kinds, &self.findings.parameters) {
            size += &format!(",  {setting}");
        }
        let claim = self.claim.clone();
        vec![claim, format!("Data: {}", self.source), size]
    }

    /// The last rows first, so that the table opens on the totals.
    fn table(&self) -> DataTable {
        let lanes: Vec<_> = self.findings.lanes().collect();
        let (baseline, measure) = (self.baseline(), self.measure());
        let (steps, mut rows) = (&self.findings.standings.steps, Vec::new());
        for index in (0..steps.len()).rev() {
            for (kind, lane) in &lanes {
                let loss = lane.loss_nats[index];
                rows.push(vec![
                    kind.label().into(),
                    (lane.order as f64).into(),
                    (steps[index] as f64).into(),
                    loss.into(),
                    (baseline.loss_nats[index] - loss).into(),
                ]);
            }
        }
        let header = ["estimator", "order", "symbols", "log-loss (nats)", &measure];
        DataTable::new(&header, rows).all_of_kind(Kind::Observed.label())
    }

    fn draw(&self, drawing: &mut Drawing) {
        let heading = drawing.area.inset(0.0, 0.0, 0.0, PADDING_PX);
        let heading_px = draw_heading(drawing, heading, &self.measure(), &self.key());
        let area = drawing.area.inset(heading_px + PADDING_PX, 0.0, 0.0, 0.0);
        let orders = 1 + self.drawn().last().map_or(0, |it| it.1.order);
        let rows = 1 + usize::from(area.width() < LEAST_CHART_PX * orders as f64);
        let columns = orders.div_ceil(rows);
        let (width_px, height_px) = (area.width() / columns as f64, area.height() / rows as f64);
        let y = self.y_axis();
        for order in 0..orders {
            let corner = (
                area.left + width_px * (order % columns) as f64,
                area.top + height_px * (order / columns) as f64,
            );
            let (cell, chart) = (
                Rect::new(corner, width_px, height_px),
                self.chart(order, &y),
            );
            if !chart.notes.is_empty() {
                drawing.block(cell, Ink::Wash, 1.0);
            }
            chart.draw_in(drawing, cell.inset(3.0, 0.0, 3.0, PADDING_PX));
        }
    }
}
