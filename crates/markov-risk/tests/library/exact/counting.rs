//! Against the distribution of each count, followed step by step. That reaches lengths at which the
//! windows of the lattice sum matter, and chains whose eigenvalues do not show where they are
//! needed.

use markov_risk::chain::structure::start_distribution;
use markov_risk::chain::{Chain, Start};
use markov_risk::estimator::Estimator;
use test_support::assert_close;
use test_support::random::assorted_chains;

use super::{SIX_DIGITS, exact_nats};

/// P(the path ends in `context`, and `counted` symbols followed that context t times), by t.
fn count_distribution(
    chain: &Chain,
    n: u64,
    context: usize,
    counted: impl Fn(usize) -> bool,
) -> Vec<f64> {
    let mut distribution: Vec<Vec<f64>> = start_distribution(chain)
        .into_iter()
        .map(|probability| vec![probability])
        .collect();
    for _ in chain.order() as u64..n {
        let mut next = vec![Vec::new(); chain.contexts()];
        for (from, symbol) in itertools::iproduct!(0..chain.contexts(), 0..chain.states()) {
            let probability = chain.row(from)[symbol];
            if probability > 0.0 && !distribution[from].is_empty() {
                let shift = usize::from(from == context && counted(symbol));
                let target = &mut next[chain.next_context(from, symbol)];
                target.resize(target.len().max(distribution[from].len() + shift), 0.0);
                for (sum, mass) in target[shift..].iter_mut().zip(&distribution[from]) {
                    *sum += probability * mass;
                }
            }
        }
        distribution = next;
    }
    distribution.swap_remove(context)
}

fn counted_risk(chain: &Chain, n: u64, c: f64) -> f64 {
    let mean_log = |distribution: Vec<f64>, shift: f64, divisor: f64| -> f64 {
        let logs = (0..).map(|count| (f64::from(count) + shift).ln() - divisor.ln());
        logs.zip(distribution).map(|(log, mass)| log * mass).sum()
    };
    let mut risk = 0.0;
    for (context, row) in chain.rows().enumerate() {
        risk += mean_log(
            count_distribution(chain, n, context, |_| true),
            c * row.len() as f64,
            1.0,
        );
        for (symbol, &probability) in row
            .iter()
            .enumerate()
            .filter(|(_, probability)| **probability > 0.0)
        {
            risk -= probability
                * mean_log(
                    count_distribution(chain, n, context, |j| j == symbol),
                    c,
                    probability,
                );
        }
    }
    risk
}

fn assert_matches_counting(chain: &Chain, n: u64, c: f64) {
    let actual = exact_nats(chain, n, Estimator::AddC(c));
    assert_close(actual, counted_risk(chain, n, c), SIX_DIGITS, (chain, n, c));
}

#[test]
fn add_c_matches_counting_on_assorted_chains() {
    let settings = [(31, 1.0), (47, 0.001), (75, 0.5), (140, 7.0), (301, 0.05)];
    let chains = assorted_chains(&[(2, 1), (3, 1), (5, 1), (7, 1), (2, 3), (3, 2)], 12);
    for (chain, (n, c)) in chains.zip(settings.into_iter().cycle()) {
        assert_matches_counting(&chain, n, c);
    }
}

#[test]
fn add_one_matches_counting_as_a_drift_reaches_the_end_of_a_line_or_laps_a_ring() {
    const STATES: usize = 40;
    for (stay, end) in itertools::iproduct!([0.0, 0.02, 0.5], [0, STATES - 1]) {
        let mut rows = vec![vec![0.0; STATES]; STATES];
        for (i, row) in rows.iter_mut().enumerate() {
            row[i] += stay;
            row[if i + 1 < STATES { i + 1 } else { end }] += 1.0 - stay;
        }
        let chain = Chain::from_rows(&rows).unwrap();
        for (start, n) in
            itertools::iproduct!([Start::Fixed(0), Start::Stationary], [38, 42, 50, 81, 125])
        {
            assert_matches_counting(&chain.clone().with_start(start).unwrap(), n, 1.0);
        }
    }
}
