//! Keeps the browser's own garbage from piling up under a long drag.
//!
//! Each frame leaves layout and canvas objects behind. Chromium puts off collecting them for as
//! long as input keeps coming, and keeps the room that they took: some 80 MB. A page cannot ask
//! for a collection, but a large buffer causes one, and takes no memory while nothing writes to it.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

/// About a second of dragging.
const PAINTINGS_PER_COLLECTION: u32 = 300;
/// Twice what Chromium lets its heap overshoot by.
const BUFFER_BYTES: u32 = 64 << 20;

#[wasm_bindgen]
extern "C" {
    type ArrayBuffer;

    /// Unlike the one in js-sys, it survives a refusal.
    #[wasm_bindgen(constructor, catch)]
    fn new(bytes: u32) -> Result<ArrayBuffer, JsValue>;

    #[wasm_bindgen(method, catch, js_name = transfer)]
    fn cut_to(this: &ArrayBuffer, bytes: u32) -> Result<(), JsValue>;
}

pub fn count_painting() {
    thread_local! {
        static PAINTINGS: Cell<u32> = const { Cell::new(0) };
    }
    PAINTINGS.set((PAINTINGS.get() + 1) % PAINTINGS_PER_COLLECTION);
    if PAINTINGS.get() == 0 {
        // A buffer that outlived the collection would count as in use, and raise the next limit.
        _ = ArrayBuffer::new(BUFFER_BYTES).and_then(|buffer| buffer.cut_to(0));
    }
}
