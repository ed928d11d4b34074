//! Menus and dialogs. Their content exists only while they are open, so it computes only then.

use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement, ToggleEvent};
use yew::prelude::*;

use super::{Icon, icon_button};
use crate::ui::hooks::use_id;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: AttrValue,
    /// Shown in place of the label.
    #[prop_or_default]
    pub icon: Option<Icon>,
    /// A click on a button that is a direct child closes the menu.
    pub children: Html,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let id = use_id();
    let is_open = use_state_eq(|| false);
    let popover = use_node_ref();
    let (menu, setter) = (popover.clone(), is_open.setter());
    let ontoggle = move |event: Event| {
        // The tips inside the menu toggle too.
        if event.target() == menu.get().map(Into::into) {
            setter.set(event.unchecked_ref::<ToggleEvent>().new_state() == "open");
        }
    };
    let menu = popover.clone();
    let onclick = move |event: MouseEvent| {
        let target: HtmlElement = event.target_unchecked_into();
        if target.matches(".menu > :is(button, a)") == Ok(true) {
            menu.cast::<HtmlElement>().map(|menu| menu.hide_popover());
        }
    };
    let name = props.icon.map(|_| props.label.clone());
    html! {
        <>
            <button class="quiet" popovertarget={&id} aria-label={name.clone()} title={name}>
                { props.icon.map_or_else(|| html! { { &props.label } }, Icon::view) }
            </button>
            <div class="menu" popover="auto" {id} ref={popover} {ontoggle} {onclick}>
                if *is_open { { props.children.clone() } }
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    pub on_close: Callback<()>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// Open for as long as it is rendered.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        node.cast::<HtmlDialogElement>()
            .map(|dialog| dialog.show_modal());
    });
    // Closing it the browser's way hands the focus back to where it came from.
    let dialog = node.clone();
    let close = Callback::from(move |_| _ = dialog.cast().inspect(HtmlDialogElement::close));
    html! {
        <dialog ref={node} class={props.class.clone()} aria-label={&props.title} onclose={props.on_close.reform(drop)}>
            <div class="panel-head">
                <h2>{ &props.title }</h2>
                { icon_button(Icon::Close, "Close", Some(close)) }
            </div>
            { props.children.clone() }
        </dialog>
    }
}
