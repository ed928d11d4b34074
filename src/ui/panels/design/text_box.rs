//! A box whose every keystroke is an edit.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::ui::browser::value_of;

#[derive(PartialEq, Properties)]
pub struct TextBoxProps {
    pub label: AttrValue,
    pub text: AttrValue,
    pub on_type: Callback<String>,
    #[prop_or_default]
    pub is_wrong: bool,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    /// Its place in the grid.
    #[prop_or_default]
    pub tag: Option<AttrValue>,
}

#[component]
pub fn TextBox(props: &TextBoxProps) -> Html {
    let node = use_node_ref();
    // On a busy page a render can lag behind the typing, and must not write its older text back.
    let is_ahead = use_mut_ref(|| false);
    let typed = node.cast::<HtmlInputElement>().map(|input| input.value());
    let typed = typed.filter(|typed| *is_ahead.borrow() && props.text != *typed);
    is_ahead.replace(typed.is_some());
    let value = typed.map_or_else(|| props.text.clone(), AttrValue::from);
    let ahead = is_ahead.clone();
    let oninput = props.on_type.reform(move |event: InputEvent| {
        ahead.replace(true);
        value_of(&event)
    });
    // Undo, Escape and the other editors may all change the text before a render has caught up.
    let ahead = is_ahead.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.ctrl_key() || event.meta_key() || event.key() == "Escape" {
            ahead.replace(false);
        }
    };
    html! {
        <input type="text" data-live="" ref={node} {value} aria-label={&props.label} aria-invalid={props.is_wrong.to_string()}
            title={props.title.clone()} data-box={props.tag.clone()} spellcheck="false" autocomplete="off"
            autocapitalize="off" {oninput} {onkeydown} onblur={move |_| _ = is_ahead.replace(false)} />
    }
}
