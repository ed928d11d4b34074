//! One worker as the page sees it: starting it, posting to it, and noticing its death.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlAnchorElement, MessageEvent, Url, Worker};
use yew::Callback;

use super::{BUILD_ID, decoded, encoded};
use crate::job::{Reply, Turn};
use crate::ui::browser::{blob_url, element};

/// A turn takes milliseconds and a download seconds, so this much silence means death.
const SILENCE_MS: u32 = 30_000;

pub enum News {
    Replied(Reply),
    Failed(&'static str),
}

pub struct Thread {
    worker: Worker,
    loader_url: String,
    on_news: Callback<News>,
    /// Runs while the worker owes an answer.
    watchdog: Option<Timeout>,
    _listeners: [EventListener; 2],
}

/// The page names the worker's files, so that the single-file build can put them inline.
fn file_url(id: &str) -> Result<String, JsValue> {
    let url = element(id)
        .ok_or("the page names no worker")?
        .unchecked_into::<HtmlAnchorElement>()
        .href();
    // Trunk puts no hash in a worker's file name, so the build's name keeps caches honest.
    Ok(if url.starts_with("data:") {
        url
    } else {
        format!("{url}?build={BUILD_ID}")
    })
}

impl Thread {
    pub fn spawn(on_news: Callback<News>) -> Result<Self, JsValue> {
        let (script, wasm) = (file_url("#worker-script")?, file_url("#worker-wasm")?);
        let loader = format!(
            "importScripts({script:?}); wasm_bindgen({{ module_or_path: {wasm:?} }}).catch(reportError);"
        );
        let loader_url = blob_url(&loader, "text/javascript")?;
        let worker = Worker::new(&loader_url)?;
        let listen = |name, news: fn(&web_sys::Event) -> News| {
            let on_news = on_news.clone();
            EventListener::new(&worker, name, move |event| on_news.emit(news(event)))
        };
        let _listeners = [
            listen("message", |event| {
                read(&event.unchecked_ref::<MessageEvent>().data())
            }),
            listen("error", |_| {
                News::Failed("it could not be loaded, or it crashed")
            }),
        ];
        let mut thread = Self {
            worker,
            loader_url,
            on_news,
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

    pub fn post(&mut self, turn: &Turn) {
        let bytes = encoded(turn);
        let handed_over = js_sys::Array::of1(&bytes.buffer());
        self.worker
            .post_message_with_transfer(&bytes, &handed_over)
            .expect("bytes can be posted");
        self.await_answer();
    }

    fn await_answer(&mut self) {
        let on_news = self.on_news.clone();
        self.watchdog = Some(Timeout::new(SILENCE_MS, move || {
            on_news.emit(News::Failed("it stopped answering"))
        }));
    }
}

fn read(data: &JsValue) -> News {
    match data.as_string() {
        None => News::Replied(decoded(data)),
        Some(build) if build == BUILD_ID => News::Replied(Reply {
            reports: Vec::new(),
            has_work: false,
        }),
        Some(_) => News::Failed("it belongs to another version of this page"),
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
        Url::revoke_object_url(&self.loader_url).ok();
    }
}
