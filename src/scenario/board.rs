//! How the chain is pictured: as a diagram or a heat map, and where the diagram's nodes stand.

use itertools::Itertools;

use super::{Named, Scenario};

/// With more nodes than this, a diagram is a tangle.
const MOST_NODES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    /// `None` leaves the choice to the table's size.
    pub picture: Option<Picture>,
    /// One for each row of the table, or none, which stands the nodes in a ring.
    pub positions: Vec<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    Diagram,
    HeatMap,
}

impl Named for Picture {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Diagram, "diagram", "State diagram"),
        (Self::HeatMap, "heat-map", "Heat map"),
    ];
}

/// Thousandths of the diagram's width and height, from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position(pub u16, pub u16);

impl Position {
    pub const FULL: u16 = 1000;

    /// The nearest position to shares of the width and the height.
    pub fn of_shares((x, y): (f64, f64)) -> Self {
        let steps = |share: f64| (share.clamp(0.0, 1.0) * f64::from(Self::FULL)).round() as u16;
        Self(steps(x), steps(y))
    }

    pub fn shares(self) -> (f64, f64) {
        let share = |steps| f64::from(steps) / f64::from(Self::FULL);
        (share(self.0), share(self.1))
    }

    /// The point of a lattice that is farthest from all those taken.
    pub(super) fn clear_of(taken: &[Self]) -> Self {
        const SPACING: u16 = 50;
        const SIDE: u16 = Position::FULL / SPACING + 1;
        let clearance = |spot: &Self| {
            let squared = |a: u16, b| u32::from(a.abs_diff(b)).pow(2);
            let distance = |other: &Self| squared(spot.0, other.0) + squared(spot.1, other.1);
            taken.iter().map(distance).min()
        };
        let spot = |at: u16| Self(at / SIDE * SPACING, at % SIDE * SPACING);
        let clearest = (0..SIDE * SIDE).map(spot).max_by_key(clearance);
        clearest.expect("the lattice has points")
    }

    /// As the value of [`key::POSITIONS`](super::key::POSITIONS).
    pub(super) fn written(positions: &[Self]) -> String {
        let pair = |Self(x, y): &Self| format!("{x},{y}");
        positions.iter().map(pair).join(";")
    }
}

impl Scenario {
    pub fn picture(&self) -> Picture {
        let by_size = match self.table.cells.len() {
            ..=MOST_NODES => Picture::Diagram,
            _ => Picture::HeatMap,
        };
        self.board.picture.unwrap_or(by_size)
    }
}
