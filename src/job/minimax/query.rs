//! One question about the minimax risk, and the bounds that answer it.

use markov_risk::Incremental;
use markov_risk::chain::Chain;
use markov_risk::estimator::Estimator;
use markov_risk::risk::Risk;
use markov_risk::risk::minimax::two_states::TwoStateSolver;
use markov_risk::risk::minimax::{
    Bracketing, Class, MinimaxBound, proved_upper_bound, two_state_upper_bound,
};
use serde::{Deserialize, Serialize};

use super::hidden_coin;
use crate::scenario::RateFormulas;

/// A larger chain would make each report of a curve megabytes long.
const MOST_OPENED_STATES: usize = 16;

/// How a class of chains is bounded: as well as we can, or by one of the paper's constructions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    Best,
    HiddenCoin(RateFormulas),
    Hybrid,
    Cesaro,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub class: Class,
    pub n: u64,
    pub method: Method,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bound {
    pub risk: Risk,
    /// The prior or the estimator that gives it.
    pub source: String,
    /// One member of the prior, or the estimator's worst chain.
    pub chain: Option<Chain>,
    /// The keys of a link that choose the estimator.
    pub estimator_keys: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Lower,
    Upper,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Lower, Self::Upper];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bracket {
    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
    /// Why a construction gives no bound.
    pub obstacle: Option<String>,
}

impl Bracket {
    pub fn side(&self, side: Side) -> Option<&Bound> {
        match side {
            Side::Lower => self.lower.as_ref(),
            Side::Upper => self.upper.as_ref(),
        }
    }

    pub fn is_two_sided(&self) -> bool {
        self.lower.is_some() && self.upper.is_some()
    }
}

/// The work on one query.
pub(super) enum Solver {
    TwoStates(Box<TwoStateSolver>),
    General(Box<Bracketing>),
    Known(Box<Bracket>),
}

fn bound(risk: Risk, source: &str, chain: Option<Chain>, estimator_keys: &str) -> Option<Bound> {
    let chain = chain.filter(|chain| chain.states() <= MOST_OPENED_STATES);
    Some(Bound {
        risk,
        source: source.into(),
        chain,
        estimator_keys: estimator_keys.into(),
    })
}

fn flipping([u, v]: [f64; 2]) -> Option<Chain> {
    Chain::from_rows(&[[1.0 - u, u], [v, 1.0 - v]]).ok()
}

impl Solver {
    pub fn new(
        &Query {
            class,
            n,
            ref method,
        }: &Query,
    ) -> Self {
        let mut known = Bracket::default();
        match method {
            Method::Best if (class.states, class.order) == (2, 1) => {
                return Self::TwoStates(Box::new(TwoStateSolver::new(n, class.assumed_gap)));
            }
            Method::Best => return Self::General(Box::new(Bracketing::new(class, n))),
            Method::HiddenCoin(rates) => match hidden_coin::lower_bound(class, n, rates) {
                Ok((risk, member)) => {
                    known.lower = bound(risk, "one hidden coin", Some(member), "")
                }
                Err(obstacle) => known.obstacle = Some(obstacle.into()),
            },
            Method::Hybrid => {
                known.upper = two_state_upper_bound(n, class.assumed_gap).and_then(|worst| {
                    bound(
                        worst.risk,
                        "the hybrid",
                        Some(worst.chain),
                        "estimators=add-one,hybrid",
                    )
                });
            }
            Method::Cesaro => {
                known.upper = bound(
                    proved_upper_bound(class.states, class.order, n),
                    "Cesàro",
                    None,
                    "",
                );
            }
        }
        Self::Known(Box::new(known))
    }

    /// The bounds so far, which only narrow.
    pub fn bracket(&self) -> Bracket {
        match self {
            Self::TwoStates(solver) => {
                solver
                    .bounds()
                    .map_or_else(Bracket::default, |(lower, upper)| {
                        let heaviest = solver
                            .prior()
                            .into_iter()
                            .max_by(|a, b| a.weight.total_cmp(&b.weight));
                        let member = heaviest.and_then(|member| flipping(member.flips));
                        let keys = "estimators=add-half,minimax";
                        Bracket {
                            lower: bound(lower, "the least favourable prior found", member, keys),
                            upper: bound(
                                upper,
                                "the minimax rule found",
                                solver.worst_flips().and_then(flipping),
                                keys,
                            ),
                            obstacle: None,
                        }
                    })
            }
            Self::General(solver) => {
                let general = |found: &MinimaxBound| {
                    let keys = match found.estimator {
                        Some(Estimator::AddC(c)) => format!("estimators=add-c&smoothing={c}"),
                        _ => String::new(),
                    };
                    bound(found.risk, &found.source, found.chain.clone(), &keys)
                };
                Bracket {
                    lower: solver.lower().and_then(general),
                    upper: solver.upper().and_then(general),
                    obstacle: None,
                }
            }
            Self::Known(bracket) => Bracket::clone(bracket),
        }
    }
}

impl Incremental for Solver {
    fn advance(&mut self) {
        match self {
            Self::TwoStates(solver) => solver.advance(),
            Self::General(solver) => solver.advance(),
            Self::Known(_) => {}
        }
    }

    fn is_done(&self) -> bool {
        match self {
            Self::TwoStates(solver) => solver.is_done(),
            Self::General(solver) => solver.is_done(),
            Self::Known(_) => true,
        }
    }
}
