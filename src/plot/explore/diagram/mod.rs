//! The state diagram, with the walker on it. At higher orders its nodes are contexts.

mod layout;

use std::rc::Rc;

use itertools::Itertools;
pub use layout::Layout;
use layout::{SEGMENTS, bearing, distance_to_line, towards};
use markov_risk::chain::{Chain, Table};
use markov_risk::risk::walk::Snapshot;

use super::{Item, Sketch};
use crate::plot::{Align, DataTable, Drawing, Figure, Ink, Rect, Shape, Stroke, Text, Xy};
use crate::scenario::Position;

/// With more arrows than this, or less area for each, only the chosen ones are labelled.
const MOST_LABELS: usize = 12;
const AREA_PER_LABEL_PX2: f64 = 7000.0;
/// With more, only each node's likeliest arrows are drawn.
const MOST_ARROWS: usize = 400;
/// How far the pointer may miss a node or a label, and a line.
const MISS_PX: f64 = 2.0;
const LINE_MISS_PX: f64 = 9.0;
const LABEL_PX: f64 = 11.0;
/// The points of an arrow's line where its label may stand, the best first.
const LABEL_POINTS: [usize; 5] = [SEGMENTS / 2, 5, 9, 3, 11];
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
        (self.line.array_windows()).any(|&[from, to]| Rect::between(from, to).overlaps(rect))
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
        if let Some(node) = layout.node_at(at, MISS_PX) {
            return Some(Item::Node(node));
        }
        let arrows = self.arrows(&layout);
        let mut scratch = Drawing::new(area.width(), area.height());
        let pointer = Rect::between(at, at).padded(MISS_PX, MISS_PX);
        let labels = self.draw_lettering(&mut scratch, &layout, &arrows);
        if let Some(&(item, _)) = labels.iter().find(|label| label.1.overlaps(pointer)) {
            return Some(item);
        }
        let misses = arrows
            .iter()
            .map(|arrow| (distance_to_line(at, &arrow.line), arrow));
        let (miss_px, nearest) = misses.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (miss_px < LINE_MISS_PX).then(|| nearest.item())
    }

    fn weight(&self, row: usize, column: usize) -> f64 {
        self.sketch.weight(row, column).unwrap_or(0.0)
    }

    fn arrows_each(&self) -> usize {
        MOST_ARROWS.div_ceil(self.sketch.rows().max(1))
    }

    /// The chosen arrow comes last, to lie on top, and is there even while its probability is 0.
    fn arrows(&self, layout: &Layout) -> Vec<Arrow> {
        let chosen = self.chosen.and_then(Item::cell);
        let routed = |(row, column)| {
            let (line, label_side) = layout.route(row, self.sketch.target(row, column));
            Arrow {
                row,
                column,
                line,
                label_side,
            }
        };
        let likeliest = |row| {
            let columns = self.sketch.arrows_from(row);
            let columns =
                columns.sorted_by(|&a, &b| self.weight(row, b).total_cmp(&self.weight(row, a)));
            columns
                .take(self.arrows_each())
                .map(move |column| (row, column))
        };
        let cells = (0..self.sketch.rows()).flat_map(likeliest);
        let others = cells.filter(|&cell| Some(cell) != chosen);
        others.chain(chosen).map(routed).collect()
    }

    fn is_marked(&self, arrow: &Arrow) -> bool {
        (self.chosen).is_some_and(|item| item == arrow.item() || item == Item::Node(arrow.row))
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
        // However small the probability, the line keeps a width that can be seen.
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
        let (sketch, item) = (self.sketch.clone(), arrow.item());
        drawing.lazy_hotspot(
            line[SEGMENTS / 2],
            None,
            Box::new(move || sketch.describe(item)),
        );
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
        match shows_formula {
            true => vec![format!("{text} {sign}{brief}"), brief],
            false => vec![brief],
        }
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
            let text = Text::new(&name, layout.centre(row), Align::Centre)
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
        let mut labels = Vec::new();
        for arrow in arrows.iter().sorted_by(|a, b| rank(a).total_cmp(&rank(b))) {
            if (labels_all || self.is_marked(arrow))
                && let Some(bounds) = self.draw_label(drawing, layout, arrow, arrows)
            {
                labels.push((arrow.item(), bounds));
            }
        }
        labels
    }

    fn draw_label(
        &self,
        drawing: &mut Drawing,
        layout: &Layout,
        arrow: &Arrow,
        all: &[Arrow],
    ) -> Option<Rect> {
        let ink = self.special_ink(arrow).unwrap_or(Ink::Muted);
        let wordings = self.wordings(layout, arrow);
        // Beside the line is better than on it, and either is better than on another arrow.
        let (mut places, mut crossed) = (Vec::new(), Vec::new());
        for is_beside in [true, false] {
            for words in &wordings {
                for point in LABEL_POINTS {
                    let label = Text::new(words, arrow.line[point], Align::Centre);
                    let mut label = label.ink(ink).sized(LABEL_PX).within(140.0);
                    if is_beside {
                        stand_off(&mut label, arrow.label_side);
                    }
                    let bounds = label.bounds();
                    match all
                        .iter()
                        .any(|other| other.item() != arrow.item() && other.crosses(bounds))
                    {
                        true => crossed.push(label),
                        false => places.push(label),
                    }
                }
            }
        }
        places.append(&mut crossed);
        let bounds = drawing.text_if_room(&places)?;
        // Lines fade behind the label.
        let backing = Shape::Block(bounds, Ink::Paper, 0.92);
        drawing.shapes.insert(drawing.shapes.len() - 1, backing);
        Some(bounds)
    }
}

/// Moves a label from a line in the direction `side`, until it is clear of it.
fn stand_off(label: &mut Text, side: f64) {
    let (align, distance_px) = match side.cos() {
        ..-0.4 => (Align::Right, 6.0),
        0.4.. => (Align::Left, 6.0),
        slope => (Align::Centre, 6.0 + slope.abs() * label.width_px() / 2.0),
    };
    label.align = align;
    label.at = towards(label.at, side, distance_px + 2.0 * side.sin().abs());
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
            drawing.text(Text::new("likeliest arrows only", corner, Align::Left).sized(LABEL_PX));
        }
        self.draw_lettering(drawing, &layout, &arrows);
    }
}
