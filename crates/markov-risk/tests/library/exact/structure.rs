//! Classes, periods and stationary distributions.

use markov_risk::chain::Chain;
use markov_risk::chain::structure::{
    Classes, is_reversible, stationary_distribution, transition_matrix,
};
use test_support::random::assorted_chains;
use test_support::{assert_close, chain_of};

fn birth_and_death(states: usize, up: f64, down: f64) -> Chain {
    let mut rows = vec![vec![0.0; states]; states];
    for (i, row) in rows.iter_mut().enumerate() {
        row[i] = 1.0 - up - down;
        row[(i + 1).min(states - 1)] += up;
        row[i.saturating_sub(1)] += down;
    }
    Chain::from_rows(&rows).unwrap()
}

#[test]
fn under_the_stationary_distribution_as_much_enters_each_context_as_leaves_it() {
    for chain in assorted_chains(&[(2, 1), (3, 1), (9, 1), (2, 4), (3, 2)], 10) {
        let (distribution, matrix) = (stationary_distribution(&chain), transition_matrix(&chain));
        assert_close(distribution.iter().sum(), 1.0, 1e-14, &chain);
        for i in 0..distribution.len() {
            let others = || (0..distribution.len()).filter(move |&j| j != i);
            let entering: f64 = others().map(|j| distribution[j] * matrix[(j, i)]).sum();
            let leaving: f64 = others().map(|j| distribution[i] * matrix[(i, j)]).sum();
            assert!(
                (entering - leaving).abs() <= 1e-13 * leaving + f64::MIN_POSITIVE,
                "{chain:?}"
            );
        }
    }
}

#[test]
fn a_long_birth_and_death_chain_is_reversible_with_a_geometric_distribution() {
    let chain = birth_and_death(128, 0.5, 0.001);
    assert!(is_reversible(&chain));
    for (below_top, &probability) in (0..110).zip(stationary_distribution(&chain).iter().rev()) {
        assert_close(
            probability,
            0.998 * 0.002_f64.powi(below_top),
            1e-12,
            below_top,
        );
    }
}

#[test]
fn two_wells_share_the_distribution_across_a_barrier_whose_probability_underflows() {
    let text = "*,1e-300,0,0,0;*,0,1e-300,0,0;0,0.25,0,0.75,0;0,0,1e-300,0,*;0,0,0,1e-300,*";
    let distribution = stationary_distribution(&chain_of(text, 2, &[]));
    assert_close(distribution[0], 0.25, 1e-14, ());
    assert_close(distribution[4], 0.75, 1e-14, ());
}

#[test]
fn of_several_stationary_distributions_a_uniform_start_picks_one() {
    let distribution = stationary_distribution(&chain_of(
        "1,0,0,0;1e-200,*,3e-200,0;0,0,0,1;0,0,1,0",
        2,
        &[],
    ));
    for (actual, sixteenths) in distribution.into_iter().zip([5.0, 0.0, 5.5, 5.5]) {
        assert_close(actual, sixteenths / 16.0, 1e-14, ());
    }
}

#[test]
fn classes_and_periods_follow_the_zero_entries() {
    let text = "0,0.5,0,0,0.5;0,0,1,0,0;0,*,0,1e-300,0;0,0,1,0,0;0,0,0,0.5,0.5";
    let classes = Classes::of(&chain_of(text, 2, &[]));
    let found: Vec<_> = classes
        .all()
        .iter()
        .map(|class| (class.members.clone(), class.is_closed, class.period))
        .collect();
    assert_eq!(
        found,
        [
            (vec![0], false, None),
            (vec![1, 2, 3], true, Some(2)),
            (vec![4], false, Some(1))
        ]
    );
}

#[test]
fn a_ring_is_reversible_only_if_it_turns_both_ways_alike() {
    assert!(is_reversible(&chain_of(
        "*,0.1,0.2;0.3,*,0.4;0.3,0.2,*",
        2,
        &[]
    )));
    assert!(!is_reversible(&chain_of(
        "*,0.1,0.2;0.3,*,0.4;0.3,0.21,*",
        2,
        &[]
    )));
    assert!(!is_reversible(&chain_of(
        "*,1e-300,0;0,*,1e-300;1e-300,0,*",
        2,
        &[]
    )));
}
