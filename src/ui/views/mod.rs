//! The views: each arranges panels to answer one question.

mod data;
mod embed;
mod explore;
mod gap;
mod lecture;

pub use data::YourData;
pub use embed::Embed;
pub use explore::Explore;
pub use gap::Gap;
pub use lecture::Lecture;
