//! The state diagram, with the walker on it. At higher orders its nodes are contexts.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use itertools::Itertools;

use crate::chain::{Chain, Table};
use crate::plot::number::{rounded, short};
use crate::plot::{Align, DataTable, Drawing, Figure, Ink, Rect, Stroke, Text, Xy};
use crate::risk::walk::Snapshot;

/// With more edges than this, their chances show only under the pointer.
const MOST_LABELLED_EDGES: usize = 12;
/// With more, only each node's likeliest edges are drawn.
const MOST_EDGES: usize = 400;

pub struct Diagram {
    pub table: Rc<Table>,
    pub chain: Chain,
    pub walker: Option<Rc<Snapshot>>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    chance: f64,
}

fn towards(from: Xy, angle: f64, distance: f64) -> Xy {
    (
        from.0 + distance * angle.cos(),
        from.1 + distance * angle.sin(),
    )
}

fn bearing(from: Xy, to: Xy) -> f64 {
    (to.1 - from.1).atan2(to.0 - from.0)
}

fn bezier(controls: [Xy; 4]) -> Vec<Xy> {
    let point = |t: f64| {
        let s = 1.0 - t;
        let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
        controls
            .iter()
            .zip(weights)
            .fold((0.0, 0.0), |sum, (at, weight)| {
                (sum.0 + at.0 * weight, sum.1 + at.1 * weight)
            })
    };
    (0..=14).map(|step| point(f64::from(step) / 14.0)).collect()
}

struct Layout {
    centre: Xy,
    nodes: Vec<Xy>,
    radius: f64,
}

impl Layout {
    /// On an ellipse, stretched to fill `area` less the room that loops need.
    fn new(nodes: usize, area: Rect) -> Self {
        let radius = (area.height().min(area.width()) * 1.1 / nodes as f64).clamp(1.5, 15.0);
        let loops_px = if nodes <= 4 { 62.0 } else { 2.0 * radius };
        let frame = area.inset(
            radius + 6.0,
            radius + loops_px,
            radius + 20.0,
            radius + loops_px,
        );
        let first = if nodes % 2 == 1 {
            -PI / 2.0
        } else if nodes == 2 {
            PI
        } else {
            -PI / 2.0 - PI / nodes as f64
        };
        let angles = (0..nodes)
            .map(|node| first - TAU * node as f64 / nodes as f64)
            .collect_vec();
        let stretch = |along: fn(f64) -> f64, from: f64, to: f64| {
            let (low, high) = angles
                .iter()
                .map(|&angle| along(angle))
                .minmax()
                .into_option()
                .unwrap_or_default();
            let share = move |angle| {
                if high - low < 0.1 {
                    0.5
                } else {
                    (along(angle) - low) / (high - low)
                }
            };
            angles
                .iter()
                .map(move |&angle| from + (to - from) * share(angle))
        };
        let nodes = stretch(f64::cos, frame.left, frame.right).zip(stretch(
            f64::sin,
            frame.top,
            frame.bottom,
        ));
        Self {
            centre: frame.centre(),
            nodes: nodes.collect(),
            radius,
        }
    }

    /// The edge's line, and the direction in which its label stands off from the middle.
    fn route(&self, edge: Edge) -> (Vec<Xy>, f64) {
        let (from, to) = (self.nodes[edge.from], self.nodes[edge.to]);
        let (out, back, reach, side) = if edge.from == edge.to {
            let side = if from.0 < self.centre.0 - 1.0 {
                PI
            } else {
                0.0
            };
            (side - 0.6, side + 0.6, 1.9 * self.radius, side)
        } else {
            let ahead = bearing(from, to);
            let reach = (to.0 - from.0).hypot(to.1 - from.1) / 5.0;
            (ahead - 0.24, ahead + PI + 0.24, reach, ahead - PI / 2.0)
        };
        let (start, end) = (
            towards(from, out, self.radius + 1.0),
            towards(to, back, self.radius + 6.0),
        );
        (
            bezier([
                start,
                towards(start, out, reach),
                towards(end, back, reach * 0.8),
                end,
            ]),
            side,
        )
    }
}

impl Diagram {
    fn edges_from(&self, from: usize) -> impl Iterator<Item = Edge> {
        let chances = self
            .chain
            .row(from)
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance > 0.0);
        chances.map(move |(symbol, &chance)| Edge {
            from,
            to: self.chain.next_context(from, symbol),
            chance,
        })
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        (0..self.chain.contexts()).flat_map(|from| self.edges_from(from))
    }

    fn drawn_edges(&self) -> Vec<Edge> {
        let each = MOST_EDGES.div_ceil(self.chain.contexts());
        let likeliest = |from| {
            self.edges_from(from)
                .k_largest_by(each, |a, b| a.chance.total_cmp(&b.chance))
        };
        (0..self.chain.contexts()).flat_map(likeliest).collect()
    }

    fn draw_edge(&self, drawing: &mut Drawing, layout: &Layout, edge: Edge, labelled: bool) {
        let (line, side) = layout.route(edge);
        let (middle, end) = (line[line.len() / 2], line[line.len() - 1]);
        let just_taken = self
            .walker
            .as_ref()
            .is_some_and(|walker| (walker.previous, walker.context) == (Some(edge.from), edge.to));
        let ink = if just_taken { Ink::Text } else { Ink::Rule };
        let size = (layout.radius / 15.0).max(0.45);
        drawing.line(
            &line,
            Stroke::new(ink, (0.9 + 1.9 * edge.chance.sqrt()) * size),
        );
        let heading = bearing(line[line.len() - 2], end);
        let corner = |turn: f64, distance: f64| towards(end, heading + turn, distance * size);
        drawing.polygon(
            vec![corner(0.0, 5.0), corner(2.2, 4.8), corner(-2.2, 4.8)],
            ink,
            1.0,
        );
        let (from, to) = (
            self.table.context_name(edge.from),
            self.table.context_name(edge.to),
        );
        drawing.hotspot(
            middle,
            format!("{from} → {to}: {}", rounded(edge.chance, 6)),
        );
        if labelled {
            let align = match side.cos() {
                ..-0.4 => Align::Right,
                0.4.. => Align::Left,
                _ => Align::Centre,
            };
            let words = if (0.9995..1.0).contains(&edge.chance) {
                "≈ 1".into()
            } else {
                short(edge.chance)
            };
            let label = |along: usize| {
                Text::new(
                    &words,
                    towards(line[along], side, 7.0 + 2.0 * side.sin().abs()),
                    align,
                )
                .sized(11.0)
            };
            drawing.text_if_room([7, 5, 9, 3, 11].map(label));
        }
    }

    fn draw_node(&self, drawing: &mut Drawing, layout: &Layout, context: usize) {
        let (at, radius) = (layout.nodes[context], layout.radius);
        let ink = Ink::State(context % self.chain.states());
        let has_walker = self
            .walker
            .as_ref()
            .is_some_and(|walker| walker.context == context);
        drawing.disc(at, radius, Ink::Paper, 1.0);
        drawing.disc(at, radius, ink, if radius < 7.0 { 1.0 } else { 0.3 });
        drawing.ring(at, radius, Stroke::new(ink, radius / 7.0));
        if has_walker {
            drawing.ring(at, radius + 3.0, Stroke::new(Ink::Text, 2.2));
        }
        let name = self.table.context_name(context);
        if radius >= 7.0 {
            let size =
                (radius * 0.9).clamp(9.0, if name.chars().count() > 2 { 10.0 } else { 13.0 });
            drawing.text(
                Text::new(&name, at, Align::Centre)
                    .ink(Ink::Text)
                    .bold()
                    .sized(size)
                    .within(2.0 * radius + 2.0),
            );
        }
        drawing.hotspot(at, name);
    }
}

impl Figure for Diagram {
    fn title(&self) -> String {
        "State diagram".into()
    }

    fn summary(&self) -> String {
        format!(
            "{} nodes and {} possible transitions.",
            self.chain.contexts(),
            self.edges().count()
        )
    }

    fn table(&self) -> DataTable {
        let name = |context| self.table.context_name(context).as_str().into();
        let rows = self
            .edges()
            .map(|edge| vec![name(edge.from), name(edge.to), edge.chance.into()]);
        DataTable::new(&["from", "to", "chance"], rows)
    }

    fn draw(&self, drawing: &mut Drawing) {
        let layout = Layout::new(self.chain.contexts(), drawing.area);
        let edges = self.drawn_edges();
        for &edge in &edges {
            self.draw_edge(drawing, &layout, edge, edges.len() <= MOST_LABELLED_EDGES);
        }
        for context in 0..self.chain.contexts() {
            self.draw_node(drawing, &layout, context);
        }
        if edges.len() < self.edges().count() {
            let corner = (drawing.area.left, drawing.area.bottom - 7.0);
            drawing.text(Text::new("likeliest edges only", corner, Align::Left).sized(11.0));
        }
    }
}
