//! Parts that any view can use.

mod button;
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
mod stale;
mod tabs;
mod term;
mod undo;
mod words;

pub use button::{button, icon_button, primary_button, quiet_button};
pub use canvas::{Room, use_room};
pub use chart::{Chart, Lines, SharedFigure, tip};
pub use copy::CopyBox;
pub use field::Field;
pub use icon::Icon;
pub use menu::{Dialog, Menu};
pub use message::{alert, alert_with, notice, notice_with};
pub use panel::Panel;
pub use readout::{probability_text, readout, risk_readout, titled_readout};
pub use select::{Choice, Select, named_select};
pub use slider::Slider;
pub use stale::use_staleness;
pub use tabs::tabs;
pub use term::{RISK, Term, estimator_heading, term};
pub use undo::UndoButtons;
pub use words::{COMPUTING, FAULTY_LINK, aside, column_heading, fact, hint, placeholder};
