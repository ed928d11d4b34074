//! A prior's floor beside the two-state ceiling, at one n and one promised gap.

use serde::{Deserialize, Serialize};

use crate::job::{Job, Urgency};
use crate::risk::Risk;
use crate::risk::minimax::{
    PairRates, WorstChain, second_order_floor, three_state_floor, two_state_ceiling,
};
use crate::scenario::{GapFigure, RateFormulas, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub n: u64,
    pub promised_gap: Option<f64>,
}

impl Conditions {
    pub(super) fn ceiling(self) -> WorstChain {
        two_state_ceiling(self.n, self.promised_gap).expect("a scenario's n and γ₀ are in range")
    }
}

/// The chains whose Bayes risk is the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prior {
    ThreeStates,
    /// (109). It keeps no promise, so it goes only with conditions that make none.
    OrderTwo,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Floor {
    Proved(Risk, PairRates),
    /// The exact Bayes risk of a prior that has chains whose gap is below the promise.
    BreaksPromise(Risk, PairRates),
    RatesAreNoChances,
    /// n is too short for the order, or the coin is tossed too rarely to get the digits.
    Unknown,
}

impl Floor {
    pub fn proved(self) -> Option<Risk> {
        match self {
            Self::Proved(risk, _) => Some(risk),
            _ => None,
        }
    }
}

impl Prior {
    pub fn of(figure: GapFigure) -> Self {
        match figure {
            GapFigure::Order => Self::OrderTwo,
            _ => Self::ThreeStates,
        }
    }

    /// The formulas for entering and leaving, with this prior's defaults filled in.
    pub fn formulas(self, rates: &RateFormulas) -> [&str; 2] {
        let leave = match self {
            Self::ThreeStates => "max(4/n, γ₀)",
            Self::OrderTwo => "12/n",
        };
        [
            rates.enter.as_deref().unwrap_or("1/n"),
            rates.leave.as_deref().unwrap_or(leave),
        ]
    }

    fn rates(self, formulas: &RateFormulas, at: Conditions) -> Option<PairRates> {
        // The defaults are cut to chances at the smallest n and the largest γ₀.
        if *formulas == RateFormulas::default() {
            return Some(match self {
                Self::ThreeStates => PairRates::steep(at.n, at.promised_gap),
                Self::OrderTwo => PairRates::steep_at_order_two(at.n),
            });
        }
        let [enter, leave] = self.formulas(formulas).map(|text| {
            let formula = RateFormulas::parse(text).expect("a scenario's rates are formulas");
            formula.at(at.n, at.promised_gap.unwrap_or(0.0))
        });
        Some(PairRates {
            enter: enter?,
            leave: leave?,
        })
    }

    pub(super) fn floor(self, formulas: &RateFormulas, at: Conditions) -> Floor {
        let Some(rates) = self.rates(formulas, at) else {
            return Floor::RatesAreNoChances;
        };
        let risk = match self {
            Self::ThreeStates => three_state_floor(at.n, rates),
            Self::OrderTwo => second_order_floor(at.n, rates),
        };
        match risk {
            None => Floor::Unknown,
            Some(risk) if at.promised_gap.is_some_and(|gap| rates.least_gap() < gap) => {
                Floor::BreaksPromise(Risk::Exact(risk.nats()), rates)
            }
            Some(risk) => Floor::Proved(risk, rates),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BracketRequest {
    pub prior: Prior,
    pub rates: RateFormulas,
    pub at: Conditions,
}

impl BracketRequest {
    /// `None` while the scenario comes from a faulty link.
    pub fn of(scenario: &Scenario, prior: Prior) -> Option<Self> {
        scenario.faults.is_empty().then(|| Self {
            prior,
            rates: scenario.gap.rates.clone(),
            at: Conditions {
                n: scenario.n,
                promised_gap: scenario
                    .promised_gap
                    .filter(|_| prior == Prior::ThreeStates),
            },
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bracket {
    pub at: Conditions,
    pub floor: Floor,
    pub ceiling: WorstChain,
}

pub struct BracketJob {
    request: BracketRequest,
    bracket: Option<Bracket>,
}

impl Job for BracketJob {
    const URGENCY: Urgency = Urgency::Readout;
    type Request = BracketRequest;
    type Output = Bracket;

    fn start(request: BracketRequest, _: Option<Self>) -> Self {
        Self {
            request,
            bracket: None,
        }
    }

    fn advance(&mut self) -> bool {
        let BracketRequest { prior, rates, at } = &self.request;
        self.bracket = Some(Bracket {
            at: *at,
            floor: prior.floor(rates, *at),
            ceiling: at.ceiling(),
        });
        false
    }

    fn output(&self) -> Option<Bracket> {
        self.bracket.clone()
    }
}
