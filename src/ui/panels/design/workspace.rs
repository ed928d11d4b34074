//! The picture with its editor, and the large workspace that sets it beside the grid.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::cell::enter;
use super::diagram_editor::DiagramEditor;
use super::grid::Grid;
use super::hooks::{Reshaper, use_reshaper, use_sketch};
use super::inspector::Inspector;
use super::map_editor::MapEditor;
use super::surface::EditorProps;
use super::toolbar::Toolbar;
use crate::plot::BASE_FONT_PX;
use crate::plot::explore::Item;
use crate::scenario::{Edit, Picture, Reshape};
use crate::ui::context::{use_held, use_lab};
use crate::ui::panels::experiment::use_results;
use crate::ui::panels::problems::Problems;
use crate::ui::panels::sliders::Sliders;
use crate::ui::panels::spectrum::gap_readouts;
use crate::ui::widgets::{
    Dialog, Panel, Steady, UndoButtons, hint, notice, placeholder, quiet_button, tabs, use_room,
    use_staleness,
};

const DIAGRAM_HINT: &str = "Drag a state to move it, or its handle to draw an arrow. Click an arrow to change it. Double-click to add a state.";
const MAP_HINT: &str = "Scroll to zoom, and drag to move about. Click a cell to change it.";
const GRID_HINT: &str =
    "Type a formula, drag a number sideways, or paste a block. A * takes the rest of its row.";
/// A cell of the large grid, in rem. The style sheet has the same height.
const CELL_REM: (f64, f64) = (6.0, 2.5);

/// The chosen item, for as long as the table has it.
#[hook]
pub fn use_choice() -> (Option<Item>, Callback<Option<Item>>) {
    let table = use_lab().scenario.table.clone();
    let chosen = use_state_eq(|| None::<Item>);
    let on_choose = use_callback(chosen.setter(), |item, chosen| chosen.set(item));
    (chosen.filter(|item| item.is_in(&table)), on_choose)
}

/// Says which cell has become `*` to give way to the chosen arrow, since the picture does not show it.
#[hook]
fn use_yielding_notice(chosen: Option<Item>) -> Option<Html> {
    let sketch = use_sketch();
    let table = &sketch.table;
    let cell = chosen
        .and_then(Item::cell)
        .filter(|&(row, _)| row < sketch.rows());
    let before = use_memo((cell, sketch.columns()), |_| {
        cell.map(|(row, _)| table.cells[row].clone())
    });
    let ((row, column), before) = cell.zip(before.as_ref().as_ref())?;
    let (other, text) =
        before
            .iter()
            .enumerate()
            .take(sketch.columns())
            .find(|&(other, text)| {
                other != column && table.is_rest(row, other) && table.cell(row, other) != text
            })?;
    let name = sketch.name(Item::Cell(row, other));
    Some(notice(&format!(
        "{name} was {text}, and is now *, the rest of its row."
    )))
}

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub chosen: Option<Item>,
    pub on_choose: Callback<Option<Item>>,
    pub is_large: bool,
}

#[component]
pub fn PictureEditor(props: &PictureProps) -> Html {
    let lab = use_lab();
    let (reshaper, refusal) = use_reshaper();
    let root = use_node_ref();
    let (table, picture) = (lab.scenario.table.clone(), lab.scenario.picture());
    let chosen = props.chosen.filter(|item| item.is_in(&table));
    let yielding = use_yielding_notice(chosen);
    let (node, on_choose) = (root.clone(), props.on_choose.clone());
    let find = move |selector: &str| node.cast::<Element>()?.query_selector(selector).ok()?;

    let finder = find.clone();
    let to_sheet = Callback::from(move |()| {
        _ = finder(".sheet").map(|sheet| sheet.unchecked_ref::<HtmlElement>().focus())
    });
    let (back, unchoose) = (to_sheet.clone(), on_choose.clone());
    let on_close = Callback::from(move |()| {
        back.emit(());
        unchoose.emit(None);
    });
    let (close, Reshaper { apply, refuse }, is_first_order) =
        (on_close.clone(), reshaper.clone(), table.order() == Some(1));
    let on_delete = Callback::from(move |()| {
        match chosen {
            Some(Item::Cell(row, column)) => match lab.scenario.deleting_arrow(row, column) {
                Ok(edit) => lab.edit.emit(edit),
                Err(cause) => return refuse.emit(cause),
            },
            Some(Item::Node(state)) if is_first_order => {
                _ = apply.emit(Reshape::RemoveState(state))
            }
            _ => return,
        }
        close.emit(());
    });
    let (close, delete, back) = (on_close.clone(), on_delete.clone(), to_sheet.clone());
    let onkeydown = move |event: KeyboardEvent| {
        let is_in =
            |selector| event.target_unchecked_into::<Element>().matches(selector) == Ok(true);
        let field = || find(".inspector input").map(|input| enter(input.unchecked_ref()));
        match event.key().as_str() {
            _ if chosen.is_none() || event.ctrl_key() || event.meta_key() => return,
            "Escape" if is_in(".sheet, .inspector *") => close.emit(()),
            "Enter" if is_in(".inspector input") => back.emit(()),
            _ if !is_in(".sheet") => return,
            "Delete" | "Backspace" => delete.emit(()),
            "Enter" => _ = field(),
            // The sign itself lands in the field.
            sign if sign.chars().count() == 1 && sign != " " => return field().unwrap_or_default(),
            _ => return,
        }
        event.prevent_default();
    };
    // The button that chose it goes away, and must not take the focus with it.
    let choose_from_bar = on_choose.reform(move |item| {
        to_sheet.emit(());
        item
    });
    let editor = EditorProps {
        chosen,
        on_choose,
        reshaper,
        is_large: props.is_large,
    };
    html! {
        <div class="picture-editor" ref={root} {onkeydown}>
            if table.cells.is_empty() || table.names.is_empty() {
                { placeholder("The table is empty.") }
            } else if picture == Picture::Diagram {
                <DiagramEditor ..editor />
            } else {
                <MapEditor ..editor />
            }
            <div class="picture-bar">
                if let Some(item) = chosen {
                    <Inspector {item} on_choose={choose_from_bar} {on_delete} {on_close} />
                } else if props.is_large {
                    { hint(if picture == Picture::Diagram { DIAGRAM_HINT } else { MAP_HINT }) }
                }
                <Steady>{ yielding }</Steady>
                { refusal }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct WorkspaceProps {
    pub on_close: Callback<()>,
}

#[component]
pub fn Workspace(props: &WorkspaceProps) -> Html {
    let (lab, results) = (use_lab(), use_results());
    let (chosen, on_choose) = use_choice();
    let staleness = use_staleness(results.exact.is_stale);
    let ruler = use_node_ref();
    let window = use_room(&ruler).map_or((1, 1), |room| {
        // One line and one column hold the names.
        let cells = |px: f64, rem: f64| {
            ((px / BASE_FONT_PX / rem) as usize)
                .saturating_sub(1)
                .max(3)
        };
        (
            cells(room.height_px, CELL_REM.1),
            cells(room.width_px, CELL_REM.0),
        )
    });
    let gap = results.analysis().map(|(_, analysis)| {
        html! {
            <section class={staleness}>
                <h2>{ "Spectral gap" }</h2>
                { gap_readouts(&analysis.spectrum) }
            </section>
        }
    });
    // Without its room, a column that is scrolled to its end would move the sliders in a drag.
    let room = use_held(Some(gap.clone())).flatten();
    let gap = gap.or_else(|| room.map(|room| html! { <div class="kept-room">{ room }</div> }));
    let picture = lab.scenario.picture();
    let tools = html! {
        <>
            { tabs("Picture", picture, lab.edit.reform(Edit::Picture)) }
            if picture == Picture::Diagram && !lab.scenario.board.positions.is_empty() {
                { quiet_button("Arrange in a ring", lab.on(Edit::Positions(Vec::new()))) }
            }
        </>
    };
    html! {
        <Dialog class="workspace" title="Design the chain" on_close={&props.on_close}>
            <div class="workspace-undo"><UndoButtons /></div>
            <div class="workspace-body">
                <Panel class="workspace-picture" title={html! { "Picture" }} {tools} is_stale={results.exact.is_stale}>
                    <PictureEditor {chosen} on_choose={on_choose.clone()} is_large={true} />
                </Panel>
                <div class="workspace-table">
                    <div class="grid-ruler" ref={ruler} />
                    { hint(GRID_HINT) }
                    <div>
                        <Grid {window} chosen={chosen.and_then(Item::cell)} {on_choose} />
                        <Toolbar />
                    </div>
                    <Problems />
                    <Sliders />
                    if let Some(gap) = gap { { gap } }
                </div>
            </div>
        </Dialog>
    }
}
