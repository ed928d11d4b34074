//! What a sweep finds.

use markov_risk::risk::Risk;
use serde::{Deserialize, Serialize};

use super::gauges::{Compression, Reading};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// The first slider's values, rising. An exact curve has more of them than were asked for.
    pub values: Vec<f64>,
    /// Across, and then up.
    pub cells: Vec<Cell>,
    /// Whether a curve has more detail than its samples could follow.
    pub is_rough: bool,
}

impl Sweep {
    pub fn has_holes(&self) -> bool {
        self.cells.contains(&Cell::Hole)
    }

    /// One for each cell, or NaN.
    pub fn gaps(&self) -> Vec<f64> {
        let gap = |cell: &Cell| cell.known().and_then(|swept| swept.gap).unwrap_or(f64::NAN);
        self.cells.iter().map(gap).collect()
    }

    /// The slider's values that have had their turn, with what was found at each.
    pub fn measured(&self) -> impl Iterator<Item = (f64, Option<&Swept>)> {
        let all = self.values.iter().zip(&self.cells);
        all.filter(|(_, cell)| !cell.is_pending())
            .map(|(&value, cell)| (value, cell.known()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swept {
    pub n: u64,
    /// γ*, if it was asked for and can be trusted.
    pub gap: Option<f64>,
    pub(super) reading: Reading,
}

impl Swept {
    /// Of the request's estimator at `index`.
    pub fn risk(&self, index: usize) -> Option<Risk> {
        match &self.reading {
            Reading::Risks(risks) => risks[index],
            Reading::Compression(_) => None,
        }
    }

    /// Its height on each curve that is drawn of it, or NaN.
    pub(super) fn heights(&self) -> Vec<f64> {
        let scaled = |risk: Option<Risk>| risk.map_or(f64::NAN, Risk::nats) * self.n as f64;
        match &self.reading {
            Reading::Risks(risks) => risks.iter().copied().map(scaled).collect(),
            Reading::Compression(at) => vec![
                at.redundancy,
                at.redundancy_bound,
                scaled(Some(at.per_step)),
                scaled(Some(at.add_one)),
            ],
        }
    }

    pub fn compression(&self) -> Option<Compression> {
        match self.reading {
            Reading::Risks(_) => None,
            Reading::Compression(compression) => Some(compression),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Pending,
    /// The formulas are no chain here, or it cannot be measured.
    Hole,
    Known(Swept),
}

impl Cell {
    pub fn known(&self) -> Option<&Swept> {
        match self {
            Self::Known(swept) => Some(swept),
            _ => None,
        }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Pending)
    }
}
