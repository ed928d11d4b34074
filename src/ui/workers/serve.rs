//! What runs inside a worker.

use gloo_events::EventListener;
use js_sys::{Array, Map};
use wasm_bindgen::JsCast;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::{decoded, encoded};
use crate::job::{Reply, Runner, Slot};

/// A byte-order mark overrules the encoding. Were none named, Firefox would obey a charset in the
/// file's type, and Chromium would not.
fn text_of(file: &Blob) -> Option<String> {
    let reader = FileReaderSync::new().ok()?;
    reader.read_as_text_with_encoding(file, "utf-8").ok()
}

pub fn start_worker() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    let mut runner = Runner::default();
    EventListener::new(&scope, "message", move |event| {
        let message: Array = event
            .unchecked_ref::<MessageEvent>()
            .data()
            .unchecked_into();
        let (turn, files): (_, Map) = (decoded(&message.get(0)), message.get(1).unchecked_into());
        let read_file = |slot: Slot| text_of(files.get(&slot.into()).unchecked_ref());
        page.post_message(&encoded(&runner.take_turn(turn, &read_file)))
            .expect("bytes can be posted");
    })
    .forget();
    // Tells the page that the worker has started.
    scope
        .post_message(&encoded(&Reply::default()))
        .expect("bytes can be posted");
}
