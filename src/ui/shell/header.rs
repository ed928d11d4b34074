//! The name, the views, and the tools that every view has.

use yew::prelude::*;

use crate::scenario::key;
use crate::ui::export::ExportMenu;
use crate::ui::lab::Lab;
use crate::ui::mount::mount;
use crate::ui::open::OpenMenu;
use crate::ui::share::ShareMenu;
use crate::ui::widgets::{Icon, icon_button, tabs};

pub fn header(lab: &Lab) -> Html {
    html! {
        <header class="masthead">
            <h1>{ "Markov Risk Lab" }</h1>
            <nav aria-label="Views">
                { tabs("Views", lab.scenario.view, lab.setter(key::VIEW)) }
            </nav>
            <div class="tools">
                { lab.undoing.buttons() }
                { mount::<OpenMenu>() }
                { mount::<ShareMenu>() }
                { mount::<ExportMenu>() }
                { icon_button(Icon::Theme, "Switch between light and dark", Some(lab.display.switch_theme.clone())) }
            </div>
        </header>
    }
}
