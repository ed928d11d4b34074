//! Changing one probability by dragging.

use markov_risk::chain::decimal;

use super::{Edit, Range, Scenario};

const LINEAR_NOTCH: f64 = 0.01;
/// A small probability can be dragged down by at least this factor.
const ROOM_BELOW: f64 = 1e3;
/// The top of a drag is rounded down to thousandths, so that it reads well.
const TOP_STEPS: f64 = 1000.0;
/// A sum of floats may fall this many of those steps short of a round number.
const NOISE_STEPS: f64 = 1e-10;

/// One probability under the hand: it moves by hundredths, or by decades if it is small, and never
/// past what its row can spare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scrub {
    row: usize,
    column: usize,
    pub probability: f64,
    pub range: Range,
    /// Whether another cell of the row can take up the change.
    pub is_balanced: bool,
}

impl Scrub {
    pub fn new(scenario: &Scenario, row: usize, column: usize) -> Self {
        let values = scenario
            .table
            .row_values(row, scenario.n, &scenario.letters);
        let (probability, most) = (values.value(column), values.most(column));
        let mut range = Range::for_probability(probability);
        if range.log {
            range = range.holding(probability / ROOM_BELOW);
        }
        range.high = probability.max((most * TOP_STEPS + NOISE_STEPS).floor() / TOP_STEPS);
        Self {
            row,
            column,
            probability,
            range,
            is_balanced: !values.yielding_to(column).is_empty(),
        }
    }

    /// The distance between the positions of a slider.
    pub fn step(self) -> f64 {
        if self.range.log {
            self.range.step()
        } else {
            TOP_STEPS.recip()
        }
    }

    /// The edit for a position of [`Self::range`].
    pub fn to(self, position: f64) -> Edit {
        Edit::Probability {
            row: self.row,
            column: self.column,
            text: decimal(self.range.value(position)),
        }
    }

    /// The edit for a number of notches from where the probability stood.
    pub fn by(self, notches: f64) -> Edit {
        let start = self.range.position(self.probability);
        self.to(match self.range.log {
            true => start + notches.round() * self.range.step(),
            false => (start / LINEAR_NOTCH + notches).round() * LINEAR_NOTCH,
        })
    }
}
