//! The editors as Explore shows them.

use web_sys::Element;
use yew::prelude::*;

use super::grid::Grid;
use super::toolbar::Toolbar;
use super::workspace::{PictureEditor, Workspace, use_choice};
use crate::scenario::Named;
use crate::ui::browser::{document, use_listener};
use crate::ui::explore::use_results;
use crate::ui::lab::use_lab;
use crate::ui::widgets::Panel;

/// The rows and columns that fit beside the charts.
const WINDOW: (usize, usize) = (5, 5);

#[component]
pub fn MatrixEditor() -> Html {
    html! { <div class="matrix-editor"><Grid window={WINDOW} /><Toolbar /></div> }
}

#[component]
pub fn DiagramPanel() -> Html {
    let (picture, results) = (use_lab().scenario.picture(), use_results());
    let (chosen, on_choose) = use_choice();
    let is_open = use_state_eq(|| false);
    let set_open = use_callback(is_open.setter(), |is_open, setter| setter.set(is_open));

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
    use_listener(document(), "pointerdown", leave.clone());
    use_listener(document(), "focusin", leave);

    let tools = html! {
        <button class="quiet edit" title="Open the picture beside a large grid" onclick={set_open.reform(|_| true)}>{ "Edit" }</button>
    };
    html! {
        <>
            <Panel class="diagram" title={html! { picture.label() }} {tools} is_stale={results.exact.is_stale}>
                if !*is_open { <PictureEditor {chosen} {on_choose} /> }
            </Panel>
            if *is_open { <Workspace on_close={set_open.reform(|()| false)} /> }
        </>
    }
}
