//! The library against independent methods, in one binary so that the tests link once.

mod chain;
mod exact;
mod fitting;
mod simulated;
