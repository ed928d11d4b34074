//! The name, the views, and the tools that every view has.

use yew::prelude::*;

use super::undo::UndoButtons;
use super::use_display;
use crate::scenario::{View, key};
use crate::ui::export::ExportMenu;
use crate::ui::lab::use_lab;
use crate::ui::open::OpenMenu;
use crate::ui::share::ShareMenu;
use crate::ui::widgets::{Icon, IconButton, Tabs};

#[component]
pub fn Header() -> Html {
    let lab = use_lab();
    let display = use_display();
    html! {
        <header class="masthead">
            <h1>{ "Markov Risk Lab" }</h1>
            <nav aria-label="Views">
                <Tabs<View> label="Views" chosen={lab.scenario.view} on_choose={lab.setter(key::VIEW)} />
            </nav>
            <div class="tools">
                <UndoButtons />
                <OpenMenu />
                <ShareMenu />
                <ExportMenu />
                <IconButton icon={Icon::Theme} label="Switch between light and dark" onclick={display.switch_theme} />
            </div>
        </header>
    }
}
