//! The name, the views, and the tools that every view has.

use yew::prelude::*;

use super::export::ExportMenu;
use super::share::ShareMenu;
use crate::scenario::Edit;
use crate::ui::context::Lab;
use crate::ui::open::OpenMenu;
use crate::ui::widgets::{Icon, UndoButtons, icon_button, tabs};

pub fn header(lab: &Lab, switch_theme: Callback<MouseEvent>) -> Html {
    html! {
        <header class="masthead">
            <h1>{ "Markov Risk Lab" }</h1>
            <nav aria-label="Views">{ tabs("Views", lab.scenario.view, lab.edit.reform(Edit::View)) }</nav>
            <div class="tools">
                <UndoButtons />
                <OpenMenu />
                <ShareMenu />
                <ExportMenu />
                { icon_button(Icon::Theme, "Switch between light and dark", Some(switch_theme)) }
            </div>
        </header>
    }
}
