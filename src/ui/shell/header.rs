//! The name, the views, and the tools that every view has.

use yew::prelude::*;

use super::undo::UndoButtons;
use super::use_display;
use crate::scenario::key;
use crate::ui::export::ExportMenu;
use crate::ui::lab::use_lab;
use crate::ui::open::OpenMenu;
use crate::ui::share::ShareMenu;
use crate::ui::widgets::{Icon, icon_button, tabs};

#[component]
pub fn Header() -> Html {
    let lab = use_lab();
    let display = use_display();
    html! {
        <header class="masthead">
            <h1>{ "Markov Risk Lab" }</h1>
            <nav aria-label="Views">
                { tabs("Views", lab.scenario.view, lab.setter(key::VIEW)) }
            </nav>
            <div class="tools">
                <UndoButtons />
                <OpenMenu />
                <ShareMenu />
                <ExportMenu />
                { icon_button(Icon::Theme, "Switch between light and dark", Some(display.switch_theme)) }
            </div>
        </header>
    }
}
