//! Points and rectangles, in logical pixels from the top left.

pub type Xy = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new((left, top): Xy, width: f64, height: f64) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    /// From two opposite corners, in either order.
    pub fn between(from: Xy, to: Xy) -> Self {
        Self {
            left: from.0.min(to.0),
            top: from.1.min(to.1),
            right: from.0.max(to.0),
            bottom: from.1.max(to.1),
        }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Xy {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    /// Margins in the order of CSS. The result is never inside out.
    pub fn inset(self, top: f64, right: f64, bottom: f64, left: f64) -> Self {
        let width = (self.width() - left - right).max(1.0);
        let height = (self.height() - top - bottom).max(1.0);
        Self::new((self.left + left, self.top + top), width, height)
    }

    pub fn padded(self, across_px: f64, down_px: f64) -> Self {
        Self {
            left: self.left - across_px,
            top: self.top - down_px,
            right: self.right + across_px,
            bottom: self.bottom + down_px,
        }
    }

    pub fn holds(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}
