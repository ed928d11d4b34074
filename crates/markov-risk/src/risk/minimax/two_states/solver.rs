//! Both bounds on the two-state minimax risk, a piece at a time.

use super::smooth_prior::smooth_prior;
use super::table::RuleTable;
use super::worst_case::{Trial, WorstCaseSearch};
use crate::Incremental;
use crate::chain::MAX_LENGTH;
use crate::estimator::minimax::WeightedChain;
use crate::estimator::minimax::class::Class;
use crate::estimator::minimax::design::{Design, PIECE_ROUNDS};
use crate::estimator::minimax::game::Game;
use crate::risk::Risk;
use crate::risk::minimax::two_state_upper_bound;

/// Each bound is moved outwards by this share, which covers the errors of quadrature and search.
const MARGIN: f64 = 1e-3;
/// The pieces of the game that follow the design, and only raise the lower bound.
const RAISING_PIECES: usize = 4;

/// Brackets the minimax risk of stationary two-state chains.
///
/// ```
/// use markov_risk::Incremental;
/// use markov_risk::risk::minimax::two_states::TwoStateSolver;
///
/// let mut solver = TwoStateSolver::new(10, None);
/// solver.run_to_end();
/// let (lower, upper) = solver.bounds().unwrap();
/// assert!(0.077 < lower.nats() && upper.nats() < 0.079);
/// ```
#[derive(Clone, Debug)]
pub struct TwoStateSolver {
    class: Class,
    stage: Stage,
    /// The highest Bayes risk so far, and its prior.
    lower: Option<(f64, Vec<WeightedChain>)>,
    upper: Option<Trial>,
}

#[derive(Clone, Debug)]
enum Stage {
    Starting,
    Designing(Design),
    /// The game goes on for this many pieces, with the Bayes rule on all paths.
    Raising(Game, usize, RuleTable),
    Tabulating(RuleTable),
    Searching(RuleTable, WorstCaseSearch),
    Done(Option<RuleTable>),
}

impl TwoStateSolver {
    /// The solver is done at once, with no bounds, unless n is from 2 to 10¹⁵ and the gap from 0
    /// to 1.
    pub fn new(n: u64, assumed_gap: Option<f64>) -> Self {
        let class = Class::new(n, assumed_gap);
        let is_valid = (2..=MAX_LENGTH).contains(&n) && (0.0..=1.0).contains(&class.gap);
        let stage = if is_valid {
            Stage::Starting
        } else {
            Stage::Done(None)
        };
        Self {
            class,
            stage,
            lower: None,
            upper: None,
        }
    }

    /// A Bayes risk as `AtLeast`, and a rule's risk on its worst chain as `WorstFound`. They exist
    /// after the first piece, and then only narrow. Until the last, the rule is the hybrid (55).
    pub fn bounds(&self) -> Option<(Risk, Risk)> {
        let (lower, upper) = (self.lower.as_ref()?.0, self.upper?.nats);
        Some((
            Risk::AtLeast(lower * (1.0 - MARGIN)),
            Risk::WorstFound(upper * (1.0 + MARGIN)),
        ))
    }

    /// The prior of the lower bound, on the whole square of flip probabilities. Its weights add up
    /// to 1. A prior with a density is given at the nodes of a quadrature.
    pub fn prior(&self) -> Vec<WeightedChain> {
        self.lower
            .as_ref()
            .map_or(Vec::new(), |(_, prior)| prior.clone())
    }

    /// The flip probabilities of the upper bound's chain, as soon as there are bounds.
    pub fn worst_flips(&self) -> Option<[f64; 2]> {
        Some(self.upper?.flips)
    }

    /// The minimax rule's risk in nats, to about four digits, on the stationary chain with these
    /// flip probabilities. It takes some tens of microseconds, and is `None` until the work is done.
    /// Outside the assumed class it may have fewer digits.
    pub fn rule_risk(&self, flips: [f64; 2]) -> Option<f64> {
        let Stage::Done(Some(table)) = &self.stage else {
            return None;
        };
        let is_chain = flips.iter().all(|p| (0.0..=1.0).contains(p)) && flips != [0.0; 2];
        is_chain.then(|| table.risk(flips))?
    }

    /// Finds loose bounds quickly.
    fn start(&mut self) {
        self.lower = Some(smooth_prior(self.class));
        let assumed_gap = Some(self.class.gap).filter(|&gap| gap > 0.0);
        self.upper = two_state_upper_bound(self.class.n, assumed_gap).map(|worst| Trial {
            flips: [worst.chain.row(0)[1], worst.chain.row(1)[0]],
            nats: worst.risk.nats(),
        });
    }

    fn raise_lower_bound(&mut self, game: &mut Game) {
        for _ in 0..PIECE_ROUNDS {
            let round = game.play_round();
            if self
                .lower
                .as_ref()
                .is_none_or(|(lower, _)| round.mean > *lower)
            {
                self.lower = Some((round.mean, game.prior(&round)));
            }
        }
    }
}

impl Incremental for TwoStateSolver {
    fn advance(&mut self) {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Done(None)) {
            Stage::Starting if self.lower.is_none() => {
                self.start();
                Stage::Starting
            }
            Stage::Starting => Stage::Designing(Design::new(self.class)),
            Stage::Designing(mut design) if design.is_done() => {
                let table =
                    RuleTable::new(self.class, design.rule(), design.game.quadrature().clone());
                design.game.drop_add_half();
                Stage::Raising(design.game, RAISING_PIECES, table)
            }
            Stage::Designing(mut design) => {
                design.advance();
                Stage::Designing(design)
            }
            Stage::Raising(_, 0, table) => Stage::Tabulating(table),
            Stage::Raising(mut game, pieces, table) => {
                self.raise_lower_bound(&mut game);
                Stage::Raising(game, pieces - 1, table)
            }
            Stage::Tabulating(table) if table.is_done() => {
                Stage::Searching(table, WorstCaseSearch::new(self.class))
            }
            Stage::Tabulating(mut table) => {
                table.advance();
                Stage::Tabulating(table)
            }
            Stage::Searching(table, search) if search.is_done() => {
                let trials = search.worst().into_iter().chain(self.upper);
                self.upper = trials.min_by(|a, b| a.nats.total_cmp(&b.nats));
                Stage::Done(Some(table))
            }
            Stage::Searching(table, mut search) => {
                search.search_further(&table);
                Stage::Searching(table, search)
            }
            done @ Stage::Done(_) => done,
        };
    }

    fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done(_))
    }
}
