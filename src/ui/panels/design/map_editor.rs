//! The heat map as an editor: it zooms, it is pulled about, and its tiles are chosen.

use std::rc::Rc;

use yew::prelude::*;

use super::hooks::use_sketch;
use super::surface::{EditorProps, arrow_step, is_drag, use_surface};
use crate::plot::Xy;
use crate::plot::explore::{Item, Lens, MatrixMap};
use crate::ui::hooks::sets;
use crate::ui::widgets::{Chart, Icon, SharedFigure, icon_button};

const KEYS: &str = "The arrow keys choose a cell. Enter edits it, and Delete makes it 0.";
const BUTTON_ZOOM: f64 = 2.0;
/// The wheel doubles the zoom in this distance.
const WHEEL_DOUBLING_PX: f64 = 240.0;

struct Press {
    map: MatrixMap,
    from: Xy,
    has_moved: bool,
}

#[component]
pub fn MapEditor(props: &EditorProps) -> Html {
    let (sketch, surface) = (use_sketch(), use_surface());
    let lens = use_state_eq(Lens::default);
    let pointer = use_state_eq(|| None::<Xy>);
    let press = use_mut_ref(|| None::<Press>);
    let map = MatrixMap {
        sketch: sketch.clone(),
        lens: *lens,
    };
    let (area, chosen) = (surface.area(), props.chosen.and_then(Item::cell));
    // The figure keeps the sketch alive, so that no other sketch can take its address.
    let figure = use_memo((Rc::as_ptr(&sketch), map.rows(), map.columns()), |_| {
        SharedFigure::new(map.clone())
    });
    let (shown, look) = (map.clone(), lens.setter());
    use_effect_with(chosen, move |chosen| {
        _ = chosen.map(|cell| look.set(shown.showing(cell)))
    });

    let (shown, sheet, on_choose) = (map.clone(), surface.clone(), props.on_choose.clone());
    let (look, set_pointer) = (lens.setter(), pointer.setter());
    let onpointer = Callback::from(move |event: PointerEvent| {
        let at = sheet.point(&event);
        set_pointer.set(None);
        match (event.type_().as_str(), press.take()) {
            ("pointerdown", _) if event.button() == 0 => {
                press.replace(Some(Press {
                    map: shown.clone(),
                    from: at,
                    has_moved: false,
                }));
                sheet.capture(&event);
            }
            ("pointermove", None) => set_pointer.set(Some(at)),
            ("pointermove", Some(mut held)) => {
                held.has_moved |= is_drag(held.from, at);
                if held.has_moved {
                    look.set(
                        held.map
                            .pulled(area, (at.0 - held.from.0, at.1 - held.from.1)),
                    );
                }
                press.replace(Some(held));
            }
            ("pointerup", Some(held)) if !held.has_moved => {
                on_choose.emit(
                    shown
                        .cell_at(area, at)
                        .map(|(row, column)| Item::Cell(row, column)),
                );
            }
            _ => {}
        }
    });
    let (shown, sheet, look, is_large) =
        (map.clone(), surface.clone(), lens.setter(), props.is_large);
    // In a small panel the plain wheel scrolls the page. A pinch comes as a wheel with Ctrl.
    let onwheel = move |event: WheelEvent| {
        if is_large || event.ctrl_key() {
            event.prevent_default();
            let factor = (-event.delta_y() / WHEEL_DOUBLING_PX).exp2();
            look.set(shown.zoomed(factor, shown.cell_at(area, sheet.point(&event))));
        }
    };
    let (corner, on_choose) = (
        (map.rows().start, map.columns().start),
        props.on_choose.clone(),
    );
    let (rows, columns) = (sketch.rows(), sketch.columns());
    let onkeydown = move |event: KeyboardEvent| {
        let Some((right, down)) = arrow_step(&event) else {
            return;
        };
        event.prevent_default();
        let moved =
            |index: usize, step, count: usize| index.saturating_add_signed(step).min(count - 1);
        let (row, column) = chosen.map_or(corner, |(row, column)| {
            (moved(row, down, rows), moved(column, right, columns))
        });
        on_choose.emit(Some(Item::Cell(row, column)));
    };
    let zoom = |icon, label: &'static str, factor| {
        let zoomed = map.zoomed(factor, chosen);
        icon_button(icon, label, Some(sets(&lens, zoomed)))
    };

    let marked = chosen.and_then(|(row, column)| map.tiles(area)(row, column));
    let hovered = pointer.and_then(|at| Some((at, map.cell_at(area, at)?)));
    html! {
        <>
            <div class="board">
                <Chart figure={(*figure).clone()} />
                <div class={classes!("sheet", hovered.map(|_| "on-item"), (lens.zoom > 1.0).then_some("zoomed"))}
                    ref={surface.node.clone()} tabindex="0" role="application" aria-label="Heat map editor" aria-description={KEYS}
                    {onwheel} {onkeydown} onpointerdown={&onpointer} onpointermove={&onpointer} onpointerup={&onpointer}
                    onpointercancel={&onpointer} onpointerleave={&onpointer}>
                    if let Some(tile) = marked { <div class="marked-tile" style={surface.covering(tile)} /> }
                    if let Some((at, (row, column))) = hovered { { surface.tip(&sketch, Item::Cell(row, column), at) } }
                </div>
            </div>
            <div class="zoom">{ zoom(Icon::Minus, "Zoom out", BUTTON_ZOOM.recip()) }{ zoom(Icon::Plus, "Zoom in", BUTTON_ZOOM) }</div>
        </>
    }
}
