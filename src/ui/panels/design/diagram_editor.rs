//! The state diagram as an editor: nodes are dragged, and arrows are pulled out of them.

use std::rc::Rc;

use itertools::Itertools;
use web_sys::Element;
use yew::prelude::*;

use super::hooks::use_sketch;
use super::surface::{EditorProps, arrow_step, is_drag, use_surface};
use crate::plot::explore::{Diagram, Item, Layout, Sketch};
use crate::plot::{Rect, Xy};
use crate::scenario::{Edit, Position, Reshape};
use crate::ui::context::{Lab, use_lab};
use crate::ui::panels::playback::use_walk;
use crate::ui::widgets::{Chart, Icon, SharedFigure};

const KEYS: &str = "Left and right choose a state, and up and down its arrows. With Shift they move the state. Enter edits, and Delete deletes.";
/// An arrow that is dropped this near a node ends on it.
const DROP_SLACK_PX: f64 = 14.0;
/// A share of the diagram's width or height.
const KEY_MOVE: f64 = 0.05;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// The node, and how far its centre is from the pointer.
    Node(usize, Xy),
    Arrow(usize),
    /// Whatever lies under a press that holds no node.
    Paper(Option<Item>),
}

#[derive(Clone, Copy, PartialEq)]
struct Press {
    grip: Grip,
    from: Xy,
    has_moved: bool,
}

/// What the pointer and the keys do to the scenario.
struct Tools {
    lab: Lab,
    props: EditorProps,
    sketch: Rc<Sketch>,
    layout: Layout,
}

impl Tools {
    fn grip(&self, event: &PointerEvent, at: Xy, under: Option<Item>) -> Grip {
        let target: Element = event.target_unchecked_into();
        let holder = target.closest("[data-node]").ok().flatten();
        match holder.and_then(|holder| holder.get_attribute("data-node")?.parse().ok()) {
            Some(node) if event.shift_key() || target.class_list().contains("handle") => {
                Grip::Arrow(node)
            }
            Some(node) => {
                let centre = self.layout.centre(node);
                Grip::Node(node, (centre.0 - at.0, centre.1 - at.1))
            }
            None => Grip::Paper(under),
        }
    }

    fn place(&self, node: usize, position: Position) {
        let mut positions = self.layout.positions.clone();
        if let Some(old) = positions.get_mut(node) {
            *old = position;
            self.lab.edit.emit(Edit::Positions(positions));
        }
    }

    fn add_state(&self, at: Xy, arrow_from: Option<usize>) {
        let mut positions = self.layout.positions.clone();
        positions.push(self.layout.free_position_near(at));
        if self.props.reshaper.apply.emit(Reshape::DrawState {
            positions,
            arrow_from,
        }) {
            let new = self.sketch.columns();
            self.props.on_choose.emit(Some(
                arrow_from.map_or(Item::Node(new), |row| Item::Cell(row, new)),
            ));
        }
    }

    fn drop_arrow(&self, row: usize, at: Xy) {
        let onto = self.layout.node_at(at, DROP_SLACK_PX);
        let leads_there = |&column: &usize| Some(self.sketch.target(row, column)) == onto;
        match (0..self.sketch.columns()).find(leads_there) {
            Some(column) => {
                if let Some(edit) = self.lab.scenario.drawing_arrow(row, column) {
                    self.lab.edit.emit(edit);
                }
                self.props.on_choose.emit(Some(Item::Cell(row, column)));
            }
            None if self.sketch.table.order() == Some(1) => self.add_state(at, Some(row)),
            None => {
                let name = |row| self.sketch.name(Item::Node(row));
                let mut next =
                    (0..self.sketch.columns()).map(|column| name(self.sketch.target(row, column)));
                self.props.reshaper.refuse.emit(format!(
                    "One step from {} can lead only to {}.",
                    name(row),
                    next.join(" or ")
                ));
            }
        }
    }

    fn release(
        &self,
        Press {
            grip, has_moved, ..
        }: Press,
        at: Xy,
        area: Rect,
    ) {
        match (grip, has_moved) {
            // Letting go outside the picture calls the arrow off.
            (Grip::Arrow(row), true) if area.overlaps(Rect::new(at, 0.0, 0.0)) => {
                self.drop_arrow(row, at)
            }
            (Grip::Node(node, _) | Grip::Arrow(node), false) => {
                self.props.on_choose.emit(Some(Item::Node(node)))
            }
            (Grip::Paper(under), false) => self.props.on_choose.emit(under),
            _ => {}
        }
    }

    fn step(&self, (right, down): (isize, isize), moves_node: bool) {
        let around = |index: usize, step: isize, count: usize| {
            (index as isize + step).rem_euclid(count as isize) as usize
        };
        let next = match self.props.chosen {
            None => Item::Node(0),
            Some(item) if moves_node => {
                let (x, y) = self.layout.positions[item.row()].shares();
                let moved = (x + KEY_MOVE * right as f64, y + KEY_MOVE * down as f64);
                return self.place(item.row(), Position::of_shares(moved));
            }
            Some(item) if down == 0 => Item::Node(around(item.row(), right, self.sketch.rows())),
            Some(item) => {
                let row = item.row();
                let arrows = self
                    .sketch
                    .arrows_from(row)
                    .map(|column| Item::Cell(row, column));
                let items = [Item::Node(row)].into_iter().chain(arrows).collect_vec();
                let index = items.iter().position(|other| *other == item).unwrap_or(0);
                items[around(index, down, items.len())]
            }
        };
        self.props.on_choose.emit(Some(next));
    }
}

#[component]
pub fn DiagramEditor(props: &EditorProps) -> Html {
    let (lab, sketch, surface) = (use_lab(), use_sketch(), use_surface());
    let press = use_mut_ref(|| None::<Press>);
    let pointer = use_state_eq(|| None::<(Xy, Option<Item>)>);
    let (pointer, set_pointer) = (*pointer, pointer.setter());
    let diagram = Rc::new(Diagram {
        sketch: sketch.clone(),
        positions: lab.scenario.board.positions.clone(),
        chosen: props.chosen,
        walker: None,
    });
    let area = surface.area();
    let tools = Rc::new(Tools {
        lab,
        props: props.clone(),
        sketch: sketch.clone(),
        layout: diagram.layout(area),
    });

    let (held, sheet, with, drawn) = (
        press.clone(),
        surface.clone(),
        tools.clone(),
        diagram.clone(),
    );
    let onpointer = Callback::from(move |event: PointerEvent| {
        let at = sheet.point(&event);
        match (event.type_().as_str(), held.take()) {
            ("pointerdown", _) if event.button() == 0 => {
                let grip = with.grip(&event, at, drawn.item_at(area, at));
                held.replace(Some(Press {
                    grip,
                    from: at,
                    has_moved: false,
                }));
                sheet.capture(&event);
            }
            ("pointermove", None) => set_pointer.set(Some((at, drawn.item_at(area, at)))),
            ("pointermove", Some(mut press)) => {
                press.has_moved |= is_drag(press.from, at);
                held.replace(Some(press));
                set_pointer.set(Some((at, None)));
                if let (Grip::Node(node, offset), true) = (press.grip, press.has_moved) {
                    with.place(
                        node,
                        with.layout.position_at((at.0 + offset.0, at.1 + offset.1)),
                    );
                }
            }
            ("pointerup", Some(press)) => {
                set_pointer.set(None);
                with.release(press, at, area);
            }
            _ => set_pointer.set(None),
        }
    });
    let (sheet, with, drawn) = (surface.clone(), tools.clone(), diagram.clone());
    let ondblclick = move |event: MouseEvent| {
        let at = sheet.point(&event);
        if drawn.item_at(area, at).is_none() {
            with.add_state(at, None);
        }
    };
    let with = tools.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(step) = arrow_step(&event) {
            event.prevent_default();
            with.step(step, event.shift_key());
        }
    };

    let layout = &tools.layout;
    let node = |node: usize| {
        let ((x, y), radius) = (layout.centre(node), layout.radius + 2.0);
        html! {
            <div class={classes!("node", (props.chosen == Some(Item::Node(node))).then_some("chosen"))} data-node={node.to_string()}
                style={surface.covering(Rect::new((x - radius, y - radius), 2.0 * radius, 2.0 * radius))}>
                <span class="handle" title="Drag out an arrow">{ Icon::Arrow.view() }</span>
            </div>
        }
    };
    let pulled = match (*press.borrow(), pointer) {
        (
            Some(Press {
                grip: Grip::Arrow(row),
                has_moved: true,
                ..
            }),
            Some((at, _)),
        ) if row < sketch.rows() => pulled_arrow(layout, row, at, area),
        _ => Html::default(),
    };
    let hovered = pointer.and_then(|(at, item)| {
        Some((
            at,
            item.filter(|item| item.cell().is_some() && item.is_in(&sketch.table))?,
        ))
    });
    html! {
        <div class="board">
            <WalkedDiagram {diagram} />
            <div class={classes!("sheet", hovered.map(|_| "on-item"))} ref={surface.node.clone()} tabindex="0" role="application"
                aria-label="Diagram editor" aria-description={KEYS} {ondblclick} {onkeydown} onpointerdown={&onpointer}
                onpointermove={&onpointer} onpointerup={&onpointer} onpointercancel={&onpointer} onpointerleave={&onpointer}>
                <div aria-hidden="true">{ for (0..sketch.rows()).map(node) }</div>
                { pulled }
                if let Some((at, item)) = hovered { { surface.tip(&sketch, item, at) } }
            </div>
        </div>
    }
}

/// The arrow under the hand, and a ring round the node that it would end on or make.
fn pulled_arrow(layout: &Layout, row: usize, at: Xy, area: Rect) -> Html {
    let (from, onto) = (layout.centre(row), layout.node_at(at, DROP_SLACK_PX));
    let line = onto.map_or_else(|| vec![from, at], |node| layout.route(row, node).0);
    let (x, y) = onto.map_or(at, |node| layout.centre(node));
    html! {
        <svg class="pulled" viewBox={format!("0 0 {} {}", area.width(), area.height())} aria-hidden="true">
            <polyline points={line.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ")} />
            <circle cx={x.to_string()} cy={y.to_string()} r={(layout.radius + 3.0).to_string()} />
        </svg>
    }
}

#[derive(Properties)]
struct WalkedProps {
    diagram: Rc<Diagram>,
}

impl PartialEq for WalkedProps {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.diagram, &other.diagram);
        Rc::ptr_eq(&ours.sketch, &theirs.sketch)
            && (&ours.positions, ours.chosen) == (&theirs.positions, theirs.chosen)
    }
}

/// Only this part follows the playback, frame by frame.
#[component]
fn WalkedDiagram(WalkedProps { diagram }: &WalkedProps) -> Html {
    let walk = use_walk().answer;
    let walk = walk.filter(|walk| walk.request.at.setup.chain.table == diagram.sketch.table);
    let figure = SharedFigure::new(Diagram {
        walker: walk.map(|walk| walk.output),
        ..Diagram::clone(diagram)
    });
    html! { <Chart {figure} /> }
}
