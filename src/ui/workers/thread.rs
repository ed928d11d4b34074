//! One worker as the page sees it: starting it, posting to it, and noticing its death.

use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Map};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Url, Worker};
use yew::Callback;

use super::{decoded, encoded};
use crate::job::{Order, Reply, Slot};
use crate::ui::browser::blob_url;

/// A turn takes milliseconds and a download seconds, so this much silence means death.
const SILENCE_MS: u32 = 30_000;

pub enum WorkerEvent {
    Replied(Reply),
    Failed(&'static str),
}

pub struct Thread {
    worker: Worker,
    loader_url: String,
    on_event: Callback<WorkerEvent>,
    /// Runs while the worker owes an answer.
    watchdog: Option<Timeout>,
    _listeners: [EventListener; 2],
}

#[wasm_bindgen]
extern "C" {
    /// The address of the script that binds this module to the browser. Its name holds its hash.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static BINDINGS_URL: String;
}

impl Thread {
    /// The worker is handed the page's own compiled module, so it cannot be of another build.
    pub fn spawn(on_event: Callback<WorkerEvent>) -> Result<Self, JsValue> {
        let bindings = BINDINGS_URL.with(String::clone);
        let loader = format!(
            "addEventListener('message', ({{ data }}) => import({bindings:?})
                .then((bindings) => (self.wasmBindings = bindings).default({{ module_or_path: data }}))
                .catch(reportError), {{ once: true }});"
        );
        let loader_url = blob_url(&loader, "text/javascript")?;
        let worker = Worker::new(&loader_url)?;
        worker.post_message(&wasm_bindgen::module())?;
        let listen = |name, worker_event: fn(&web_sys::Event) -> WorkerEvent| {
            let on_event = on_event.clone();
            EventListener::new(&worker, name, move |event| {
                on_event.emit(worker_event(event))
            })
        };
        let _listeners = [
            listen("message", |event| {
                WorkerEvent::Replied(decoded(&event.unchecked_ref::<MessageEvent>().data()))
            }),
            listen("error", |_| {
                WorkerEvent::Failed("it could not be loaded, or it crashed")
            }),
        ];
        let mut thread = Self {
            worker,
            loader_url,
            on_event,
            watchdog: None,
            _listeners,
        };
        thread.await_answer();
        Ok(thread)
    }

    pub fn is_free(&self) -> bool {
        self.watchdog.is_none()
    }

    pub fn mark_free(&mut self) {
        self.watchdog = None;
    }

    /// `files` holds blobs by slot. Posting one shares it, and copies none of its bytes.
    pub fn post(&mut self, turn: &[(Slot, Rc<Order>)], files: &Map) {
        let bytes = encoded(&turn);
        let handed_over = Array::of1(&bytes.buffer());
        self.worker
            .post_message_with_transfer(&Array::of2(&bytes, files), &handed_over)
            .expect("bytes can be posted");
        self.await_answer();
    }

    fn await_answer(&mut self) {
        let on_event = self.on_event.clone();
        self.watchdog = Some(Timeout::new(SILENCE_MS, move || {
            on_event.emit(WorkerEvent::Failed("it stopped answering"))
        }));
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
        Url::revoke_object_url(&self.loader_url).ok();
    }
}
