//! The state diagram, with the walker on it. At higher orders its nodes are contexts.

mod layout;

use std::rc::Rc;

use itertools::Itertools;
pub use layout::Layout;
use layout::{bearing, distance_to_line, towards};

use super::{Item, Sketch};
use crate::chain::{Chain, Table};
use crate::plot::{Align, DataTable, Drawing, Figure, Ink, Rect, Shape, Stroke, Text, Xy};
use crate::risk::walk::Snapshot;
use crate::scenario::Position;

/// With more arrows than this, or less area for each, only the chosen ones are labelled.
const MOST_LABELS: usize = 12;
const AREA_PER_LABEL_PX2: f64 = 7000.0;
/// With more, only each node's likeliest arrows are drawn.
const MOST_ARROWS: usize = 400;
/// How far the pointer may miss.
const REACH_PX: f64 = 9.0;
/// A longer formula is left to the tip.
const MOST_FORMULA_CHARS: usize = 12;

#[derive(Clone)]
pub struct Diagram {
    pub sketch: Rc<Sketch>,
    pub positions: Vec<Position>,
    pub chosen: Option<Item>,
    pub walker: Option<Rc<Snapshot>>,
}

struct Arrow {
    row: usize,
    column: usize,
    line: Vec<Xy>,
    label_side: f64,
}

impl Arrow {
    fn item(&self) -> Item {
        Item::Cell(self.row, self.column)
    }

    fn crosses(&self, rect: Rect) -> bool {
        self.line.iter().tuple_windows().any(|(from, to)| {
            let corner = (from.0.min(to.0), from.1.min(to.1));
            Rect::new(corner, (to.0 - from.0).abs(), (to.1 - from.1).abs()).overlaps(rect)
        })
    }
}

impl Diagram {
    /// A chain in a ring, with nothing marked.
    pub fn of(table: Rc<Table>, chain: &Chain) -> Self {
        Self {
            sketch: Rc::new(Sketch::new(table, Some(chain), Vec::new())),
            positions: Vec::new(),
            chosen: None,
            walker: None,
        }
    }

    pub fn layout(&self, area: Rect) -> Layout {
        let mut layout = Layout::new(self.sketch.rows(), &self.positions, area);
        // In the order 11, 12, 22, 21 no two arrows cross.
        if self.positions.is_empty() && (self.sketch.rows(), self.sketch.columns()) == (4, 2) {
            layout.positions.swap(2, 3);
        }
        layout
    }

    /// The node at a point, or else the arrow whose label or line is there.
    pub fn item_at(&self, area: Rect, at: Xy) -> Option<Item> {
        let layout = self.layout(area);
        let arrow = || {
            let arrows = self.arrows(&layout);
            let mut scratch = Drawing::new(area.width(), area.height());
            let labels = self.draw_lettering(&mut scratch, &layout, &arrows);
            let pointer = Rect::new(at, 0.0, 0.0).inset(-2.0, -2.0, -2.0, -2.0);
            let label = labels.iter().find(|label| label.1.overlaps(pointer));
            let misses = arrows
                .iter()
                .map(|arrow| (arrow, distance_to_line(at, &arrow.line)));
            let near = misses.filter(|miss| miss.1 <= REACH_PX);
            let line = near.min_by(|a, b| a.1.total_cmp(&b.1));
            label
                .map(|label| label.0)
                .or(line.map(|miss| miss.0.item()))
        };
        layout.node_at(at, 2.0).map(Item::Node).or_else(arrow)
    }

    fn weight(&self, row: usize, column: usize) -> f64 {
        self.sketch.weight(row, column).unwrap_or(0.0)
    }

    fn arrows_each(&self) -> usize {
        MOST_ARROWS.div_ceil(self.sketch.rows().max(1))
    }

    /// The chosen arrow comes last, to lie on top, and is there even while its chance is 0.
    fn arrows(&self, layout: &Layout) -> Vec<Arrow> {
        let chosen = self.chosen.and_then(Item::cell);
        let likeliest = |row| {
            let by_weight =
                move |a: &usize, b: &usize| self.weight(row, *a).total_cmp(&self.weight(row, *b));
            let columns = self
                .sketch
                .arrows_from(row)
                .k_largest_by(self.arrows_each(), by_weight);
            columns.map(move |column| (row, column))
        };
        let cells = (0..self.sketch.rows()).flat_map(likeliest);
        let routed = |(row, column)| {
            let (line, label_side) = layout.route(row, self.sketch.target(row, column));
            Arrow {
                row,
                column,
                line,
                label_side,
            }
        };
        cells
            .filter(|cell| Some(*cell) != chosen)
            .chain(chosen)
            .map(routed)
            .collect()
    }

    fn is_marked(&self, arrow: &Arrow) -> bool {
        [arrow.item(), Item::Node(arrow.row)]
            .map(Some)
            .contains(&self.chosen)
    }

    /// The ink of an arrow that is wrong or chosen.
    fn special_ink(&self, arrow: &Arrow) -> Option<Ink> {
        let is_wrong = self.sketch.is_wrong(arrow.row, arrow.column);
        is_wrong
            .then_some(Ink::Alert)
            .or(self.is_marked(arrow).then_some(Ink::Accent))
    }

    fn draw_arrow(&self, drawing: &mut Drawing, layout: &Layout, arrow: &Arrow) {
        let Arrow {
            row, column, line, ..
        } = arrow;
        let step = (Some(*row), self.sketch.target(*row, *column));
        let just_taken = self
            .walker
            .as_ref()
            .is_some_and(|walker| (walker.previous, walker.context) == step);
        let ink = self
            .special_ink(arrow)
            .unwrap_or(if just_taken { Ink::Text } else { Ink::Rule });
        let size = (layout.radius / 15.0).clamp(0.45, 1.2);
        if self.chosen == Some(arrow.item()) {
            drawing.line(line, Stroke::new(ink, 9.0).faded(0.18));
        }
        // However small the chance, the line keeps a width that can be seen.
        let width_px = 0.9 + 1.9 * self.weight(*row, *column).sqrt();
        drawing.line(line, Stroke::new(ink, width_px * size));
        let end = line[line.len() - 1];
        let heading = bearing(line[line.len() - 2], end);
        let corner = |turn: f64, distance: f64| towards(end, heading + turn, distance * size);
        drawing.polygon(
            vec![corner(0.0, 5.0), corner(2.2, 4.8), corner(-2.2, 4.8)],
            ink,
            1.0,
        );
        drawing.hotspot(line[line.len() / 2], self.sketch.describe(arrow.item()));
    }

    fn draw_node(&self, drawing: &mut Drawing, layout: &Layout, row: usize) {
        let (at, radius) = (layout.centre(row), layout.radius);
        let ink = Ink::State(row % self.sketch.columns().max(1));
        if self.chosen == Some(Item::Node(row)) {
            drawing.disc(at, radius + 6.0, Ink::Accent, 0.22);
        }
        drawing.disc(at, radius, Ink::Paper, 1.0);
        drawing.disc(at, radius, ink, if radius < 7.0 { 1.0 } else { 0.3 });
        drawing.ring(at, radius, Stroke::new(ink, radius / 7.0));
        if self
            .walker
            .as_ref()
            .is_some_and(|walker| walker.context == row)
        {
            drawing.ring(at, radius + 3.0, Stroke::new(Ink::Text, 2.2));
        }
        drawing.hotspot(at, self.sketch.name(Item::Node(row)));
    }

    /// What an arrow's label may say, the fullest first.
    fn wordings(&self, layout: &Layout, Arrow { row, column, .. }: &Arrow) -> Vec<String> {
        let (text, brief) = (
            self.sketch.table.cell(*row, *column).trim(),
            self.sketch.brief(*row, *column),
        );
        let shows_formula = layout.is_roomy
            && text != brief
            && text.parse::<f64>().is_err()
            && !self.sketch.table.is_rest(*row, *column)
            && text.chars().count() <= MOST_FORMULA_CHARS;
        let sign = if brief.starts_with('≈') { "" } else { "= " };
        shows_formula
            .then(|| format!("{text} {sign}{brief}"))
            .into_iter()
            .chain([brief])
            .collect()
    }

    /// Writes the nodes' names and the arrows' labels, and says where the labels are.
    fn draw_lettering(
        &self,
        drawing: &mut Drawing,
        layout: &Layout,
        arrows: &[Arrow],
    ) -> Vec<(Item, Rect)> {
        for row in (0..self.sketch.rows()).filter(|_| layout.radius >= 7.0) {
            let name = self.sketch.name(Item::Node(row));
            let size_px = (layout.radius * 0.9)
                .clamp(9.0, if name.chars().count() > 2 { 10.0 } else { 13.0 });
            let text = Text::new(name, layout.centre(row), Align::Centre)
                .ink(Ink::Text)
                .bold();
            drawing.text(text.sized(size_px).within(2.0 * layout.radius + 2.0));
        }
        let room = drawing.area.width() * drawing.area.height() / AREA_PER_LABEL_PX2;
        let labels_all = arrows.len() <= MOST_LABELS.max(room as usize);
        // The chosen arrows have first pick of the room, and then the faintest.
        let rank = |arrow: &Arrow| match self.is_marked(arrow) {
            true => -1.0,
            false => self.weight(arrow.row, arrow.column),
        };
        let labelled = arrows
            .iter()
            .filter(|arrow| labels_all || self.is_marked(arrow));
        let labelled = labelled.sorted_unstable_by(|a, b| rank(a).total_cmp(&rank(b)));
        labelled
            .filter_map(|arrow| {
                Some((
                    arrow.item(),
                    self.draw_label(drawing, layout, arrow, arrows)?,
                ))
            })
            .collect()
    }

    fn draw_label(
        &self,
        drawing: &mut Drawing,
        layout: &Layout,
        arrow: &Arrow,
        all: &[Arrow],
    ) -> Option<Rect> {
        let side = arrow.label_side;
        let align = match side.cos() {
            ..-0.4 => Align::Right,
            0.4.. => Align::Left,
            _ => Align::Centre,
        };
        let label = |(words, along): (&String, usize)| {
            let at = towards(arrow.line[along], side, 7.0 + 2.0 * side.sin().abs());
            let ink = self.special_ink(arrow).unwrap_or(Ink::Muted);
            Text::new(words, at, align)
                .ink(ink)
                .sized(11.0)
                .within(140.0)
        };
        let (wordings, shapes) = (self.wordings(layout, arrow), drawing.shapes.len());
        let places = wordings
            .iter()
            .cartesian_product([7, 5, 9, 3, 11])
            .map(label);
        let is_clear = |text: &Text| {
            let bounds = text.bounds();
            !all.iter()
                .any(|other| other.item() != arrow.item() && other.crosses(bounds))
        };
        drawing.text_if_room(places.clone().filter(is_clear).chain(places));
        let Shape::Text(written) = drawing.shapes.get(shapes)? else {
            return None;
        };
        // Where no place is clear, the lines fade behind the label.
        let bounds = written.bounds();
        drawing
            .shapes
            .insert(shapes, Shape::Block(bounds, Ink::Paper, 0.8));
        Some(bounds)
    }
}

impl Figure for Diagram {
    fn title(&self) -> String {
        "State diagram".into()
    }

    fn summary(&self) -> String {
        self.sketch.summary()
    }

    fn table(&self) -> DataTable {
        self.sketch.data()
    }

    fn draw(&self, drawing: &mut Drawing) {
        let layout = self.layout(drawing.area);
        let (arrows, mut rows) = (self.arrows(&layout), 0..self.sketch.rows());
        for arrow in &arrows {
            self.draw_arrow(drawing, &layout, arrow);
        }
        for row in rows.clone() {
            self.draw_node(drawing, &layout, row);
        }
        if rows.any(|row| self.sketch.arrows_from(row).count() > self.arrows_each()) {
            let corner = (drawing.area.left, drawing.area.bottom - 7.0);
            drawing.text(Text::new("likeliest arrows only", corner, Align::Left).sized(11.0));
        }
        self.draw_lettering(drawing, &layout, &arrows);
    }
}
