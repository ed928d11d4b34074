//! A row of buttons of which one is chosen.

use yew::prelude::*;

use crate::scenario::Named;

pub fn tabs<T: Named>(label: &'static str, chosen: T, on_choose: Callback<T>) -> Html {
    html! {
        <div class="tabs" role="group" aria-label={label}>
            for &(choice, _, words) in T::ALL {
                <button aria-pressed={(choice == chosen).to_string()} onclick={on_choose.reform(move |_| choice)}>{ words }</button>
            }
        </div>
    }
}
