//! A row of buttons of which one is chosen.

use yew::prelude::*;

use crate::scenario::Named;

#[derive(PartialEq, Properties)]
pub struct TabsProps<T: Named> {
    pub label: AttrValue,
    pub chosen: T,
    /// Hears the key of the choice.
    pub on_choose: Callback<String>,
}

#[component]
pub fn Tabs<T: Named>(props: &TabsProps<T>) -> Html {
    html! {
        <div class="tabs" role="group" aria-label={&props.label}>
            for &(choice, key, label) in T::ALL {
                <button aria-pressed={(choice == props.chosen).to_string()} onclick={props.on_choose.reform(move |_| key.to_owned())}>
                    { label }
                </button>
            }
        </div>
    }
}
