//! What runs inside a worker.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::{decoded, encoded};
use crate::import::compose_accents_with;
use crate::job::{Reply, Runner};

pub fn start_worker() {
    compose_accents_with(|label| js_sys::JsString::from(label).normalize("NFC").into());
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    let mut runner = Runner::default();
    EventListener::new(&scope, "message", move |event| {
        let turn = decoded(&event.unchecked_ref::<MessageEvent>().data());
        page.post_message(&encoded(&runner.take_turn(turn)))
            .expect("bytes can be posted");
    })
    .forget();
    // Tells the page that the worker has started.
    scope
        .post_message(&encoded(&Reply::default()))
        .expect("bytes can be posted");
}
