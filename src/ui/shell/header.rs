//! The name, the views, and the tools that every view has.

use yew::prelude::*;

use super::session::Action;
use super::use_display;
use crate::scenario::{View, key};
use crate::ui::lab::use_lab;
use crate::ui::widgets::{Icon, IconButton, Tabs};

#[derive(PartialEq, Properties)]
pub struct HeaderProps {
    pub can_undo: bool,
    pub can_redo: bool,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Header(props: &HeaderProps) -> Html {
    let lab = use_lab();
    let display = use_display();
    html! {
        <header class="masthead">
            <h1>{ "Markov Risk Lab" }</h1>
            <nav aria-label="Views">
                <Tabs<View> label="Views" chosen={lab.scenario.view} on_choose={lab.setter(key::VIEW)} />
            </nav>
            <div class="tools">
                <IconButton icon={Icon::Undo} label="Undo" disabled={!props.can_undo} onclick={props.dispatch.reform(|_| Action::Undo)} />
                <IconButton icon={Icon::Redo} label="Redo" disabled={!props.can_redo} onclick={props.dispatch.reform(|_| Action::Redo)} />
                <IconButton icon={Icon::Theme} label="Switch between light and dark" onclick={display.switch_theme} />
            </div>
        </header>
    }
}
