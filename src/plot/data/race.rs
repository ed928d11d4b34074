//! The race, with a small chart for each order on common axes.
//!
//! Cumulative losses lie almost on one line, so each curve is what its lane has saved against
//! add-one of the leading order. The highest curve wins.

use super::{race_verdict, total_nats, winners};
use crate::estimator::{Estimator, EstimatorKind};
use crate::fit::Lane;
use crate::job::data::Findings;
use crate::plot::number::{grouped, setting};
use crate::plot::{
    Align, Axis, Dash, DataTable, Drawing, Figure, Ink, Kind, LineChart, Look, Note, Point, Rect,
    Series, Stroke, Text,
};

/// The y axis follows a lane for up to this many times the lead over the nearest other order. On
/// long data, too short a memory falls so far behind that it would flatten every other curve.
const REACH: f64 = 20.0;
const ROW_PX: f64 = 19.0;
/// With less room for each, the charts stand in two rows.
const LEAST_CHART_PX: f64 = 150.0;
const PADDING_PX: f64 = 6.0;

pub struct RaceFigure {
    /// Where the data comes from.
    pub source: String,
    pub findings: Findings,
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
        let order = self.baseline().order;
        let least = self.findings.standings.leader().map_or(0.0, total_nats);
        let behind = |lane: &Lane| total_nats(lane) - least;
        let lanes = || self.drawn().map(|(_, lane)| lane);
        let others = lanes().filter(|lane| lane.order != order);
        let lead = others.map(behind).fold(f64::INFINITY, f64::min);
        let own = lanes().filter(|lane| lane.order == order);
        let reach = REACH * own.map(behind).fold(lead.max(1.0), f64::max);
        let followed = lanes().filter(|lane| behind(lane) <= reach);
        Axis::linear_over(
            "",
            followed
                .flat_map(|lane| self.savings(lane))
                .map(|point| point.y),
        )
    }

    fn savings<'a>(&'a self, lane: &'a Lane) -> impl Iterator<Item = Point> + 'a {
        let standings = &self.findings.standings;
        let losses = self.baseline().loss_nats.iter().zip(&lane.loss_nats);
        (standings.steps.iter().zip(losses))
            .map(|(&step, (baseline, loss))| Point::new(step as f64, baseline - loss))
    }

    /// A lane whose loss is infinite has no curve.
    fn drawn(&self) -> impl Iterator<Item = (EstimatorKind, &Lane)> {
        let lanes = self.findings.lanes();
        lanes.filter(|(_, lane)| total_nats(lane).is_finite())
    }

    fn chart(&self, order: usize, y: &Axis) -> LineChart {
        let winners = winners(&self.findings);
        let (mut series, mut notes) = (Vec::new(), Vec::new());
        for (kind, lane) in self.drawn().filter(|(_, lane)| lane.order == order) {
            let ink = Ink::Estimator(kind);
            let mut curve = Series::new(kind.label(), ink, Kind::Observed, self.savings(lane));
            if let (&[winner], Some(end)) = (&winners[..], curve.points.last())
                && std::ptr::eq(winner.1, lane)
            {
                let is_over = self.findings.is_race_over();
                notes.push(Note {
                    x: end.x,
                    y: end.y,
                    words: format!(
                        "{} {}",
                        kind.label(),
                        if is_over { "wins" } else { "leads" }
                    ),
                });
                curve = curve.look(Look::Curve(Dash::Solid));
            }
            series.push(curve.detail("nats saved").unnamed());
        }
        let x = Axis::linear("symbols", 0.0, self.findings.raced().max(1) as f64);
        let is_off_chart = |curve: &Series| curve.points.last().is_some_and(|end| end.y < y.low);
        let remark = series
            .iter()
            .all(is_off_chart)
            .then(|| (Ink::Muted, "far behind".into()));
        LineChart {
            y: Axis {
                label: format!("order {order}"),
                ..y.clone()
            },
            notes,
            remarks: remark.into_iter().collect(),
            ..LineChart::new("", x, "", false, series)
        }
    }

    /// The y axes' meaning and the colours, on as many rows as they need. Returns their height.
    fn draw_key(&self, drawing: &mut Drawing) -> f64 {
        const SPECIMEN_PX: f64 = 16.0;
        let area = drawing.area.inset(0.0, 0.0, 0.0, PADDING_PX);
        let mut y = area.top + ROW_PX / 2.0;
        let label = Text::new(self.measure(), (area.left, y), Align::Left).ink(Ink::Text);
        let mut x = label.bounds().right + 2.0 * SPECIMEN_PX;
        drawing.text(label);
        for &(kind, _) in &self.findings.runners {
            if self.drawn().all(|(drawn, _)| drawn != kind) {
                continue;
            }
            let ink = Ink::Estimator(kind);
            let name = |x, y| {
                let at = (x + SPECIMEN_PX + 5.0, y);
                Text::new(kind.label(), at, Align::Left).ink(ink).bold()
            };
            if name(x, y).bounds().right > area.right {
                (x, y) = (area.left, y + ROW_PX);
            }
            drawing.line(&[(x, y), (x + SPECIMEN_PX, y)], Stroke::new(ink, 2.3));
            drawing.text(name(x, y));
            x = name(x, y).bounds().right + SPECIMEN_PX;
        }
        y + ROW_PX * 0.7 - area.top
    }
}

impl Figure for RaceFigure {
    fn title(&self) -> String {
        "The race of the estimators".into()
    }

    fn summary(&self) -> String {
        let verdict = race_verdict(&self.findings);
        format!("{}. {}", verdict.claim, verdict.meaning)
    }

    fn caption(&self, _: Vec<String>) -> Vec<String> {
        let overview = &self.findings.overview;
        let mut size = format!(
            "{} symbols,  {} states",
            grouped(overview.length),
            overview.states.len()
        );
        for (kind, lane) in self.findings.lanes().filter(|(_, lane)| lane.order == 1) {
            size += &match (kind, lane.estimator) {
                (EstimatorKind::AddC, Estimator::AddC(c)) => {
                    format!(",  add-c with c = {}", setting(c))
                }
                (
                    _,
                    Estimator::Hybrid {
                        promised_gap: Some(gap),
                    },
                ) => {
                    format!(",  promised gap γ₀ = {}", setting(gap))
                }
                _ => continue,
            };
        }
        let claim = race_verdict(&self.findings).claim;
        vec![claim, format!("Data: {}", self.source), size]
    }

    /// The last rows first, so that the table opens on the totals.
    fn table(&self) -> DataTable {
        let lanes: Vec<_> = self.findings.lanes().collect();
        let (baseline, measure) = (self.baseline(), self.measure());
        let steps = self.findings.standings.steps.iter().enumerate().rev();
        let rows = steps.flat_map(|(index, &step)| {
            let baseline = baseline.loss_nats[index];
            lanes.iter().map(move |(kind, lane)| {
                let loss = lane.loss_nats[index];
                let numbers = [lane.order as f64, step as f64, loss, baseline - loss];
                let cells = [kind.label().into()].into_iter();
                cells.chain(numbers.map(Into::into)).collect()
            })
        });
        let header = ["estimator", "order", "symbols", "log-loss (nats)", &measure];
        DataTable::new(&header, rows).all_of_kind(Kind::Observed.label())
    }

    fn draw(&self, drawing: &mut Drawing) {
        let key_px = self.draw_key(drawing);
        let area = drawing.area.inset(key_px, 0.0, 0.0, 0.0);
        let orders = 1 + self.drawn().map(|it| it.1.order).max().unwrap_or(0);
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
