//! Moving through a deck, by button, key or clicker, and full screen.

use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::scenario::Edit;
use crate::ui::browser::{document, element, is_within};
use crate::ui::context::use_lab;
use crate::ui::hooks::{always, use_listener};
use crate::ui::widgets::{Icon, Menu, icon_button, quiet_button};

/// The slide that a key asks for, which may lie past the end.
fn asked_for(event: &KeyboardEvent, current: usize, count: usize) -> Option<usize> {
    let is_modified = event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key();
    match event.key().as_str() {
        _ if is_modified || event.default_prevented() || is_within(event, "dialog, .menu") => None,
        // A clicker must turn the page even when a slider has the focus.
        "PageDown" => Some(current + 1),
        "PageUp" => Some(current.saturating_sub(1)),
        _ if is_within(event, "input, select, textarea") => None,
        "ArrowRight" => Some(current + 1),
        "ArrowLeft" => Some(current.saturating_sub(1)),
        "Home" => Some(0),
        "End" => Some(count - 1),
        _ => None,
    }
}

fn toggle_full_screen(_: MouseEvent) {
    match document().fullscreen_element() {
        Some(_) => document().exit_fullscreen(),
        None => _ = element("html").map(|page| page.request_fullscreen()),
    }
}

#[derive(PartialEq, Properties)]
pub struct NavigationProps {
    pub titles: Vec<Html>,
    pub current: usize,
}

#[component]
pub fn Navigation(
    &NavigationProps {
        ref titles,
        current,
    }: &NavigationProps,
) -> Html {
    let lab = use_lab();
    let count = titles.len();
    let go_to = lab
        .edit
        .reform(move |index: usize| Edit::Slide(index.min(count - 1)));
    let click = |index: usize| always(&go_to, index);
    let turn = go_to.clone();
    let on_key = move |event: Event| {
        if let Some(index) = event
            .dyn_ref()
            .and_then(|event| asked_for(event, current, count))
        {
            event.prevent_default();
            turn.emit(index);
        }
    };
    use_listener(&document(), &["keydown"], on_key.into());
    html! {
        <>
            <nav aria-label="Slides">
                { icon_button(Icon::Previous, "Previous slide", (current != 0).then(|| click(current.saturating_sub(1)))) }
                <Menu label={format!("{} of {count}", current + 1)}>
                    for (index, title) in titles.iter().enumerate() {
                        <button aria-current={(index == current).to_string()} onclick={click(index)}>
                            <span>{ format!("{}. ", index + 1) }{ title.clone() }</span>
                        </button>
                    }
                </Menu>
                { icon_button(Icon::Next, "Next slide", (current + 1 != count).then(|| click(current + 1))) }
                <span class="unseen" aria-live="polite">{ titles[current].clone() }</span>
            </nav>
            if lab.scenario.presentation.deck.is_some() {
                { quiet_button("Close this deck", lab.on(Edit::CloseDeck)) }
            }
            if document().fullscreen_enabled() {
                { quiet_button("Full screen", toggle_full_screen.into()) }
            }
        </>
    }
}
