//! Short names for the browser's own services.

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Blob, BlobPropertyBag, Document, Element, Event, HtmlAnchorElement, HtmlInputElement, Url,
    Window,
};
use yew::TargetCast;

pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

pub fn element(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok().flatten()
}

pub const TEXT_BOX: &str = "textarea, input[type=text]";

/// Whether an event comes from an element that matches the selector, or from inside one.
pub fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target_dyn_into::<Element>();
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

pub fn media_matches(query: &str) -> bool {
    window()
        .match_media(query)
        .ok()
        .flatten()
        .is_some_and(|list| list.matches())
}

pub fn entropy() -> u32 {
    getrandom::u32().expect("every browser has a source of randomness")
}

/// The value of the input, select or text area that an event came from.
pub fn value_of(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub fn blob_url(text: &str, media_type: &str) -> Result<String, JsValue> {
    parts_url(&Array::of1(&text.into()), media_type)
}

fn parts_url(parts: &Array, media_type: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Url::create_object_url_with_blob(&Blob::new_with_str_sequence_and_options(parts, &options)?)
}

pub fn download(file_name: &str, url: &str) -> Result<(), JsValue> {
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(url);
    anchor.set_download(file_name);
    anchor.click();
    Ok(())
}

pub fn download_text(file_name: &str, media_type: &str, text: &str) -> Result<(), JsValue> {
    download_parts(file_name, media_type, &Array::of1(&text.into()))
}

/// `parts` holds the file's text, piece by piece.
pub fn download_parts(file_name: &str, media_type: &str, parts: &Array) -> Result<(), JsValue> {
    let url = parts_url(parts, media_type)?;
    download(file_name, &url)?;
    Url::revoke_object_url(&url)
}
