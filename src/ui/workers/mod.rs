//! Web Workers: the pool on the page, the loop in each worker, and the hook that joins a component
//! to a job.

mod hook;
mod pool;
mod serve;
mod thread;

pub use hook::{Answer, Latest, use_job, use_job_on};
pub use pool::{Attachment, report_failures_to};
pub use serve::start_worker;

fn encoded(message: &impl serde::Serialize) -> js_sys::Uint8Array {
    postcard::to_stdvec(message)
        .expect("a message is plain data")
        .as_slice()
        .into()
}

fn decoded<Message: serde::de::DeserializeOwned>(data: &wasm_bindgen::JsValue) -> Message {
    postcard::from_bytes(&js_sys::Uint8Array::new(data).to_vec())
        .expect("page and worker are one build")
}
