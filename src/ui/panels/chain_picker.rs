//! The gallery's menu, and the chosen chain's sentence on what to try.

use itertools::Itertools;
use markov_risk::chain::gallery::{GALLERY, find};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::scenario::Edit;
use crate::ui::browser::value_of;
use crate::ui::context::{use_held, use_lab};
use crate::ui::widgets::hint;

const OWN_CHAIN_HINT: &str = "A cell is a number or a formula, such as 1/n or p/2. A * takes the rest of its row, and each new letter becomes a slider.";

#[component]
pub fn ChainPicker() -> Html {
    let lab = use_lab();
    let select = use_node_ref();
    let node = select.clone();
    use_effect_with(lab.scenario.gallery_key, move |key| {
        node.cast::<HtmlSelectElement>()
            .inspect(|select| select.set_value(key.unwrap_or_default()));
    });
    let groups = use_memo((), |()| {
        let groups = GALLERY.chunk_by(|a, b| a.group == b.group).map(|entries| {
            html! {
                <optgroup label={entries[0].group}>
                    for entry in entries { <option value={entry.key}>{ entry.title }</option> }
                </optgroup>
            }
        });
        html! { <><option value="" hidden=true>{ "Your own chain" }</option>{ groups.collect_vec() }</> }
    });
    let edit = lab.edit.clone();
    let onchange = move |event| {
        if let Some(entry) = find(&value_of(&event)) {
            edit.emit(Edit::Gallery(entry.key));
        }
    };
    // Dragging a number makes the chain the user's own, and a longer sentence would move the grid.
    let entry = use_held(Some(lab.scenario.gallery_entry())).flatten();
    html! {
        <div class="chain-picker">
            <label>
                <span class="heading">{ "Chain" }</span>
                <select ref={select} {onchange}>{ (*groups).clone() }</select>
            </label>
            { hint(entry.map_or(OWN_CHAIN_HINT, |entry| entry.hint)) }
        </div>
    }
}
