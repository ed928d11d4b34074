//! Reads matrices and sequences as people write them, and writes them for other programs.
//!
//! [`import`] and [`export`] know nothing of each other. The other modules hold what they share.

pub mod export;
pub mod import;
mod label;
mod latex_symbols;
pub mod limits;
pub mod wording;
