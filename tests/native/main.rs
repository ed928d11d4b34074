//! The page without a browser, in one binary so that the tests link once.
#![cfg(not(target_arch = "wasm32"))]

mod lecture;
mod page;
mod session;
