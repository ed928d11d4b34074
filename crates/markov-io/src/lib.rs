//! Reads matrices and sequences as people write them, and writes them for other programs.

pub mod export;
pub mod fit;
pub mod import;
