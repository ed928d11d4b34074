//! A row of buttons of which one is chosen.

use yew::prelude::*;

use crate::scenario::Named;

/// `on_choose` hears the key of the choice.
pub fn tabs<T: Named>(label: &'static str, chosen: T, on_choose: Callback<String>) -> Html {
    let buttons = T::ALL
        .iter()
        .map(|&(choice, key, words)| tab(key, words, choice == chosen, &on_choose));
    row(label, buttons.collect())
}

fn tab(key: &'static str, words: &str, is_chosen: bool, on_choose: &Callback<String>) -> Html {
    html! { <button aria-pressed={is_chosen.to_string()} onclick={on_choose.reform(move |_| key.to_owned())}>{ words }</button> }
}

fn row(label: &'static str, buttons: Html) -> Html {
    html! { <div class="tabs" role="group" aria-label={label}>{ buttons }</div> }
}
