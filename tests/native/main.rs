//! All native tests, in one binary so that they link once and share their oracles.
#![cfg(not(target_arch = "wasm32"))]

mod chain;
mod exact;
mod import;
mod lecture;
mod page;
mod simulated;
mod sort;
mod support;
