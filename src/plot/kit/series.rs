//! A curve's points, what kind of number they are, and how they look.

use itertools::Itertools;
use markov_io::export::Datum;
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::Risk;

use super::stroke::{clipped, smoothed};
use super::{Dash, Drawing, Ink, Rect, Scale, Stroke, Xy};

/// An error bar is a 95% interval.
pub const ERRORS_PER_BAR: f64 = 1.96;

/// How far a number can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Exact,
    Simulated,
    UpperBound,
    LowerBound,
    Searched,
    Guide,
    Observed,
}

impl Kind {
    pub fn of(risk: Risk) -> Self {
        match risk {
            Risk::Exact(_) | Risk::Infinite => Self::Exact,
            Risk::Simulated { .. } => Self::Simulated,
            Risk::AtMost(_) => Self::UpperBound,
            Risk::AtLeast(_) => Self::LowerBound,
            Risk::WorstFound(_) => Self::Searched,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Simulated => "simulated",
            Self::UpperBound => "proved upper bound",
            Self::LowerBound => "proved lower bound",
            Self::Searched => "worst chain found",
            Self::Guide => "shape guide",
            Self::Observed => "observed",
        }
    }
}

impl From<Kind> for Datum {
    fn from(kind: Kind) -> Self {
        let code = match kind {
            Kind::UpperBound => "proved ceiling",
            Kind::LowerBound => "proved floor",
            _ => kind.label(),
        };
        Self::Coded {
            words: kind.label(),
            code,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A smooth line through the points.
    Curve(Dash),
    /// A thin line with corners, for values that jump.
    Trace,
    /// Dots with error bars.
    Dots,
    /// The same on a thin line.
    JoinedDots,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    /// Not finite where the curve has a hole.
    pub y: f64,
    pub standard_error: Option<f64>,
    /// Where a click on the point leads.
    pub link: Option<String>,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self {
            x,
            y,
            standard_error: None,
            link: None,
        }
    }

    /// The ends of a level line.
    pub fn level((from_x, to_x): (f64, f64), y: f64) -> Vec<Self> {
        vec![Self::new(from_x, y), Self::new(to_x, y)]
    }

    /// `factor` times a risk, or a hole where there is none.
    pub fn of_risk(x: f64, risk: Option<Risk>, factor: f64) -> Self {
        Self {
            standard_error: risk
                .and_then(Risk::standard_error)
                .map(|error| error * factor),
            ..Self::new(x, risk.map_or(f64::NAN, |risk| risk.nats() * factor))
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    /// A few words under the name.
    pub detail: &'static str,
    /// Whether the name is written at the curve's end.
    pub named: bool,
    pub ink: Ink,
    pub kind: Kind,
    pub look: Look,
    /// In order of x.
    pub points: Vec<Point>,
}

impl Series {
    pub fn new(name: &str, ink: Ink, kind: Kind, points: Vec<Point>) -> Self {
        let look = match kind {
            Kind::Simulated => Look::Dots,
            Kind::UpperBound | Kind::Guide => Look::Curve(Dash::Dotted),
            Kind::Observed => Look::Trace,
            Kind::Exact | Kind::LowerBound | Kind::Searched => Look::Curve(Dash::Solid),
        };
        Self {
            name: name.into(),
            detail: "",
            named: true,
            ink,
            kind,
            look,
            points,
        }
    }

    pub fn of_estimator(estimator: EstimatorKind, kind: Kind, points: Vec<Point>) -> Self {
        Self::new(estimator.label(), Ink::Estimator(estimator), kind, points)
    }

    pub fn detail(self, detail: &'static str) -> Self {
        Self { detail, ..self }
    }

    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn unnamed(self) -> Self {
        Self {
            named: false,
            ..self
        }
    }

    /// The points that are no holes.
    pub fn known(&self) -> impl DoubleEndedIterator<Item = &Point> {
        self.points.iter().filter(|point| !point.y.is_nan())
    }

    /// Leaves out the series that are all holes.
    pub fn keep_known(all: &mut Vec<Self>) {
        all.retain(|series| series.known().next().is_some());
    }

    /// Every y, for an axis to hold.
    pub fn heights<'a>(all: impl IntoIterator<Item = &'a Self>) -> Vec<f64> {
        let points = all.into_iter().flat_map(|series| &series.points);
        points.map(|point| point.y).collect()
    }

    /// A chart's remarks on the series that it cannot draw.
    pub fn infinite_remarks(all: &[Self]) -> Vec<(Ink, String)> {
        let is_infinite = |point: &Point| point.y.is_infinite();
        let remark = |series: &Self| {
            (
                series.ink,
                format!("{}: infinite risk, so no curve", series.name),
            )
        };
        (all.iter()
            .filter(|series| series.points.iter().any(is_infinite)))
        .map(remark)
        .dedup()
        .collect()
    }

    /// A chart's remark on curves that have more detail than their samples could follow.
    pub fn rough_remark() -> (Ink, String) {
        (
            Ink::Muted,
            "too jagged to follow: exact only at its samples".into(),
        )
    }

    /// Where a trace ends, if its last value is infinite.
    pub(super) fn infinite_end(&self) -> Option<f64> {
        let last = self.points.last().filter(|_| self.look == Look::Trace)?;
        (last.y == f64::INFINITY).then_some(last.x)
    }

    pub fn full_name(&self) -> String {
        match self.detail {
            "" => self.name.clone(),
            detail => format!("{}, {detail}", self.name),
        }
    }

    /// `add-one, fixed (exact)`
    pub(super) fn description(&self) -> String {
        format!("{} ({})", self.full_name(), self.kind.label())
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, frame: Rect, x: Scale, y: Scale) {
        let places = self.points.iter().filter(|point| x.holds(point.x));
        let places = places
            .map(|point| (x.px(point.x), y.px(point.y)))
            .collect::<Vec<_>>();
        for run in places.split(|place| !place.1.is_finite()) {
            self.look.draw_run(drawing, frame, run, self.ink);
        }
        if self.look == Look::Trace {
            // An infinite loss runs along the top of the frame.
            for run in places.split(|place| place.1 != f64::NEG_INFINITY) {
                if let (Some(from), Some(to)) = (run.first(), run.last()) {
                    let stroke = Stroke::new(self.ink, 3.0);
                    drawing.segment((from.0 - 1.0, frame.top), (to.0 + 1.0, frame.top), stroke);
                }
            }
        }
        if matches!(self.look, Look::Dots | Look::JoinedDots) {
            for point in self
                .points
                .iter()
                .filter(|point| x.holds(point.x) && y.holds(point.y))
            {
                let reach = ERRORS_PER_BAR * point.standard_error.unwrap_or(0.0);
                // Below a log axis the end is NaN, which `min` turns into the frame's edge.
                let end = |value| y.px(value).min(frame.bottom).max(frame.top);
                let bar = (end(point.y - reach), end(point.y + reach));
                dot(drawing, (x.px(point.x), y.px(point.y)), bar, self.ink);
            }
        }
    }
}

fn dot(drawing: &mut Drawing, at: Xy, (from_y, to_y): (f64, f64), ink: Ink) {
    drawing.segment((at.0, from_y), (at.0, to_y), Stroke::new(ink, 1.4));
    drawing.disc(at, 2.9, Ink::Paper, 1.0);
    drawing.ring(at, 2.9, Stroke::new(ink, 1.5));
}

impl Look {
    fn draw_run(self, drawing: &mut Drawing, frame: Rect, run: &[Xy], ink: Ink) {
        let (line, stroke) = match self {
            Self::Curve(Dash::Solid) => (smoothed(run), Stroke::new(ink, 2.3)),
            Self::Curve(dash) => (smoothed(run), Stroke::new(ink, 1.7).dashed(dash)),
            Self::Trace => (run.to_vec(), Stroke::new(ink, 1.4)),
            Self::JoinedDots => (smoothed(run), Stroke::new(ink, 1.2)),
            Self::Dots => return,
        };
        if let &[alone] = run
            && (frame.top..=frame.bottom).contains(&alone.1)
        {
            drawing.disc(alone, stroke.width_px, ink, 1.0);
        }
        for piece in clipped(&line, frame) {
            drawing.line(&piece, stroke);
        }
    }

    /// A small specimen for a key, in `frame`.
    pub(super) fn draw_specimen(self, drawing: &mut Drawing, frame: Rect, ink: Ink) {
        let (x, y) = frame.centre();
        self.draw_run(drawing, frame, &[(frame.left, y), (frame.right, y)], ink);
        if matches!(self, Self::Dots | Self::JoinedDots) {
            dot(drawing, (x, y), (frame.top, frame.bottom), ink);
        }
    }
}
