//! What all figures are made of.

mod axis;
mod band;
mod colour_key;
mod drawing;
mod figure;
mod key;
mod labels;
mod line_chart;
pub mod number;
mod paint;
mod palette;
mod rect;
mod series;
mod stroke;
mod text;

pub(super) use axis::extremes;
pub use axis::{Axis, Scale};
pub use band::Band;
pub use colour_key::ColourKey;
pub use drawing::{Drawing, Hotspot, Shape};
pub use figure::{Figure, captioned};
pub use key::KeyEntry;
pub(super) use key::draw_heading;
pub use line_chart::{LineChart, Marker, Note};
pub use markov_io::export::{DataTable, Datum};
pub use paint::{UNITS_PER_PX, paint, to_svg};
pub use palette::{Ink, Theme};
pub use rect::{Rect, Xy};
pub use series::{ERRORS_PER_BAR, Kind, Look, Point, Series};
pub use stroke::{Dash, Stroke};
pub use text::{Align, BASE_FONT_PX, Text};
