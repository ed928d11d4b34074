//! What the shell gives every component.

mod busy;
mod display;
mod lab;
mod session;

pub use busy::{use_busy, use_settings};
pub use display::Display;
pub use lab::{Lab, use_dial, use_held, use_lab};
pub use session::{SessionHandle, use_session};
