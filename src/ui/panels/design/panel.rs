//! The editors as Explore shows them.

use markov_risk::chain::Table;
use web_sys::Element;
use yew::prelude::*;

use super::grid::Grid;
use super::toolbar::Toolbar;
use super::workspace::{PictureEditor, Workspace, use_choice};
use crate::scenario::Named;
use crate::ui::browser::document;
use crate::ui::context::use_lab;
use crate::ui::hooks::{sets, use_listener};
use crate::ui::panels::experiment::use_results;
use crate::ui::widgets::Panel;

/// The rows and columns that fit beside the charts. Long formulas get fewer and wider columns.
fn window_for(table: &Table) -> (usize, usize) {
    let first_rows = table.cells.iter().take(2).flatten();
    let columns = match first_rows.map(|cell| cell.chars().count()).max() {
        Some(17..) => 3,
        Some(11..) => 4,
        Some(..=5) if table.states() == 6 => 6,
        _ => 5,
    };
    (if table.cells.len() == 6 { 6 } else { 5 }, columns)
}

#[component]
pub fn MatrixEditor() -> Html {
    let scenario = use_lab().scenario;
    // The window holds still under the typing: it changes only with the shape or the gallery.
    let chosen_for = use_mut_ref(|| None);
    let shape = (scenario.table.cells.len(), scenario.table.states());
    let kept = chosen_for
        .take()
        .filter(|(old, _)| *old == shape && scenario.gallery_key.is_none());
    let window = kept.map_or_else(|| window_for(&scenario.table), |(_, window)| window);
    chosen_for.replace(Some((shape, window)));
    html! { <div class="matrix-editor"><Grid {window} /><Toolbar /></div> }
}

#[component]
pub fn DiagramPanel() -> Html {
    let (picture, results) = (use_lab().scenario.picture(), use_results());
    let (chosen, on_choose) = use_choice();
    let is_open = use_state_eq(|| false);

    // The bar covers other panels, so it goes when the user turns to them.
    let unchoose = on_choose.clone();
    let leave = Callback::from(move |event: Event| {
        let target = event.target_dyn_into::<Element>();
        if target.is_some_and(|target| {
            target.closest(".picture-editor") == Ok(None) && target.is_connected()
        }) {
            unchoose.emit(None);
        }
    });
    use_listener(&document(), &["pointerdown", "focusin"], leave);

    let tools = html! {
        <button class="quiet edit" title="Open the picture beside a large grid" onclick={sets(&is_open, true)}>{ "Edit" }</button>
    };
    html! {
        <>
            <Panel class="diagram" title={html! { picture.label() }} {tools} is_stale={results.exact.is_stale}>
                if !*is_open { <PictureEditor {chosen} {on_choose} is_large={false} /> }
            </Panel>
            if *is_open { <Workspace on_close={sets(&is_open, false)} /> }
        </>
    }
}
