//! A prior's lower bound beside the two-state upper bound, at one n and one assumed gap.

use markov_risk::Incremental;
use markov_risk::risk::Risk;
use markov_risk::risk::minimax::{
    PairRates, WorstChain, second_order_lower_bound, three_state_lower_bound, two_state_upper_bound,
};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Urgency};
use crate::scenario::{GapFigure, RateFormulas, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub n: u64,
    pub assumed_gap: Option<f64>,
}

impl Conditions {
    pub(super) fn upper_bound(self) -> WorstChain {
        two_state_upper_bound(self.n, self.assumed_gap).expect("a scenario's n and γ₀ are in range")
    }
}

/// The chains whose Bayes risk is the lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prior {
    ThreeStates,
    /// (109). It keeps no assumption, so it goes only with conditions that make none.
    OrderTwo,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LowerBound {
    Proved(Risk, PairRates),
    /// The exact Bayes risk of a prior that has chains whose gap is below the assumption.
    BreaksAssumption(Risk, PairRates),
    RatesAreNoProbabilities,
    /// n is too short for the order, or the coin is tossed too rarely to get the digits.
    Unknown,
}

impl LowerBound {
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
        // The defaults are cut to probabilities at the smallest n and the largest γ₀.
        if *formulas == RateFormulas::default() {
            return Some(match self {
                Self::ThreeStates => PairRates::steep(at.n, at.assumed_gap),
                Self::OrderTwo => PairRates::steep_at_order_two(at.n),
            });
        }
        let [enter, leave] = self.formulas(formulas).map(|text| {
            let formula = RateFormulas::parse(text).expect("a scenario's rates are formulas");
            formula.at(at.n, at.assumed_gap.unwrap_or(0.0))
        });
        Some(PairRates {
            enter: enter?,
            leave: leave?,
        })
    }

    pub(super) fn lower_bound(self, formulas: &RateFormulas, at: Conditions) -> LowerBound {
        let Some(rates) = self.rates(formulas, at) else {
            return LowerBound::RatesAreNoProbabilities;
        };
        let risk = match self {
            Self::ThreeStates => three_state_lower_bound(at.n, rates),
            Self::OrderTwo => second_order_lower_bound(at.n, rates),
        };
        match risk {
            None => LowerBound::Unknown,
            Some(risk) if at.assumed_gap.is_some_and(|gap| rates.least_gap() < gap) => {
                LowerBound::BreaksAssumption(Risk::Exact(risk.nats()), rates)
            }
            Some(risk) => LowerBound::Proved(risk, rates),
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
                assumed_gap: scenario.assumed_gap.filter(|_| prior == Prior::ThreeStates),
            },
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bracket {
    pub at: Conditions,
    pub lower_bound: LowerBound,
    pub upper_bound: WorstChain,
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

    fn output(&self) -> Option<Bracket> {
        self.bracket.clone()
    }
}

impl Incremental for BracketJob {
    fn advance(&mut self) {
        let BracketRequest { prior, rates, at } = &self.request;
        self.bracket = Some(Bracket {
            at: *at,
            lower_bound: prior.lower_bound(rates, *at),
            upper_bound: at.upper_bound(),
        });
    }

    fn is_done(&self) -> bool {
        self.bracket.is_some()
    }
}
