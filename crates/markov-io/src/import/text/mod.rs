//! From text to rows of fields, with no thought yet of what they mean.

mod dialect;
mod fields;
mod lines;
mod tally;

pub use dialect::Dialect;
pub use fields::{Cursor, Field, Record, Sample, Splitter};
pub use lines::{filled_lines, head, split_last_line, words};
pub use tally::{mostly, share, usual_size, variety};
