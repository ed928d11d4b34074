//! What all figures are made of.

mod axis;
mod band;
mod drawing;
mod figure;
mod labels;
mod line_chart;
pub mod number;
mod paint;
mod palette;
mod series;
mod stroke;

pub use axis::{Axis, Scale};
pub use band::Band;
pub use drawing::{Align, BASE_FONT_PX, Drawing, Hotspot, Rect, Shape, Text, Xy};
pub use figure::{Figure, captioned};

pub use crate::export::{DataTable, Datum};
pub use line_chart::{LineChart, Marker, Note};
pub use paint::{UNITS_PER_PX, paint, to_svg};
pub use palette::{Ink, Theme};
pub use series::{ERRORS_PER_BAR, Kind, Look, Point, Series};
pub use stroke::{Dash, Stroke};
