//! Text to copy. It stays on show, since a browser may refuse the clipboard.

use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::primary_button;
use crate::ui::browser::window;

async fn is_copied(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    // A page served over plain HTTP has no clipboard at all.
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

#[derive(PartialEq, Properties)]
pub struct CopyBoxProps {
    pub label: AttrValue,
    pub text: AttrValue,
}

/// Copies its text when it appears, and again at a click.
#[component]
pub fn CopyBox(CopyBoxProps { label, text }: &CopyBoxProps) -> Html {
    let area = use_node_ref();
    let outcome = use_state_eq(|| None::<(AttrValue, bool)>);
    let (node, copied, set_outcome) = (area.clone(), text.clone(), outcome.setter());
    let copy = Callback::from(move |()| {
        let (set_outcome, node, text) = (set_outcome.clone(), node.clone(), copied.clone());
        spawn_local(async move {
            let is_copied = is_copied(&text).await;
            if let Some(area) = node.cast::<HtmlTextAreaElement>().filter(|_| !is_copied) {
                area.focus().ok();
                area.select();
            }
            set_outcome.set(Some((text, is_copied)));
        });
    });
    let at_once = copy.clone();
    use_effect_with((), move |()| at_once.emit(()));
    let report = match outcome.as_ref().filter(|(tried, _)| tried == text) {
        Some((_, true)) => "Copied.",
        Some((_, false)) => {
            "The browser refused the clipboard. The text is selected: copy it yourself."
        }
        None => "",
    };
    html! {
        <div class="copy-box">
            <textarea ref={area} readonly=true spellcheck="false" aria-label={label} value={text} />
            <div class="button-row">
                { primary_button("Copy", copy.reform(drop)) }
                <span role="status">{ report }</span>
            </div>
        </div>
    }
}
