//! Ceilings, proved and searched, and their order with the floors.

use itertools::iproduct;
use markov_risk_lab::chain::spectrum::Spectrum;
use markov_risk_lab::chain::structure::is_reversible;
use markov_risk_lab::chain::{Chain, MAX_LENGTH};
use markov_risk_lab::estimator::Estimator;
use markov_risk_lab::risk::minimax::{
    PairRates, SearchError, WorstChain, WorstChainSearch, proved_ceiling, second_order_floor,
    three_state_floor, two_state_ceiling, two_state_floor,
};
use markov_risk_lab::risk::{Risk, exact};
use serde::Deserialize;

use super::exact_nats;
use super::floors::floor_nats;
use super::reference::cases;
use crate::support::random::{KINDS, random_chain};
use crate::support::{assert_close, chain_of};

/// What the product promises of a searched ceiling.
const THREE_DIGITS: f64 = 1e-3;

#[derive(Debug, Deserialize)]
struct Case {
    n: u64,
    gamma0: Option<f64>,
    risk: f64,
}

fn search(states: usize, n: u64, estimator: Estimator, promise: Option<f64>) -> WorstChain {
    let mut search = WorstChainSearch::new(states, n, estimator, promise).unwrap();
    while !search.is_done() {
        search.advance();
    }
    search.worst().unwrap().clone()
}

#[test]
fn two_state_ceiling_matches_the_reference_and_is_the_risk_of_its_chain() {
    for case in cases::<Case>("two_state_ceilings") {
        let worst = two_state_ceiling(case.n, case.gamma0).unwrap();
        assert_close(worst.risk.nats(), case.risk, THREE_DIGITS, &case);
        let hybrid = Estimator::Hybrid {
            promised_gap: case.gamma0,
        };
        assert_eq!(
            worst.risk,
            Risk::WorstFound(exact_nats(&worst.chain, case.n, hybrid))
        );
    }
}

#[test]
fn a_search_over_all_two_state_chains_finds_nothing_above_the_ceiling() {
    for n in [2, 3, 5, 10, 17, 50, 1000, 1_000_000, MAX_LENGTH] {
        let near_ends = [6.0 / n as f64, 12.0 / n as f64, 1.0 - 2.0 / n as f64];
        let gaps = [1e-7, 0.01, 0.3, 0.7, 0.95, 1.0]
            .into_iter()
            .chain(near_ends);
        for promised_gap in gaps.filter(|&gap| gap <= 1.0).map(Some).chain([None]) {
            let ceiling = two_state_ceiling(n, promised_gap).unwrap();
            let found = search(2, n, Estimator::Hybrid { promised_gap }, promised_gap);
            let case = (n, promised_gap, &ceiling, &found);
            assert!(
                found.risk.nats() <= ceiling.risk.nats() * (1.0 + 1e-4),
                "{case:?}"
            );
            let flips = ceiling.chain.row(0)[1] + ceiling.chain.row(1)[0];
            assert!(
                flips.min(2.0 - flips) >= promised_gap.unwrap_or(0.0) * (1.0 - 1e-8),
                "{case:?}"
            );
        }
    }
}

#[test]
fn the_search_reaches_the_reference_worst_chains() {
    for case in cases::<Case>("two_state_ceilings") {
        let found = search(
            2,
            case.n,
            Estimator::Hybrid {
                promised_gap: case.gamma0,
            },
            case.gamma0,
        );
        assert_close(found.risk.nats(), case.risk, THREE_DIGITS, &case);
    }
}

#[test]
fn on_more_states_the_search_beats_the_papers_chain_and_keeps_its_promise() {
    let n = 1_000_000;
    let sticky = chain_of("*,1/n,1/n;1/n,*,0.3;1/n,0.3,*", n, &[]);
    let free = search(3, n, Estimator::ADD_ONE, None);
    assert!(free.risk.nats() > exact_nats(&sticky, n, Estimator::ADD_ONE));

    let promised = search(3, n, Estimator::ADD_ONE, Some(0.01));
    assert!(Spectrum::of(&promised.chain).absolute_gap >= 0.01);
    assert!(is_reversible(&promised.chain));
    let floor = floor_nats(three_state_floor(n, PairRates::steep(n, Some(0.01))));
    assert!((floor..free.risk.nats()).contains(&promised.risk.nats()));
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
        error(3, 10, Estimator::Hybrid { promised_gap: None }, None),
        SearchError::Estimator
    );
}

#[test]
fn every_floor_lies_under_its_ceiling() {
    let lengths = (1..=30).map(|half_decades| 10_f64.powf(f64::from(half_decades) / 2.0) as u64);
    for (n, gap) in iproduct!(
        lengths,
        [None, Some(1e-11), Some(1e-4), Some(0.1), Some(0.9)]
    ) {
        let searched = two_state_ceiling(n, gap).unwrap().risk.nats();
        assert!(searched < proved_ceiling(2, 1, n).nats());
        if let Some(floor) = two_state_floor(n, gap) {
            assert!((0.0..searched).contains(&floor.nats()), "{n}, {gap:?}");
        }
        let rates = PairRates::steep(n, gap);
        let floor = floor_nats(three_state_floor(n, rates));
        assert!(
            (0.0..proved_ceiling(3, 1, n).nats()).contains(&floor),
            "{n}, {gap:?}"
        );
        let rates = gap.map_or(PairRates::steep_at_order_two(n), |leave| PairRates {
            enter: leave / 3.0,
            leave,
        });
        let floor = floor_nats(second_order_floor(n, rates));
        assert!(
            (0.0..proved_ceiling(2, 2, n).nats()).contains(&floor),
            "{n}, {gap:?}"
        );
    }
}

#[test]
fn the_three_state_floor_overtakes_the_two_state_ceiling_near_1_6_million() {
    let is_above = |n| {
        let ceiling = two_state_ceiling(n, None).unwrap().risk.nats();
        floor_nats(three_state_floor(n, PairRates::steep(n, None))) > ceiling
    };
    assert!(!is_above(1_500_000) && is_above(1_700_000));
}

#[test]
fn the_closed_form_ceiling_lies_over_each_chains_own() {
    let chains: Vec<Chain> = iproduct!(KINDS, [(2, 1), (4, 1), (2, 3)])
        .map(|(kind, (states, order))| random_chain(kind, states, order, 0))
        .collect();
    for (chain, n) in iproduct!(&chains, [4, 1000, MAX_LENGTH]) {
        let own = exact::risk(chain, n, Estimator::Cesaro).unwrap().nats();
        assert!(
            own < proved_ceiling(chain.states(), chain.order(), n).nats(),
            "{n}, {chain:?}"
        );
    }
}
