//! The parts that `show` names, as a whole page.

use yew::prelude::*;

use super::lecture::Lecture;
use crate::scenario::Edit;
use crate::ui::browser::window;
use crate::ui::context::{Lab, use_lab};
use crate::ui::panels::parts::Parts;

/// A link out of the parts opens in a new tab, since a frame has no way back.
#[component]
pub fn Embed() -> Html {
    let outer = use_lab();
    let edit = use_callback(outer.edit.clone(), |edit, outer| match edit {
        Edit::Load(scenario) | Edit::Visit(scenario) => {
            let link = scenario.showing(Vec::new()).to_link();
            window()
                .open_with_url_and_target(&format!("#{link}"), "_blank")
                .ok();
        }
        edit => outer.emit(edit),
    });
    html! {
        <ContextProvider<Lab> context={Lab { edit, ..outer }}>
            <div class="embed"><Parts slides={html! { <Lecture /> }} /></div>
        </ContextProvider<Lab>>
    }
}
