//! All native tests, in one binary so that they link once and share their oracles.

mod chain;
mod exact;
mod import;
mod lecture;
mod page;
mod simulated;
mod support;
