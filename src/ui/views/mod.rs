//! The views: each arranges panels to answer one question.

mod data;
mod embed;
mod explore;
mod lecture;
mod minimax;

pub use data::YourData;
pub use embed::Embed;
pub use explore::Explore;
pub use lecture::Lecture;
pub use minimax::Minimax;
