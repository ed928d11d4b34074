//! What charts must know of the screen: its theme, and when to draw afresh.

use crate::plot::Theme;

#[derive(Clone, Copy, PartialEq)]
pub struct Display {
    pub theme: Theme,
    pub pixel_ratio: f64,
    pub has_fonts: bool,
}
