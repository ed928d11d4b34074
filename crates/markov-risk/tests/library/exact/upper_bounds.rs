//! Upper bounds, proved and searched, and their order with the lower bounds.

use itertools::iproduct;
use markov_risk::Incremental;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::structure::is_reversible;
use markov_risk::chain::{Chain, MAX_LENGTH};
use markov_risk::estimator::Estimator;
use markov_risk::risk::minimax::{
    PairRates, SearchError, WorstChain, WorstChainSearch, proved_upper_bound,
    second_order_lower_bound, three_state_lower_bound, two_state_upper_bound,
};
use markov_risk::risk::{Risk, exact};
use serde::Deserialize;
use test_support::random::{KINDS, random_chain};
use test_support::{assert_close, chain_of};

use super::exact_nats;
use super::lower_bounds::lower_bound_nats;
use super::reference::cases;

/// What the product promises of a searched upper bound.
const THREE_DIGITS: f64 = 1e-3;

#[derive(Debug, Deserialize)]
struct Case {
    n: u64,
    gamma0: Option<f64>,
    risk: f64,
}

fn search(states: usize, n: u64, estimator: Estimator, assumption: Option<f64>) -> WorstChain {
    let mut search = WorstChainSearch::new(states, n, estimator, assumption).unwrap();
    search.run_to_end();
    search.worst().unwrap().clone()
}

#[test]
fn two_state_upper_bound_matches_the_reference_and_is_the_risk_of_its_chain() {
    for case in cases::<Case>("two_state_upper_bounds") {
        let worst = two_state_upper_bound(case.n, case.gamma0).unwrap();
        assert_close(worst.risk.nats(), case.risk, THREE_DIGITS, &case);
        let hybrid = Estimator::Hybrid {
            assumed_gap: case.gamma0,
        };
        assert_eq!(
            worst.risk,
            Risk::WorstFound(exact_nats(&worst.chain, case.n, hybrid))
        );
    }
}

#[test]
fn a_search_over_all_two_state_chains_finds_nothing_above_the_upper_bound() {
    for n in [2, 3, 5, 10, 17, 50, 1000, 1_000_000, MAX_LENGTH] {
        let near_ends = [6.0 / n as f64, 12.0 / n as f64, 1.0 - 2.0 / n as f64];
        let gaps = [1e-7, 0.01, 0.3, 0.7, 0.95, 1.0]
            .into_iter()
            .chain(near_ends);
        for assumed_gap in gaps.filter(|&gap| gap <= 1.0).map(Some).chain([None]) {
            let upper_bound = two_state_upper_bound(n, assumed_gap).unwrap();
            let found = search(2, n, Estimator::Hybrid { assumed_gap }, assumed_gap);
            let case = (n, assumed_gap, &upper_bound, &found);
            assert!(
                found.risk.nats() <= upper_bound.risk.nats() * (1.0 + 1e-4),
                "{case:?}"
            );
            let flips = upper_bound.chain.row(0)[1] + upper_bound.chain.row(1)[0];
            assert!(
                flips.min(2.0 - flips) >= assumed_gap.unwrap_or(0.0) * (1.0 - 1e-8),
                "{case:?}"
            );
        }
    }
}

#[test]
fn the_search_reaches_the_reference_worst_chains() {
    for case in cases::<Case>("two_state_upper_bounds") {
        let found = search(
            2,
            case.n,
            Estimator::Hybrid {
                assumed_gap: case.gamma0,
            },
            case.gamma0,
        );
        assert_close(found.risk.nats(), case.risk, THREE_DIGITS, &case);
    }
}

#[test]
fn on_more_states_the_search_beats_the_papers_chain_and_keeps_its_assumption() {
    let n = 1_000_000;
    let sticky = chain_of("*,1/n,1/n;1/n,*,0.3;1/n,0.3,*", n, &[]);
    let free = search(3, n, Estimator::ADD_ONE, None);
    assert!(free.risk.nats() > exact_nats(&sticky, n, Estimator::ADD_ONE));

    let assumed = search(3, n, Estimator::ADD_ONE, Some(0.01));
    assert!(Spectrum::of(&assumed.chain).absolute_gap >= 0.01);
    assert!(is_reversible(&assumed.chain));
    let lower_bound = lower_bound_nats(three_state_lower_bound(n, PairRates::steep(n, Some(0.01))));
    assert!((lower_bound..free.risk.nats()).contains(&assumed.risk.nats()));
}

#[test]
fn a_search_that_cannot_run_says_why() {
    let error = |states, n, rule, gap| WorstChainSearch::new(states, n, rule, gap).unwrap_err();
    assert_eq!(
        error(5, 10, Estimator::ADD_ONE, None),
        SearchError::States(5)
    );
    assert_eq!(
        error(3, 1, Estimator::ADD_ONE, None),
        SearchError::Length(1)
    );
    assert_eq!(
        error(3, 10, Estimator::ADD_ONE, Some(2.0)),
        SearchError::Gap(2.0)
    );
    assert_eq!(
        error(3, 10, Estimator::Cesaro, None),
        SearchError::Estimator
    );
    assert_eq!(
        error(3, 10, Estimator::Hybrid { assumed_gap: None }, None),
        SearchError::Estimator
    );
}

#[test]
fn every_lower_bound_lies_under_its_upper_bound() {
    let lengths = (1..=30).map(|half_decades| 10_f64.powf(f64::from(half_decades) / 2.0) as u64);
    for (n, gap) in iproduct!(
        lengths,
        [None, Some(1e-11), Some(1e-4), Some(0.1), Some(0.9)]
    ) {
        let searched = two_state_upper_bound(n, gap).unwrap().risk.nats();
        assert!(searched < proved_upper_bound(2, 1, n).nats());
        let rates = PairRates::steep(n, gap);
        let lower_bound = lower_bound_nats(three_state_lower_bound(n, rates));
        assert!(
            (0.0..proved_upper_bound(3, 1, n).nats()).contains(&lower_bound),
            "{n}, {gap:?}"
        );
        let rates = gap.map_or(PairRates::steep_at_order_two(n), |leave| PairRates {
            enter: leave / 3.0,
            leave,
        });
        let lower_bound = lower_bound_nats(second_order_lower_bound(n, rates));
        assert!(
            (0.0..proved_upper_bound(2, 2, n).nats()).contains(&lower_bound),
            "{n}, {gap:?}"
        );
    }
}

#[test]
fn the_closed_form_upper_bound_lies_over_each_chains_own() {
    let chains: Vec<Chain> = iproduct!(KINDS, [(2, 1), (4, 1), (2, 3)])
        .map(|(kind, (states, order))| random_chain(kind, states, order, 0))
        .collect();
    for (chain, n) in iproduct!(&chains, [4, 1000, MAX_LENGTH]) {
        let own = exact::risk(chain, n, Estimator::Cesaro).unwrap().nats();
        assert!(
            own < proved_upper_bound(chain.states(), chain.order(), n).nats(),
            "{n}, {chain:?}"
        );
    }
}
