//! The risk split by last context, and summed into the redundancy.

use markov_risk::Incremental;
use markov_risk::chain::{Chain, MAX_LENGTH};
use markov_risk::estimator::Estimator;
use markov_risk::risk::exact::{Redundancy, RiskSplit};
use markov_risk::risk::minimax::redundancy_bound;
use test_support::assert_close;
use test_support::definitions::guess;
use test_support::enumeration::{Path, paths};
use test_support::random::assorted_chains;

use super::{SIX_DIGITS, exact_nats};

const SHAPES: [(usize, u32); 3] = [(2, 1), (3, 1), (2, 2)];

fn split(chain: &Chain, n: u64, estimator: Estimator) -> Vec<f64> {
    let mut split = RiskSplit::new(chain, n, estimator).unwrap();
    split.run_to_end();
    split.by_last_context().unwrap()
}

fn redundancy(chain: &Chain, n: u64) -> f64 {
    let mut redundancy = Redundancy::new(chain, n).unwrap();
    redundancy.run_to_end();
    redundancy.nats().unwrap()
}

#[test]
fn the_split_matches_enumeration_and_adds_up_to_the_risk() {
    for chain in assorted_chains(&SHAPES, 4) {
        let rule = match chain.contexts() {
            2 => Estimator::Hybrid { assumed_gap: None },
            _ => Estimator::ADD_ONE,
        };
        let mut expected = vec![0.0; chain.contexts()];
        for path in paths(&chain, 8) {
            expected[path.last_context] += path.probability * path.loss(&chain, rule);
        }
        let tolerance = SIX_DIGITS * expected.iter().sum::<f64>();
        for (actual, expected) in split(&chain, 8, rule).into_iter().zip(expected) {
            assert!(
                actual >= 0.0 && (actual - expected).abs() < tolerance,
                "{chain:?}"
            );
        }
        for n in [1000, MAX_LENGTH] {
            let total = split(&chain, n, rule).iter().sum();
            assert_close(total, exact_nats(&chain, n, rule), SIX_DIGITS, (&chain, n));
        }
    }
}

#[test]
fn the_redundancy_is_the_divergence_of_the_code_and_stays_under_the_papers_bound() {
    for chain in assorted_chains(&SHAPES, 4) {
        let (states, order) = (chain.states(), chain.order());
        let waste = |path: &Path| {
            let symbols = &path.symbols;
            let guessed =
                |t: usize| guess(Estimator::ADD_ONE, &symbols[..t], states, order)[symbols[t]];
            let code =
                (order..symbols.len()).map(guessed).product::<f64>() / chain.contexts() as f64;
            path.probability * (path.probability / code).ln()
        };
        for n in [chain.min_length(), 7] {
            let expected = paths(&chain, n)
                .iter()
                .filter(|path| path.probability > 0.0)
                .map(waste)
                .sum();
            assert_close(redundancy(&chain, n), expected, SIX_DIGITS, (&chain, n));
        }
        for n in [7, 1000, MAX_LENGTH] {
            assert!(
                redundancy(&chain, n) < redundancy_bound(states, order, n),
                "{n}, {chain:?}"
            );
        }
    }
}
