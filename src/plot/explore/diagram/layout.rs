//! Where a diagram's nodes stand, and how its arrows run.

use std::cmp::Ordering;
use std::f64::consts::{PI, TAU};

use itertools::iproduct;

use crate::plot::{Rect, Xy, extremes};
use crate::scenario::Position;

/// In a lower area than this, loops point sideways and labels are short.
const ROOMY_PX: f64 = 280.0;
/// A new node keeps this far from the rim of any other, if there is room.
const CLEARANCE_PX: f64 = 12.0;
/// A place for it is sought on a lattice with this many steps to a side.
const LATTICE_STEPS: u16 = 40;
pub const SEGMENTS: usize = 14;

pub fn towards(from: Xy, angle: f64, distance: f64) -> Xy {
    (
        from.0 + distance * angle.cos(),
        from.1 + distance * angle.sin(),
    )
}

pub fn bearing(from: Xy, to: Xy) -> f64 {
    (to.1 - from.1).atan2(to.0 - from.0)
}

fn distance(from: Xy, to: Xy) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

pub fn distance_to_line(at: Xy, line: &[Xy]) -> f64 {
    let to_segment = |&[from, to]: &[Xy; 2]| {
        let angle = bearing(from, to);
        let along = distance(from, at) * (bearing(from, at) - angle).cos();
        distance(
            at,
            towards(from, angle, along.clamp(0.0, distance(from, to))),
        )
    };
    let distances = line.array_windows().map(to_segment);
    distances.fold(f64::INFINITY, f64::min)
}

fn bezier([a, b, c, d]: [Xy; 4]) -> Vec<Xy> {
    let point = |step: usize| {
        let t = step as f64 / SEGMENTS as f64;
        let s = 1.0 - t;
        let mix = |a: f64, b: f64, c: f64, d: f64| {
            s * s * s * a + 3.0 * s * t * (s * b + t * c) + t * t * t * d
        };
        (mix(a.0, b.0, c.0, d.0), mix(a.1, b.1, c.1, d.1))
    };
    (0..SEGMENTS + 1).map(point).collect()
}

/// An ellipse of nodes, stretched until it is `margin` from each side.
fn ring(nodes: usize, margin: f64) -> Vec<Position> {
    let first = match nodes {
        2 => PI,
        _ if nodes % 2 == 1 => -PI / 2.0,
        _ => -PI / 2.0 - PI / nodes as f64,
    };
    let shares = |along: fn(f64) -> f64| {
        let place = |node| along(first - TAU * node as f64 / nodes as f64);
        let mut places: Vec<_> = (0..nodes).map(place).collect();
        let (low, high) = extremes(&places).unwrap_or_default();
        for place in &mut places {
            *place = match high - low {
                ..0.1 => 0.5,
                span => margin + (1.0 - 2.0 * margin) * (*place - low) / span,
            };
        }
        places
    };
    let (across, down) = (shares(f64::cos), shares(f64::sin));
    let position = |node: usize| Position::of_shares((across[node], down[node]));
    (0..nodes).map(position).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Holds the nodes' centres. The rest of the area is for their loops and labels.
    frame: Rect,
    pub positions: Vec<Position>,
    pub radius: f64,
    pub(super) is_roomy: bool,
}

impl Layout {
    /// Unless each node has a position, they stand in a ring.
    pub fn new(nodes: usize, positions: &[Position], area: Rect) -> Self {
        let side = area.height().min(area.width());
        let is_roomy = side >= ROOMY_PX;
        let radius = (side * 1.1 / nodes as f64).clamp(1.5, if is_roomy { 20.0 } else { 15.0 });
        let beside = radius
            + if nodes <= 4 || is_roomy {
                62.0
            } else {
                2.0 * radius
            };
        let (above, below) = match is_roomy {
            true => (2.5 * radius + 20.0, 2.5 * radius + 20.0),
            false if nodes <= 4 => (radius + 6.0, radius + 9.0),
            false => (radius + 6.0, radius + 20.0),
        };
        Self {
            frame: area.inset(above, beside, below, beside),
            positions: match positions.len() == nodes {
                true => positions.to_vec(),
                false => ring(nodes, if is_roomy && nodes <= 4 { 0.12 } else { 0.0 }),
            },
            radius,
            is_roomy,
        }
    }

    pub fn centre(&self, node: usize) -> Xy {
        self.point(self.positions[node])
    }

    fn point(&self, position: Position) -> Xy {
        let (x, y) = position.shares();
        (
            self.frame.left + x * self.frame.width(),
            self.frame.top + y * self.frame.height(),
        )
    }

    pub fn position_at(&self, (x, y): Xy) -> Position {
        Position::of_shares((
            (x - self.frame.left) / self.frame.width(),
            (y - self.frame.top) / self.frame.height(),
        ))
    }

    /// The position nearest to a point at which a new node is clear of the others, or else the
    /// clearest.
    pub fn free_position_near(&self, at: Xy) -> Position {
        let steps = (0..=LATTICE_STEPS).map(|step| step * (Position::FULL / LATTICE_STEPS));
        let lattice = iproduct!(steps.clone(), steps).map(|(x, y)| Position(x, y));
        let rank = |position: Position| {
            let point = self.point(position);
            let nodes = (0..self.positions.len()).map(|node| distance(point, self.centre(node)));
            let clearance = nodes.fold(2.0 * self.radius + CLEARANCE_PX, f64::min);
            (-clearance, distance(point, at))
        };
        let ranked = lattice
            .chain([self.position_at(at)])
            .map(|position| (rank(position), position));
        let best = ranked.min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
        best.expect("the lattice has points").1
    }

    /// The nearest node, if the point is within `slack_px` of its rim.
    pub fn node_at(&self, at: Xy, slack_px: f64) -> Option<usize> {
        let away = |node: &usize| distance(at, self.centre(*node));
        let near = (0..self.positions.len()).filter(|node| away(node) <= self.radius + slack_px);
        near.min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    /// A loop points away from the other nodes.
    fn loop_side(&self, node: usize) -> f64 {
        let nodes = self.positions.len();
        let middle = (0..nodes)
            .map(|node| self.centre(node))
            .fold((0.0, 0.0), |sum, at| {
                (sum.0 + at.0 / nodes as f64, sum.1 + at.1 / nodes as f64)
            });
        match self.centre(node) {
            at if self.is_roomy => bearing(middle, at),
            at if at.0 < middle.0 - 1.0 => PI,
            _ => 0.0,
        }
    }

    /// An arrow's line, and the direction in which its label stands off from the middle.
    pub fn route(&self, from_node: usize, to_node: usize) -> (Vec<Xy>, f64) {
        let (from, to) = (self.centre(from_node), self.centre(to_node));
        let (out, back, reach, side) = if from_node == to_node {
            let side = self.loop_side(from_node);
            (side - 0.6, side + 0.6, 1.9 * self.radius, side)
        } else {
            let ahead = bearing(from, to);
            // In a low area a long arrow bows no further, which leaves room for its label.
            let most_reach = if self.is_roomy { f64::INFINITY } else { 30.0 };
            let reach = (distance(from, to) / 5.0).min(most_reach);
            (ahead - 0.24, ahead + PI + 0.24, reach, ahead - PI / 2.0)
        };
        let start = towards(from, out, self.radius + 1.0);
        let end = towards(to, back, self.radius + 6.0);
        let controls = [
            start,
            towards(start, out, reach),
            towards(end, back, reach * 0.8),
            end,
        ];
        (bezier(controls), side)
    }
}
