//! The table of formulas as a spreadsheet. A large one scrolls under a window of cells.

use std::ops::Range;

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::cell::{Cell, MOST_PLAIN_CHARS, enter, name_box};
use super::cursor::Cursor;
use super::hooks::{Reshaper, use_reshaper, use_sketch};
use crate::import::split_block;
use crate::plot::explore::Item;
use crate::scenario::{Edit, Reshape, is_plain_block};
use crate::ui::lab::use_lab;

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
    let scrolled = use_state(|| (0, 0));
    // The cell that has the focus, and its text when it took it.
    let entered = use_state(|| None::<((usize, usize), String)>);
    let awaited = use_mut_ref(|| None::<Cursor>);
    let rows = window(scrolled.0, props.window.0, sketch.rows());
    let columns = window(scrolled.1, props.window.1, sketch.columns());

    let (node, set_scrolled, shown) = (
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
        set_scrolled.set((top, left));
    });
    let reveal_chosen = reveal.clone();
    use_effect_with(props.chosen, move |chosen| {
        chosen.inspect(|&cell| reveal_chosen.emit(Cursor::of_cell(cell)));
    });
    // A box beyond the window can take the focus only once it has been rendered.
    let (node, pending) = (view.clone(), awaited.clone());
    use_effect(move || {
        let selector = pending
            .take()
            .map(|cursor| format!("[data-box='{}']", cursor.tag()));
        let input =
            selector.and_then(|selector| node.cast::<Element>()?.query_selector(&selector).ok()?);
        input.inspect(|input| enter(input.unchecked_ref()));
    });

    let last = Cursor {
        line: sketch.rows(),
        column: sketch.columns().saturating_sub(1),
    };
    let (edit, before, page, way_out) = (
        lab.edit.clone(),
        (*entered).clone(),
        rows.len(),
        exit.clone(),
    );
    let onkeydown = move |event: KeyboardEvent| {
        let Some((input, cursor)) = box_of(&event) else {
            return;
        };
        if let Some(next) = cursor.after(&event, &input, last, page) {
            awaited.replace(Some(next));
            reveal.emit(next);
        } else if event.key() == "Escape" {
            match before.clone().filter(|(_, text)| *text != input.value()) {
                Some(((row, column), text)) => edit.emit(Edit::Cell { row, column, text }),
                None => _ = way_out.cast::<HtmlElement>().map(|exit| exit.focus()),
            }
        } else {
            return;
        }
        event.prevent_default();
    };
    let (set_entered, on_choose) = (entered.setter(), props.on_choose.clone());
    let onfocus = Callback::from(move |event: FocusEvent| {
        let focused = box_of(&event).filter(|_| event.type_() == "focusin");
        let focused = focused.and_then(|(input, cursor)| Some((cursor.cell()?, input.value())));
        if let Some(((row, column), _)) = focused {
            on_choose.emit(Some(Item::Cell(row, column)));
        }
        set_entered.set(focused);
    });
    let set_scrolled = scrolled.setter();
    let onscroll = move |event: Event| {
        let view: Element = event.target_unchecked_into();
        let cells = |px: i32| (px.max(0) as usize + SCROLL_STEP_PX / 2) / SCROLL_STEP_PX;
        if view.class_list().contains("matrix") {
            set_scrolled.set((cells(view.scroll_top()), cells(view.scroll_left())));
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
    let long_formula = entered
        .as_ref()
        .map(|&((row, column), _)| (row, column))
        .filter(|&(row, column)| {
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
                                for state in columns.clone() { <th key={state} scope="col">{ name_box(&lab, state) }</th> }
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
            <span ref={exit} tabindex="-1" />
            if let Some((row, column)) = long_formula {
                <p class="tip whole-formula" aria-hidden="true">{ sketch.formula_and_value(row, column) }</p>
            }
            { refusal }
        </div>
    }
}
