//! From a class of chains to its rule: a grid of chains, and rounds of the game on it.

use super::class::Class;
use super::game::{Game, Round};
use super::quadrature::{Quadrature, Resolution};
use super::rule::{Rule, SHORT, bayes_exits};
use crate::Incremental;

/// On long paths, the grid holds the chains with up to this many exits on average.
const GRID_EXITS: f64 = 28.0;
/// A chain with more on average meets the Bayes rule on fewer than 10⁻⁴ of its paths.
const ADD_HALF_EXITS: f64 = 36.0;
/// More rounds narrow the bounds by 0.2% or less.
const ROUNDS: usize = 70;
/// What one call of `advance` does: either takes 1 to 3 ms.
const PIECE_CHAINS: usize = 100;
pub const PIECE_ROUNDS: usize = 5;

/// The mean number of exits above which a chain's risk under the rule is its risk under add-½.
pub fn add_half_exits(n: u64) -> f64 {
    if n <= SHORT { n as f64 } else { ADD_HALF_EXITS }
}

/// The distance between the chains of the grid. It is as small as the time allows: the grid's area
/// grows like n for short paths, and like ln n for long ones.
pub fn grid_spacing(n: u64) -> f64 {
    let length = n as f64;
    if n <= SHORT {
        (0.16 * length.sqrt()).clamp(0.35, 2.0)
    } else {
        (1.0 + length.ln() / 20.0).min(2.0)
    }
}

#[derive(Clone, Debug)]
pub struct Design {
    n: u64,
    pub game: Game,
    /// The chains that are still to join the game.
    waiting: Vec<[f64; 2]>,
    rounds: usize,
    /// The round whose worst risk was the lowest.
    best: Option<Round>,
}

impl Design {
    pub fn new(class: Class) -> Self {
        let n = class.n;
        let most_exits = Resolution::BOUNDS.likely_exits(add_half_exits(n)).end;
        let quadrature = Quadrature::new(n, 0.0..most_exits, bayes_exits(n), Resolution::BOUNDS);
        let grid_exits = if n <= SHORT { n as f64 } else { GRID_EXITS };
        Self {
            n,
            game: Game::new(n, quadrature),
            waiting: class.grid(grid_spacing(n), grid_exits),
            rounds: 0,
            best: None,
        }
    }

    /// The best rule so far. There must have been a round.
    pub fn rule(&self) -> Rule {
        Rule::new(
            self.n,
            self.game
                .prior(self.best.as_ref().expect("a round has been played")),
        )
    }
}

impl Incremental for Design {
    fn advance(&mut self) {
        if !self.waiting.is_empty() {
            let rest = self.waiting.len().saturating_sub(PIECE_CHAINS);
            self.waiting
                .drain(rest..)
                .for_each(|flips| self.game.add(flips));
        } else if !self.is_done() {
            let rounds = (0..PIECE_ROUNDS).map(|_| self.game.play_round());
            self.best = rounds
                .chain(self.best.take())
                .min_by(|a, b| a.worst.total_cmp(&b.worst));
            self.rounds += PIECE_ROUNDS;
        }
    }

    fn is_done(&self) -> bool {
        self.rounds >= ROUNDS
    }
}
