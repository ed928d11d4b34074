//! One box of the grid: a state's name, or a formula whose number can be dragged.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::cursor::Cursor;
use super::text_box::TextBox;
use crate::plot::Ink;
use crate::plot::explore::Sketch;
use crate::scenario::{Edit, Scrub};
use crate::ui::context::{Lab, use_lab};

/// A press that moves less than this is a click.
pub const CLICK_SLOP_PX: f64 = 4.0;
const NOTCH_PX: f64 = 3.0;
/// A longer text is set smaller, and on two lines, until it is edited.
pub const MOST_PLAIN_CHARS: usize = 7;

/// From 0 to 1. A tiny probability stays visibly more than none.
fn shade(probability: f64) -> f64 {
    if probability > 0.0 {
        0.12 + 0.88 * probability.powf(0.7)
    } else {
        0.0
    }
}

/// Focuses a box with its text selected, so that typing replaces it.
pub fn enter(input: &HtmlInputElement) {
    input.focus().ok();
    input.select();
}

pub fn name_box(lab: &Lab, state: usize, is_wrong: bool) -> Html {
    html! {
        <th key={state} scope="col" style={format!("--ink: {}", Ink::State(state).css())}>
            <TextBox label={format!("Name of state {}", state + 1)} text={lab.scenario.table.names[state].clone()}
                on_type={lab.edit.reform(move |name| Edit::Rename { state, name })} {is_wrong} title="Type to rename this state"
                tag={Cursor { line: 0, column: state }.tag()} />
        </th>
    }
}

#[derive(Clone, Copy)]
struct Press {
    x_px: f64,
    scrub: Option<Scrub>,
    has_moved: bool,
}

#[derive(Properties)]
pub struct CellProps {
    pub sketch: Rc<Sketch>,
    pub row: usize,
    pub column: usize,
    pub is_chosen: bool,
}

impl PartialEq for CellProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.sketch, &other.sketch)
            && (self.row, self.column, self.is_chosen) == (other.row, other.column, other.is_chosen)
    }
}

#[component]
pub fn Cell(props: &CellProps) -> Html {
    let CellProps {
        ref sketch,
        row,
        column,
        is_chosen,
    } = *props;
    let lab = use_lab();
    let press = use_mut_ref(|| None::<Press>);
    let text = sketch.table.cell(row, column);
    let is_number = sketch
        .table
        .number(row, column)
        .is_some_and(|number| (0.0..=1.0).contains(&number));

    let on_type = lab
        .edit
        .reform(move |text| Edit::Cell { row, column, text });
    let (scenario, edit) = (lab.scenario.clone(), lab.edit.clone());
    let onkeydown = move |event: KeyboardEvent| {
        let notches = match event.key().as_str() {
            "ArrowUp" => 1.0,
            "ArrowDown" => -1.0,
            _ => return,
        };
        if event.alt_key() && is_number {
            event.prevent_default();
            edit.emit(Scrub::new(&scenario, row, column).by(notches));
        }
    };
    let pressed = press.clone();
    // A finger scrolls the grid, and in a box that has the focus the pointer selects text.
    let onpointer = Callback::from(move |event: PointerEvent| {
        let Some(input) = event.target_dyn_into::<HtmlInputElement>() else {
            return;
        };
        let x_px = f64::from(event.client_x());
        match (event.type_().as_str(), pressed.take()) {
            ("pointerdown", _) => {
                if event.button() == 0
                    && event.pointer_type() != "touch"
                    && input.matches(":focus") == Ok(false)
                {
                    input.set_pointer_capture(event.pointer_id()).ok();
                    let scrub = is_number.then(|| Scrub::new(&lab.scenario, row, column));
                    pressed.replace(Some(Press {
                        x_px,
                        scrub,
                        has_moved: false,
                    }));
                }
            }
            ("pointermove", Some(mut press)) => {
                let moved_px = x_px - press.x_px;
                press.has_moved |= press.scrub.is_some() && moved_px.abs() > CLICK_SLOP_PX;
                pressed.replace(Some(press));
                if let Some(scrub) = press.scrub.filter(|_| press.has_moved) {
                    lab.edit.emit(scrub.by(moved_px / NOTCH_PX));
                }
            }
            ("pointerup", Some(press)) if !press.has_moved => enter(&input),
            _ => {}
        }
    });
    let onmousedown = move |event: MouseEvent| {
        if press.borrow().is_some() {
            event.prevent_default();
        }
    };
    let chars = text.chars().count();
    let style = format!(
        "--shade: {:.3}; --chars: {chars}",
        sketch.probability(row, column).map_or(0.0, shade)
    );
    html! {
        <td {style}>
            <div class={classes!("cell", is_number.then_some("number"), is_chosen.then_some("chosen"))}
                {onkeydown} {onmousedown} onpointerdown={&onpointer} onpointermove={&onpointer}
                onpointerup={&onpointer} onpointercancel={&onpointer}>
                <TextBox label={format!("Row {}, column {}", row + 1, column + 1)} text={text.to_owned()} {on_type}
                    is_wrong={sketch.is_wrong(row, column)} title={sketch.formula_and_value(row, column)}
                    tag={Cursor::of_cell((row, column)).tag()} />
                if chars > MOST_PLAIN_CHARS { <span class="wrapped" aria-hidden="true">{ text }</span> }
            </div>
        </td>
    }
}
