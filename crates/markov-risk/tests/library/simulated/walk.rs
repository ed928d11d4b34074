use itertools::Itertools;
use markov_risk::Incremental;
use markov_risk::chain::{Chain, Start};
use markov_risk::estimator::Estimator;
use markov_risk::risk::walk::{Snapshot, Walk};
use test_support::random::assorted_chains;
use test_support::{chain_of, definitions};

use super::{STICKY, estimators_for, symbols};

fn at(walk: &mut Walk, step: u64) -> Snapshot {
    walk.seek(step);
    walk.run_to_end();
    walk.snapshot()
}

fn context_after(chain: &Chain, path: &[u8]) -> usize {
    (path.iter()).fold(0, |context, &s| chain.next_context(context, s.into()))
}

#[test]
fn a_snapshot_describes_the_first_symbols_of_the_trajectory() {
    let lengths = [5, 77, 601, 20_011].into_iter().cycle();
    for (chain, n) in assorted_chains(&[(2, 1), (4, 1), (2, 3)], 1).zip(lengths) {
        let (rules, path) = (estimators_for(&chain), symbols(&chain, n, 9));
        let (states, order) = (chain.states(), chain.order());
        let mut walk = Walk::new(&chain, n as u64, &rules, 9);
        for step in [order, order + 1, n, n * 2 / 3] {
            let (shot, seen) = (at(&mut walk, step as u64), &path[..step]);
            assert_eq!(shot.context, context_after(&chain, seen));
            let previous = (step > order).then(|| context_after(&chain, &seen[..step - 1]));
            assert_eq!(shot.previous, previous);
            assert_eq!(shot.recent, seen[step.saturating_sub(40)..]);
            assert_eq!(shot.truth, chain.row(shot.context));

            let bin = |place: usize| place * n.min(600) / n;
            let mut strip = vec![vec![0; states]; bin(step - 1) + 1];
            for (place, &symbol) in seen.iter().enumerate() {
                strip[bin(place)][usize::from(symbol)] += 1;
            }
            assert_eq!(shot.strip, strip);

            let steps = shot.history.iter().map(|point| point.0).collect_vec();
            assert!(steps.is_sorted_by(|a, b| a < b) && steps.len() <= 601);
            assert!(n > 600 || steps.len() == step + 1 - order);
            assert_eq!(shot.history.last(), Some(&(step as u64, shot.losses)));
            for (step, losses) in shot.history.iter().rev().step_by(17) {
                let seen = &path[..*step as usize];
                for (rule, &loss) in rules.iter().zip_eq(losses) {
                    let truth = chain.row(context_after(&chain, seen));
                    let guess = rule.predict(seen, states, order);
                    let expected = definitions::divergence(truth, &guess);
                    assert!(loss == expected || (loss - expected).abs() < 1e-11);
                }
            }
        }
    }
}

#[test]
fn seeking_back_and_forth_shows_what_a_fresh_walk_shows() {
    let (n, rules) = (2_000_000, [Estimator::ADD_ONE, Estimator::Cesaro]);
    let fresh = || Walk::new(&chain_of(STICKY, n, &[]), n, &rules, 4);
    let mut walk = fresh();
    for step in [1_500_000, 700_001, 700_002, 3, 1_200_000, n] {
        assert_eq!(at(&mut walk, step), at(&mut fresh(), step));
    }
}

#[test]
fn the_history_holds_the_spike_of_a_single_rare_visit() {
    let n = 1_000_000;
    let chain = chain_of("*,5/n;0.9,*", n, &[]);
    let chain = chain.with_start(Start::Fixed(0)).unwrap();
    let path = symbols(&chain, n as usize, 2);
    let entry = path.iter().position(|&symbol| symbol == 1).unwrap() as u64 + 1;
    let history = at(&mut Walk::new(&chain, n, &[Estimator::ADD_ONE], 2), n).history;
    assert!(
        history
            .iter()
            .any(|(step, losses)| *step == entry && losses[0] > 0.3)
    );
}
