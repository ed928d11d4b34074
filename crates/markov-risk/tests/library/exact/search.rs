//! The search for a worst chain, on more than two states.

use itertools::iproduct;
use markov_risk::Incremental;
use markov_risk::chain::Start;
use markov_risk::estimator::Estimator;
use markov_risk::risk::minimax::{WorstChain, WorstChainSearch};
use test_support::{assert_close, chain_of};

use super::exact_nats;

fn worst_of(mut search: WorstChainSearch) -> WorstChain {
    search.run_to_end();
    search.worst().unwrap().clone()
}

#[test]
fn no_cycle_or_absorbing_state_beats_the_search() {
    let plain = [
        "0,1,0;0,0,1;1,0,0",
        "0,1,0;1,0,0;1,0,0",
        "1,0,0;1,0,0;1,0,0",
    ];
    for (c, n) in iproduct!([0.1, 10.0], [5, 100]) {
        let rule = Estimator::AddC(c);
        let found = worst_of(WorstChainSearch::new(3, n, rule, None).unwrap());
        for matrix in plain {
            let risk = exact_nats(&chain_of(matrix, n, &[]), n, rule);
            assert!(
                found.risk.nats() > risk * (1.0 - 1e-5),
                "{c}, {n}, {matrix}"
            );
        }
    }
}

#[test]
fn a_search_from_the_first_state_beats_a_slow_line_from_there() {
    let (n, rule) = (10_000, Estimator::ADD_ONE);
    let search = WorstChainSearch::new(3, n, rule, None).unwrap();
    let found = worst_of(search.starting_in_first_state().quick(None));
    assert_eq!(found.chain.start(), Start::Fixed(0));
    assert_eq!(found.risk.nats(), exact_nats(&found.chain, n, rule));
    let line = chain_of("*,1.6/n,0;0,*,1.6/n;0,0,1", n, &[]);
    let line = line.with_start(Start::Fixed(0)).unwrap();
    assert!(found.risk.nats() > exact_nats(&line, n, rule));
}

#[test]
fn quick_searches_along_n_come_within_a_percent_of_full_ones() {
    for (c, gap) in [(1.0, None), (0.5, Some(0.01))] {
        let search = |n| WorstChainSearch::new(3, n, Estimator::AddC(c), gap).unwrap();
        let mut last: Option<(WorstChain, u64)> = None;
        for n in [10, 100, 10_000, 1_000_000] {
            let neighbour = last.as_ref().map(|(worst, n)| (&worst.chain, *n));
            let quick = worst_of(search(n).quick(neighbour));
            let full = worst_of(search(n));
            assert_close(quick.risk.nats(), full.risk.nats(), 0.01, (c, gap, n));
            last = Some((quick, n));
        }
    }
}
