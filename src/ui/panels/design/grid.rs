//! The table of formulas as a spreadsheet. A large one scrolls under a window of cells.

use std::ops::Range;

use itertools::Itertools;
use markov_io::import::split_block;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::cell::{Cell, MOST_PLAIN_CHARS, enter, name_box};
use super::cursor::Cursor;
use super::hooks::{Reshaper, use_reshaper, use_sketch};
use crate::plot::explore::{Item, Sketch};
use crate::scenario::{Edit, Reshape, is_plain_block};
use crate::ui::context::use_lab;
use crate::ui::hooks::always;
use crate::ui::widgets::quiet_button;

/// Scrolling this far moves the window by one cell.
const SCROLL_STEP_PX: usize = 32;

fn window(first: usize, size: usize, total: usize) -> Range<usize> {
    let first = first.min(total.saturating_sub(size));
    first..total.min(first + size)
}

/// The window's first index after the least move that takes in `wanted`.
fn taking_in(window: &Range<usize>, wanted: usize) -> usize {
    window
        .start
        .min(wanted)
        .max((wanted + 1).saturating_sub(window.len()))
}

/// Says that there is more to scroll to, which a hidden scroll bar does not.
fn extent(rows: &Range<usize>, columns: &Range<usize>, sketch: &Sketch) -> String {
    let part = |name: &str, shown: &Range<usize>, total: usize| {
        (shown.len() < total)
            .then(|| format!("{name} {}–{} of {total}", shown.start + 1, shown.end))
    };
    let parts = [
        part("rows", rows, sketch.rows()),
        part("columns", columns, sketch.columns()),
    ];
    parts.into_iter().flatten().join(", ")
}

fn box_of(event: &Event) -> Option<(HtmlInputElement, Cursor)> {
    let input = event.target_dyn_into()?;
    let cursor = Cursor::of_input(&input)?;
    Some((input, cursor))
}

/// One cell is left to its box, and a whole matrix with names or brackets to the page's opener.
fn paste(event: &Event, reshaper: &Reshaper) -> Option<()> {
    let (row, column) = box_of(event)?.1.cell()?;
    let text = event
        .dyn_ref::<ClipboardEvent>()?
        .clipboard_data()?
        .get_data("text/plain")
        .ok()?;
    let block = split_block(&text).ok()?;
    if block.iter().flatten().nth(1).is_some() && is_plain_block(&block) {
        event.prevent_default();
        reshaper.apply.emit(Reshape::Paste { row, column, block });
    }
    Some(())
}

#[derive(PartialEq, Properties)]
pub struct GridProps {
    /// The most rows and columns on show.
    pub window: (usize, usize),
    /// A cell to mark and to keep in view.
    #[prop_or_default]
    pub chosen: Option<(usize, usize)>,
    /// Hears of each cell that takes the focus.
    #[prop_or_default]
    pub on_choose: Callback<Option<Item>>,
}

#[component]
pub fn Grid(props: &GridProps) -> Html {
    let (lab, sketch) = (use_lab(), use_sketch());
    let (reshaper, refusal) = use_reshaper();
    let (view, exit) = (use_node_ref(), use_node_ref());
    let scrolled = use_state_eq(|| (0, 0));
    let focused = use_state_eq(|| None);
    let text_on_entry = use_mut_ref(String::new);
    let awaited = use_mut_ref(|| None::<Cursor>);
    let rows = window(scrolled.0, props.window.0, sketch.rows());
    let columns = window(scrolled.1, props.window.1, sketch.columns());

    let (node, scroll, shown) = (
        view.clone(),
        scrolled.setter(),
        (rows.clone(), columns.clone()),
    );
    let reveal = Callback::from(move |cursor: Cursor| {
        let top = cursor
            .cell()
            .map_or(shown.0.start, |(row, _)| taking_in(&shown.0, row));
        let left = taking_in(&shown.1, cursor.column);
        if let Some(view) = node.cast::<Element>() {
            view.scroll_to_with_x_and_y(
                (left * SCROLL_STEP_PX) as f64,
                (top * SCROLL_STEP_PX) as f64,
            );
        }
        scroll.set((top, left));
    });
    let reveal_chosen = reveal.clone();
    use_effect_with(props.chosen, move |chosen| {
        chosen.inspect(|&cell| reveal_chosen.emit(Cursor::of_cell(cell)));
    });
    let (node, pending) = (view.clone(), awaited.clone());
    // A box beyond the window can take the focus only once it has been rendered.
    let enter_awaited = move || {
        let cursor = (*pending.borrow())?;
        let selector = format!("[data-box='{}']", cursor.tag());
        let input = node
            .cast::<Element>()?
            .query_selector(&selector)
            .ok()??
            .unchecked_into();
        pending.take();
        enter(&input);
        Some((input, cursor))
    };
    let after_render = enter_awaited.clone();
    use_effect(move || _ = after_render());
    let (pending, enter_now) = (awaited.clone(), enter_awaited.clone());
    let go_to = Callback::from(move |cursor| {
        pending.replace(Some(cursor));
        reveal.emit(cursor);
        enter_now();
    });
    let to_wrong_cell = sketch
        .wrong_cell_outside(&rows, &columns)
        .map(|cell| quiet_button("Go to the error", always(&go_to, Cursor::of_cell(cell))));

    let last = Cursor {
        line: sketch.rows(),
        column: sketch.columns().saturating_sub(1),
    };
    let (edit, before, page, way_out) = (
        lab.edit.clone(),
        text_on_entry.clone(),
        rows.len(),
        exit.clone(),
    );
    let onkeydown = move |event: KeyboardEvent| {
        let Some((input, cursor)) = enter_awaited().or_else(|| box_of(&event)) else {
            return;
        };
        if let Some(next) = cursor.after(&event, &input, last, page) {
            go_to.emit(next);
        } else if event.key() == "Escape" {
            let text = before.borrow().clone();
            match cursor.cell().filter(|_| text != input.value()) {
                Some((row, column)) => {
                    input.set_value(&text);
                    edit.emit(Edit::Cell { row, column, text });
                }
                None => _ = way_out.cast::<HtmlElement>().map(|exit| exit.focus()),
            }
        } else {
            return;
        }
        event.prevent_default();
    };
    let (on_choose, set_focused) = (props.on_choose.clone(), focused.setter());
    let onfocus = Callback::from(move |event: FocusEvent| {
        let entered = box_of(&event).filter(|_| event.type_() == "focusin");
        if let Some((input, cursor)) = &entered {
            awaited.take();
            text_on_entry.replace(input.value());
            on_choose.emit(cursor.cell().map(|(row, column)| Item::Cell(row, column)));
        }
        set_focused.set(entered.and_then(|(_, cursor)| cursor.cell()));
    });
    let onscroll = move |event: Event| {
        let view: Element = event.target_unchecked_into();
        let cells = |px: i32| (px.max(0) as usize + SCROLL_STEP_PX / 2) / SCROLL_STEP_PX;
        if view.class_list().contains("matrix") {
            scrolled.set((cells(view.scroll_top()), cells(view.scroll_left())));
        }
    };
    let onpaste = move |event: Event| _ = paste(&event, &reshaper);

    let hidden_px = |total: usize, shown: usize| (total - shown) * SCROLL_STEP_PX;
    let style = format!(
        "--rows: {}; --below: {}px; --beside: {}px",
        rows.len(),
        hidden_px(sketch.rows(), rows.len()),
        hidden_px(sketch.columns(), columns.len())
    );
    let extent = extent(&rows, &columns, &sketch);
    let name_faults = sketch.table.name_faults();
    let is_misnamed = |state| name_faults.iter().any(|fault| fault.state == state);
    let long_formula = focused.filter(|&(row, column)| {
        Item::Cell(row, column).is_in(&sketch.table)
            && sketch.table.cell(row, column).chars().count() > MOST_PLAIN_CHARS
    });
    html! {
        <div class="grid">
            <div class="matrix" ref={view} {style} {onscroll} {onkeydown} {onpaste} onfocusin={&onfocus} onfocusout={&onfocus}>
                <div class="matrix-extent">
                    <table aria-label="Transition matrix: rows are where the chain is, columns where it goes next">
                        <thead>
                            <tr>
                                <td />
                                for state in columns.clone() { { name_box(&lab, state, is_misnamed(state)) } }
                            </tr>
                        </thead>
                        <tbody>
                            for row in rows {
                                <tr key={row}>
                                    <th scope="row"><span title={sketch.name(Item::Node(row))}>{ sketch.name(Item::Node(row)) }</span></th>
                                    for column in columns.clone() {
                                        <Cell key={column} sketch={sketch.clone()} {row} {column} is_chosen={props.chosen == Some((row, column))} />
                                    }
                                </tr>
                            }
                        </tbody>
                    </table>
                </div>
            </div>
            <p class="aside extent" ref={exit} tabindex="-1">{ to_wrong_cell }<span>{ extent }</span></p>
            if let Some((row, column)) = long_formula {
                <p class="tip whole-formula" aria-hidden="true">{ sketch.formula_and_value(row, column) }</p>
            }
            { refusal }
        </div>
    }
}
