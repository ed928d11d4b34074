//! A drop-down list.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::scenario::Named;

#[derive(Clone, PartialEq)]
pub struct Choice<T> {
    pub value: T,
    /// The value as a link writes it.
    pub key: String,
    pub words: String,
}

impl<T> Choice<T> {
    pub fn new(value: T, key: impl ToString, words: impl ToString) -> Self {
        Self {
            value,
            key: key.to_string(),
            words: words.to_string(),
        }
    }
}

pub fn named_select<T: Named>(
    name: &'static str,
    label: &'static str,
    chosen: T,
    on_choose: Callback<T>,
) -> Html {
    let choices = T::ALL
        .iter()
        .map(|&(value, key, words)| Choice::new(value, key, words));
    html! { <Select<T> {name} {label} choices={Vec::from_iter(choices)} {chosen} {on_choose} /> }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps<T: PartialEq> {
    /// The key of the link that it sets.
    pub name: &'static str,
    pub label: &'static str,
    pub choices: Vec<Choice<T>>,
    pub chosen: T,
    pub on_choose: Callback<T>,
}

#[component]
pub fn Select<T: Copy + PartialEq + 'static>(props: &SelectProps<T>) -> Html {
    let values = Vec::from_iter(props.choices.iter().map(|choice| choice.value));
    let chosen = values.iter().position(|value| *value == props.chosen);
    let list = use_node_ref();
    let node = list.clone();
    // Once the user has chosen, a browser ignores the options' `selected` attribute.
    use_effect(move || {
        if let Some(list) = node.cast::<HtmlSelectElement>() {
            list.set_selected_index(chosen.map_or(-1, |index| index as i32));
        }
    });
    let onchange = props.on_choose.reform(move |event: Event| {
        values[event
            .target_unchecked_into::<HtmlSelectElement>()
            .selected_index() as usize]
    });
    html! {
        <label class="select">
            <span>{ props.label }</span>
            <select name={props.name} ref={list} {onchange}>
                for choice in &props.choices { <option value={choice.key.clone()}>{ &choice.words }</option> }
            </select>
        </label>
    }
}
