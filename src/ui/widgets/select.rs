//! A drop-down list for a key of the link.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::scenario::Named;
use crate::ui::browser::value_of;
use crate::ui::hooks::use_after_render;
use crate::ui::lab::use_lab;
use crate::ui::mount::mount_with;

/// Each option is its value in the link, and its words.
pub fn select(
    link_key: &'static str,
    label: &'static str,
    options: Vec<(String, String)>,
    chosen: &str,
) -> Html {
    mount_with::<Select>(SelectProps {
        link_key,
        label,
        options,
        chosen: chosen.to_owned(),
    })
}

pub fn named_select<T: Named>(link_key: &'static str, label: &'static str, chosen: T) -> Html {
    let options = T::ALL
        .iter()
        .map(|&(_, key, words)| (key.into(), words.into()));
    select(link_key, label, options.collect(), chosen.key())
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    link_key: &'static str,
    label: &'static str,
    options: Vec<(String, String)>,
    chosen: String,
}

#[component]
fn Select(props: &SelectProps) -> Html {
    let list = use_node_ref();
    let (node, chosen) = (list.clone(), props.chosen.clone());
    // Once the user has chosen, a browser ignores the options' `selected` attribute.
    use_after_render(move || {
        node.cast::<HtmlSelectElement>()
            .inspect(|select| select.set_value(&chosen));
    });
    let onchange = use_lab()
        .setter(props.link_key)
        .reform(|event| value_of(&event));
    html! {
        <label class="select">
            <span>{ props.label }</span>
            <select name={props.link_key} ref={list} {onchange}>
                for (value, words) in &props.options { <option value={value.clone()}>{ words }</option> }
            </select>
        </label>
    }
}
