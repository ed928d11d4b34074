//! The ways in that need no button: the page's one file input, a drop anywhere, and a paste.

use js_sys::{Array, Function, JsString, Reflect};
use markov_risk::chain::{MAX_FORMULA_CHARS, Table};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, ClipboardEvent, DataTransfer, FileList, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::Action;
use crate::ui::browser::{TEXT_BOX, document, element, is_within};
use crate::ui::hooks::use_listener;

/// A text area would take seconds to lay out more.
const MOST_BOX_CHARS: u32 = 200_000;

pub fn choose_file() {
    element("input[type=file]").inspect(|input| input.unchecked_ref::<HtmlElement>().click());
}

pub fn opening_text(text: &JsValue) -> Option<Action> {
    Some(Action::Open {
        name: "pasted text".into(),
        blob: Blob::new_with_str_sequence(&Array::of1(text)).ok()?,
    })
}

fn opening_file(files: Option<FileList>) -> Option<Action> {
    let file = files?.get(0)?;
    Some(Action::Open {
        name: file.name(),
        blob: file.into(),
    })
}

/// `DataTransfer::get_data` would copy a long text into the page's memory, which never shrinks.
fn text_of(transfer: &DataTransfer) -> Option<JsString> {
    let get_data: Function = Reflect::get(transfer, &"getData".into()).ok()?.into();
    let text: JsString = get_data.call1(transfer, &"text/plain".into()).ok()?.into();
    (text.trim().length() > 0).then_some(text)
}

fn pasted(event: &Event) -> Option<Action> {
    let transfer = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
    // A spreadsheet puts a picture of its cells on the clipboard too, so text comes first.
    let Some(text) = text_of(&transfer) else {
        return opening_file(transfer.files());
    };
    let is_more_than_a_cell = || {
        let text = text.trim();
        let is_formula =
            || text.length() as usize <= MAX_FORMULA_CHARS && Table::is_cell(&String::from(&text));
        text.includes(
            "
", 0,
        ) || text.includes(
            "
", 0,
        ) || (text.includes("[", 0) && !is_formula())
    };
    let is_for_the_reader = !is_within(event, TEXT_BOX)
        || (is_within(event, ".matrix input") && is_more_than_a_cell())
        || (is_within(event, ".paste-box textarea") && text.length() > MOST_BOX_CHARS);
    opening_text(&text).filter(|_| is_for_the_reader)
}

fn dropped(event: &Event) -> Option<Action> {
    let transfer = event.unchecked_ref::<DragEvent>().data_transfer()?;
    let as_text = || {
        opening_text(
            text_of(&transfer)
                .filter(|_| !is_within(event, TEXT_BOX))?
                .as_ref(),
        )
    };
    opening_file(transfer.files()).or_else(as_text)
}

#[derive(PartialEq, Properties)]
pub struct DropTargetProps {
    pub act: Callback<Action>,
}

#[component]
pub fn DropTarget(DropTargetProps { act }: &DropTargetProps) -> Html {
    let is_hovering = use_state_eq(|| false);
    // Words that are dragged within the page are no data.
    let is_own_drag = use_mut_ref(|| false);
    let (act, hovering) = (act.clone(), is_hovering.setter());
    let on_event = Callback::from(move |event: Event| {
        let name = event.type_();
        let is_foreign = !*is_own_drag.borrow();
        hovering.set(name == "dragover" && is_foreign);
        let action = match name.as_str() {
            "dragstart" | "dragend" => {
                is_own_drag.replace(name == "dragstart");
                None
            }
            "dragover" if is_foreign => return event.prevent_default(),
            "drop" if is_foreign => dropped(&event),
            "paste" if !event.default_prevented() => pasted(&event),
            "change" => {
                let input: HtmlInputElement = event.target_unchecked_into();
                let action = opening_file(input.files());
                // Or choosing the same file again would be no change.
                input.set_value("");
                action
            }
            _ => None,
        };
        if let Some(action) = action {
            event.prevent_default();
            act.emit(action);
        }
    });
    let events = &[
        "dragstart",
        "dragend",
        "dragover",
        "dragleave",
        "drop",
        "paste",
    ];
    use_listener(&document(), events, on_event.clone());
    html! {
        <>
            <input type="file" hidden=true aria-label="File to open" onchange={on_event} />
            if *is_hovering {
                <p class="drop-sign" aria-hidden="true">{ "Drop a matrix, data, a saved chain or a deck" }</p>
            }
        </>
    }
}
