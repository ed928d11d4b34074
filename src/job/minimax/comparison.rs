//! What each figure compares: its curves, and the query behind each of their points.

use itertools::Itertools;
use markov_risk::chain::{MAX_LENGTH, significant};
use markov_risk::risk::minimax::Class;
use serde::{Deserialize, Serialize};

use super::query::{Method, Query};
use crate::scenario::{MinimaxFigure, RateFormulas, Scenario};

/// The bands bend below 10⁷, and are nearly straight from there on.
const LENGTHS: [f64; 18] = [
    2.0, 3.0, 5.0, 10.0, 20.0, 40.0, 100.0, 300.0, 1e3, 1e4, 3e4, 1e5, 1e6, 1e7, 1e9, 1e12, 1e13,
    1e15,
];
const INVERSE_GAPS: [f64; 14] = [
    1.0, 2.0, 4.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6, 1e8, 1e10, 1e11, 1e12, 1e15,
];
/// Under an assumed gap the bands also bend at these values of n·γ₀.
const KNEE: [f64; 3] = [1.0, 10.0, 100.0];
/// A point of the knee is left out within this factor of another point.
const LEAST_SPACING: f64 = 1.9;
const SIZES: [f64; 10] = [2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 32.0, 64.0, 128.0];
const TABLED_SIZES: [f64; 4] = [2.0, 3.0, 16.0, 128.0];
/// An assumed gap matters only while γ₀ > 1/n. So beside a much shorter n, the figure against γ₀
/// also shows this one.
const LONG_LENGTH: u64 = 10u64.pow(12);
const SHORT_LENGTHS: u64 = 10u64.pow(9);

/// What x is, with the value of what is held still.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Along {
    Length { assumed_gap: Option<f64> },
    InverseGap { n: u64 },
    States { n: u64 },
}

impl Along {
    pub fn ends(self) -> (f64, f64) {
        match self {
            Self::Length { .. } => (2.0, MAX_LENGTH as f64),
            Self::InverseGap { .. } => (1.0, MAX_LENGTH as f64),
            Self::States { .. } => (SIZES[0], SIZES[SIZES.len() - 1]),
        }
    }

    /// In order of x.
    fn grid(self) -> Vec<f64> {
        let (mut grid, knee) = match self {
            Self::Length { assumed_gap } => (
                LENGTHS.to_vec(),
                assumed_gap.map(|gap| KNEE.map(|product| product / gap)),
            ),
            Self::InverseGap { n } => (
                INVERSE_GAPS.to_vec(),
                Some(KNEE.map(|product| n as f64 / product)),
            ),
            Self::States { .. } => (SIZES.to_vec(), None),
        };
        let (low, high) = self.ends();
        for x in knee
            .into_iter()
            .flatten()
            .map(|x| significant(x, 2).round())
        {
            let is_apart = grid
                .iter()
                .all(|&other| x.max(other) > LEAST_SPACING * x.min(other));
            grid.extend((low < x && x < high && is_apart).then_some(x));
        }
        grid.sort_by(f64::total_cmp);
        grid
    }
}

/// What a curve stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    TwoStates,
    ThreeStates,
    /// Three states at a length that shows what an assumed gap does.
    LongThreeStates,
    FourStates,
    OrderTwo,
    Independent,
    AnyStates,
    HiddenCoin,
    Hybrid,
    Cesaro,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub figure: MinimaxFigure,
    pub along: Along,
    pub roles: Vec<Role>,
    /// The values of x. Without an assumed gap, the marker's 1/γ₀ is infinite.
    pub xs: Vec<f64>,
    pub rates: RateFormulas,
}

impl Comparison {
    /// The curves of the figure on show. `None` while the scenario comes from a faulty link.
    pub fn of_curves(scenario: &Scenario) -> Option<Self> {
        let (settings, n) = (&scenario.minimax, scenario.n);
        let (along, mut roles) = match settings.figure {
            MinimaxFigure::Length | MinimaxFigure::Prior => (
                Along::Length {
                    assumed_gap: scenario.assumed_gap,
                },
                vec![Role::ThreeStates, Role::TwoStates],
            ),
            MinimaxFigure::AssumedGap => (
                Along::InverseGap { n },
                vec![Role::ThreeStates, Role::TwoStates],
            ),
            MinimaxFigure::Order => (
                Along::Length { assumed_gap: None },
                vec![Role::OrderTwo, Role::TwoStates],
            ),
            MinimaxFigure::States => (Along::States { n }, vec![Role::AnyStates]),
        };
        if settings.is_divided() {
            roles.push(Role::Independent);
        }
        if settings.figure == MinimaxFigure::AssumedGap && n < SHORT_LENGTHS {
            roles.insert(0, Role::LongThreeStates);
        }
        if settings.shows_constructions() {
            roles.extend([Role::HiddenCoin, Role::Hybrid, Role::Cesaro]);
        }
        let rates = settings.rates.clone();
        scenario.faults.is_empty().then(|| Self {
            figure: settings.figure,
            along,
            roles,
            xs: along.grid(),
            rates,
        })
    }

    /// The band against n for one number of states, from 2 to 4.
    pub fn of_band(states: usize, assumed_gap: Option<f64>) -> Self {
        let along = Along::Length { assumed_gap };
        Self {
            figure: MinimaxFigure::Length,
            along,
            roles: vec![[Role::TwoStates, Role::ThreeStates, Role::FourStates][states - 2]],
            xs: along.grid(),
            rates: RateFormulas::default(),
        }
    }

    /// The points of the figure's curves that the table gives.
    pub fn of_marker(scenario: &Scenario) -> Option<Self> {
        let mut marker = Self::of_curves(scenario)?;
        marker.roles.retain(|&role| role != Role::LongThreeStates);
        if marker.figure == MinimaxFigure::Order {
            marker.roles.insert(2, Role::ThreeStates);
        }
        marker.xs = match marker.along {
            Along::Length { .. } => vec![scenario.n as f64],
            Along::InverseGap { .. } => {
                vec![scenario.assumed_gap.map_or(f64::INFINITY, f64::recip)]
            }
            Along::States { .. } => TABLED_SIZES.to_vec(),
        };
        Some(marker)
    }

    pub fn query(&self, role: Role, x: f64) -> Query {
        let (n, assumed_gap) = match self.along {
            _ if role == Role::LongThreeStates => (LONG_LENGTH, gap_at(x)),
            Along::Length { assumed_gap } => (x as u64, assumed_gap),
            Along::InverseGap { n } => (n, gap_at(x)),
            Along::States { n } => (n, None),
        };
        let harder = if self.figure == MinimaxFigure::Order {
            (2, 2)
        } else {
            (3, 1)
        };
        let ((states, order), method) = match role {
            Role::TwoStates => ((2, 1), Method::Best),
            Role::ThreeStates | Role::LongThreeStates => ((3, 1), Method::Best),
            Role::FourStates => ((4, 1), Method::Best),
            Role::OrderTwo => ((2, 2), Method::Best),
            Role::Independent => ((3, 0), Method::Best),
            Role::AnyStates => ((x as usize, 1), Method::Best),
            Role::HiddenCoin => (harder, Method::HiddenCoin(self.rates.clone())),
            Role::Hybrid => ((2, 1), Method::Hybrid),
            Role::Cesaro => (harder, Method::Cesaro),
        };
        // Independent draws have the gap 1, which keeps any assumption.
        let assumed_gap = assumed_gap.filter(|_| order == 1);
        Query {
            class: Class {
                states,
                order,
                assumed_gap,
            },
            n,
            method,
        }
    }

    /// Curve by curve, in order of x.
    pub fn queries(&self) -> Vec<Query> {
        let points = self.roles.iter().cartesian_product(&self.xs);
        points.map(|(&role, &x)| self.query(role, x)).collect()
    }
}

/// γ₀ for a value of 1/γ₀, without the noise of dividing twice.
fn gap_at(x: f64) -> Option<f64> {
    x.is_finite().then(|| significant(x.recip(), 14))
}
