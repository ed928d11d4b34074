//! The lecture's opening game: the player and add-one bet on each next step of a two-state chain.

use markov_risk::chain::Chain;
use markov_risk::chain::sampler::Trajectory;
use markov_risk::estimator::Estimator;

/// The steps on show before the first bet.
const OPENING: usize = 10;
pub const ROUNDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bettor {
    Player,
    AddOne,
    /// Someone who knows the chain.
    Truth,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    chain: Chain,
    path: [u8; OPENING + ROUNDS],
    /// The probability that the player gave to the second state, in each round so far.
    bets: Vec<f64>,
}

impl Game {
    /// `None` unless the chain has two states and order 1.
    pub fn new(chain: &Chain, seed: u64) -> Option<Self> {
        (chain.contexts() == 2).then(|| {
            let mut path = [0; OPENING + ROUNDS];
            Trajectory::new(chain, seed).fill(&mut path);
            Self {
                chain: chain.clone(),
                path,
                bets: Vec::new(),
            }
        })
    }

    pub fn rounds_played(&self) -> usize {
        self.bets.len()
    }

    pub fn is_over(&self) -> bool {
        self.rounds_played() == ROUNDS
    }

    pub fn seen(&self) -> &[u8] {
        &self.path[..OPENING + self.rounds_played()]
    }

    /// Gives the second state this probability, and reveals the step.
    pub fn after_bet(&self, probability: f64) -> Self {
        let mut next = self.clone();
        next.bets.extend((!self.is_over()).then_some(probability));
        next
    }

    /// The probability that was given, in each round so far, to the state that then came.
    pub fn probabilities(&self, bettor: Bettor) -> Vec<f64> {
        let probability = |(round, &second): (usize, &f64)| {
            let (past, next) = (
                &self.path[..OPENING + round],
                usize::from(self.path[OPENING + round]),
            );
            match bettor {
                Bettor::Player => [1.0 - second, second][next],
                Bettor::AddOne => Estimator::ADD_ONE.predict(past, 2, 1)[next],
                Bettor::Truth => self.chain.row(past[past.len() - 1].into())[next],
            }
        };
        self.bets.iter().enumerate().map(probability).collect()
    }

    /// The sum of log(1/q) over those probabilities q.
    pub fn loss_nats(&self, bettor: Bettor) -> f64 {
        self.probabilities(bettor)
            .iter()
            .fold(0.0, |sum, probability| sum - probability.ln())
    }
}
