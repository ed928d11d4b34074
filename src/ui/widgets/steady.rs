//! Messages that come and go without moving a control under the hand.

use yew::prelude::*;

use crate::ui::context::use_held;

/// In a drag, the messages from before it keep their room, and newer ones float over the page.
#[component]
pub fn Steady(html::ChildrenProps { children }: &html::ChildrenProps) -> Html {
    let held = use_held(Some(children.clone())).unwrap_or_default();
    html! {
        if held == *children {
            { held }
        } else {
            <div class="kept-room">{ held }</div>
            <div class="floating">{ children.clone() }</div>
        }
    }
}
