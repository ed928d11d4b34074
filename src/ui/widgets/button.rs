//! The usual buttons.

use yew::prelude::*;

use super::Icon;

fn styled(class: &'static str, words: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button {class} {onclick}>{ words }</button> }
}

pub fn button(words: &str, onclick: Callback<MouseEvent>) -> Html {
    styled("", words, onclick)
}

pub fn quiet_button(words: &str, onclick: Callback<MouseEvent>) -> Html {
    styled("quiet", words, onclick)
}

pub fn primary_button(words: &str, onclick: Callback<MouseEvent>) -> Html {
    styled("primary", words, onclick)
}

/// Without a handler it is disabled.
pub fn icon_button(icon: Icon, label: &'static str, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! {
        <button class="quiet" aria-label={label} title={label} disabled={onclick.is_none()} {onclick}>{ icon.view() }</button>
    }
}
