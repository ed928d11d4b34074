//! Components that any view can use.

mod canvas;
mod chart;
mod chart_menu;
mod copy;
mod field;
mod icon;
mod menu;
mod message;
mod panel;
mod readout;
mod select;
mod slider;
mod tabs;
mod term;

pub use canvas::{Room, use_room};
pub use chart::{Chart, Lines, SharedFigure, tip};
pub use copy::CopyBox;
pub use field::Field;
pub use icon::{Icon, IconButton};
pub use menu::{Dialog, Menu};
pub use message::{Alert, Notice};
pub use panel::{Panel, Placeholder};
pub use readout::{Readout, RiskReadout};
pub use select::Select;
pub use slider::Slider;
pub use tabs::Tabs;
pub use term::Term;
