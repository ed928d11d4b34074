//! Menus and dialogs. Their content exists only while they are open, so it computes only then.

use std::cell::Cell;

use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::{Icon, IconButton};

/// An id that no other element of the page has.
#[hook]
pub fn use_id() -> AttrValue {
    thread_local! {
        static ISSUED: Cell<u32> = const { Cell::new(0) };
    }
    let id = use_memo((), |()| {
        AttrValue::from(format!("id-{}", ISSUED.replace(ISSUED.get() + 1)))
    });
    (*id).clone()
}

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
    let ontoggle = use_callback(
        (is_open.setter(), popover.clone()),
        |_, (set_open, popover)| {
            set_open.set(
                popover
                    .cast::<HtmlElement>()
                    .is_some_and(|menu| menu.matches(":popover-open") == Ok(true)),
            );
        },
    );
    let onclick = use_callback(popover.clone(), |event: MouseEvent, popover| {
        if event
            .target_unchecked_into::<HtmlElement>()
            .matches(".menu > :is(button, a)")
            == Ok(true)
        {
            popover
                .cast::<HtmlElement>()
                .map(|menu| menu.hide_popover());
        }
    });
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
    let close = use_callback(node.clone(), |_, node| {
        node.cast::<HtmlDialogElement>()
            .iter()
            .for_each(HtmlDialogElement::close)
    });
    html! {
        <dialog ref={node} class={props.class.clone()} aria-label={&props.title} onclose={props.on_close.reform(drop)}>
            <div class="panel-head">
                <h2>{ &props.title }</h2>
                <IconButton icon={Icon::Close} label="Close" onclick={close} />
            </div>
            { props.children.clone() }
        </dialog>
    }
}
