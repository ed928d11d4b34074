//! What a sweep measures, and at which settings.

use markov_risk::chain::gallery::find;
use markov_risk::estimator::Parameter;
use serde::{Deserialize, Serialize};

use super::Grid;
use crate::job::Setup;
use crate::job::explore::AtLength;
use crate::scenario::{Dial, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepRequest {
    /// The first point, so that moving a swept slider leaves the request as it is.
    pub first: AtLength,
    /// The gallery's key, for a sweep of k.
    pub family: Option<String>,
    pub across: Grid,
    pub up: Option<Grid>,
    pub wants_gaps: bool,
    /// In place of the estimators' exact risks.
    pub wants_compression: bool,
    /// For simulated points.
    pub seed: u64,
}

impl SweepRequest {
    pub fn new(scenario: &Scenario, setup: Setup, across: Grid, up: Option<Grid>) -> Self {
        let mut request = Self {
            first: AtLength {
                setup,
                n: scenario.n,
            },
            family: scenario.gallery_key.map(String::from),
            across,
            up,
            wants_gaps: false,
            wants_compression: false,
            seed: 0,
        };
        request.first = request.at(0);
        request
    }

    /// Whether its risks are drawn by decades.
    pub fn has_log_risks(&self) -> bool {
        matches!(self.across.dial, Dial::States | Dial::Smoothing)
    }

    pub(super) fn len(&self) -> usize {
        self.across.values.len() * self.up.as_ref().map_or(1, |up| up.values.len())
    }

    /// Each grid with a point's place in it. Points are numbered across, then up.
    pub(super) fn places(&self, point: usize) -> Vec<(&Grid, usize)> {
        let columns = self.across.values.len();
        let mut places = vec![(&self.across, point % columns)];
        places.extend(self.up.as_ref().map(|up| (up, point / columns)));
        places
    }

    pub(super) fn at(&self, point: usize) -> AtLength {
        let mut at = self.first.clone();
        for (grid, index) in self.places(point) {
            self.turn(&mut at, grid.dial, grid.values[index]);
        }
        at
    }

    fn turn(&self, AtLength { setup, n }: &mut AtLength, dial: Dial, value: f64) {
        match dial {
            Dial::Letter(letter) => setup.chain.letters.insert(letter, value),
            Dial::Length => *n = value as u64,
            Dial::States => {
                if let Some(family) = self.family.as_deref().and_then(find) {
                    setup.chain.table = family.table(value as usize).into();
                }
            }
            Dial::Smoothing => setup.parameters.set(Parameter::Smoothing, value),
            Dial::AssumedGap => setup.parameters.set(Parameter::AssumedGap, value),
        }
    }
}
