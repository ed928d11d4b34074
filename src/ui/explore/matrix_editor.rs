//! The table of formulas, shaded by value. A large one scrolls under a window of cells.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::experiment::use_results;
use crate::chain::{Place, ShapeError, Table};
use crate::plot::Ink;
use crate::plot::number::rounded;
use crate::scenario::Edit;
use crate::ui::browser::value_of;
use crate::ui::lab::{Lab, use_lab};
use crate::ui::widgets::{Alert, Icon, Menu};

const WINDOW_ROWS: usize = 5;
const WINDOW_COLUMNS: usize = 5;
/// Scrolling this far moves the window by one cell.
const SCROLL_STEP_PX: usize = 32;

type Reshape = Box<dyn Fn(&mut Table) -> Result<(), ShapeError>>;

/// From 0 to 1. A tiny chance stays visibly more than none.
fn shade(chance: f64) -> f64 {
    if chance > 0.0 {
        0.12 + 0.88 * chance.powf(0.7)
    } else {
        0.0
    }
}

#[component]
pub fn MatrixEditor() -> Html {
    let (lab, results) = (use_lab(), use_results());
    let scrolled = use_state_eq(|| (0, 0));
    let table = &lab.scenario.table;
    let window = |first: usize, size: usize, total: usize| {
        let first = first.min(total.saturating_sub(size));
        first..total.min(first + size)
    };
    let rows = window(scrolled.0, WINDOW_ROWS, table.cells.len());
    let columns = window(scrolled.1, WINDOW_COLUMNS, table.states());
    let chain = results.analysis().map(|(_, analysis)| &analysis.chain);
    let chain = chain
        .filter(|chain| (chain.contexts(), chain.states()) == (table.cells.len(), table.states()));
    let is_wrong = |place| {
        results
            .problems()
            .iter()
            .any(|problem| problem.place == place)
    };

    let cell = |row: usize, column: usize| {
        let chance = chain.map(|chain| chain.row(row)[column]);
        let oninput = lab.edit.reform(move |event: InputEvent| Edit::Cell {
            row,
            column,
            text: value_of(&event),
        });
        html! {
            <td key={column} style={format!("--shade: {:.3}", chance.map_or(0.0, shade))}>
                <input type="text" value={table.cells[row].get(column).cloned().unwrap_or_default()} {oninput}
                    aria-label={format!("Row {}, column {}", row + 1, column + 1)}
                    aria-invalid={(is_wrong(Place::Cell(row, column)) || is_wrong(Place::Row(row))).to_string()}
                    title={chance.map(|chance| rounded(chance, 6))} spellcheck="false" autocomplete="off" autocapitalize="off" />
            </td>
        }
    };
    let set_scrolled = scrolled.setter();
    let onscroll = move |event: Event| {
        let view: Element = event.target_unchecked_into();
        if view.class_list().contains("matrix") {
            set_scrolled.set((
                view.scroll_top() as usize / SCROLL_STEP_PX,
                view.scroll_left() as usize / SCROLL_STEP_PX,
            ));
        }
    };
    let hidden_px = |total: usize, shown: usize| (total - shown) * SCROLL_STEP_PX;
    let style = format!(
        "--rows: {}; --below: {}px; --beside: {}px",
        rows.len(),
        hidden_px(table.cells.len(), rows.len()),
        hidden_px(table.states(), columns.len())
    );
    html! {
        <div class="matrix-editor">
            <div class="matrix" {style} {onscroll}>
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
                                    <th scope="row"><span>{ table.context_name(row) }</span></th>
                                    { for columns.clone().map(|column| cell(row, column)) }
                                </tr>
                            }
                        </tbody>
                    </table>
                </div>
            </div>
            <StateButtons />
        </div>
    }
}

fn name_box(lab: &Lab, state: usize) -> Html {
    let oninput = lab.edit.reform(move |event: InputEvent| Edit::Rename {
        state,
        name: value_of(&event),
    });
    html! {
        <input type="text" value={lab.scenario.table.names[state].clone()} {oninput} spellcheck="false" autocomplete="off"
            aria-label={format!("Name of state {}", state + 1)} title="Type to rename this state"
            style={format!("--ink: {}", Ink::State(state).css())} />
    }
}

#[component]
fn StateButtons() -> Html {
    let lab = use_lab();
    let table = lab.scenario.table.clone();
    // A refusal is about one table, and goes when that does.
    let refusal = use_state_eq(|| None::<(Rc<Table>, ShapeError)>);
    let reshape = |change: Reshape| {
        let (edit, table, set_refusal) = (lab.edit.clone(), table.clone(), refusal.setter());
        move |_| {
            let mut changed = Table::clone(&table);
            match change(&mut changed) {
                Ok(()) => edit.emit(Edit::Table(Rc::new(changed))),
                Err(cause) => set_refusal.set(Some((table.clone(), cause))),
            }
        }
    };
    html! {
        <>
            <div class="button-row">
                <button class="quiet" onclick={reshape(Box::new(Table::add_state))}>{ Icon::Plus.view() }{ "Add a state" }</button>
                <Menu label="Remove…">
                    for (state, name) in table.names.iter().enumerate() {
                        <button onclick={reshape(Box::new(move |table| table.remove_state(state)))}>{ format!("Remove state {name}") }</button>
                    }
                </Menu>
            </div>
            if let Some((_, cause)) = refusal.as_ref().filter(|(refused, _)| Rc::ptr_eq(refused, &table)) {
                <Alert message={cause.to_string()} />
            }
        </>
    }
}
