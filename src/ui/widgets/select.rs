//! A drop-down list for a key of the link.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::ui::browser::value_of;
use crate::ui::lab::use_lab;

#[derive(Clone, PartialEq, Properties)]
pub struct SelectProps {
    pub link_key: AttrValue,
    /// The words before the list.
    pub label: AttrValue,
    /// Each option's value in the link, and its words.
    pub options: Vec<(String, String)>,
    pub chosen: AttrValue,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let select = use_node_ref();
    let node = select.clone();
    // Once the user has chosen, a browser ignores the options' `selected` attribute.
    use_effect_with(props.clone(), move |props| {
        node.cast::<HtmlSelectElement>()
            .inspect(|select| select.set_value(&props.chosen));
    });
    let onchange = use_lab()
        .setter(&props.link_key)
        .reform(|event| value_of(&event));
    html! {
        <label class="select">
            <span>{ &props.label }</span>
            <select name={&props.link_key} ref={select} {onchange}>
                for (value, words) in &props.options { <option value={value.clone()}>{ words }</option> }
            </select>
        </label>
    }
}
