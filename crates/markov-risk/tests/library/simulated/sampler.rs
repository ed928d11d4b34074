use itertools::Itertools;
use markov_risk::chain::sampler::{Generator, StepTable, Trajectory};
use markov_risk::chain::{Chain, Start};
use markov_risk::estimator::TransitionCounts;
use rand::SeedableRng;
use test_support::chain_of;
use test_support::random::{Kind, assorted_chains, random_chain};

use super::symbols;

/// Pearson's statistic of each symbol given `memory` symbols, in standard deviations.
fn misfit(chain: &Chain, path: &[u8], memory: usize) -> f64 {
    let mut counts = TransitionCounts::new(chain.states(), memory);
    path.iter().for_each(|&symbol| counts.observe(symbol));
    let (mut statistic, mut freedom) = (0.0, 0.0_f64);
    for past in 0..chain.states().pow(memory as u32) {
        let visits = f64::from(counts.row(past).iter().sum::<u32>());
        for (&count, probability) in
            (counts.row(past).iter()).zip(chain.row(past % chain.contexts()))
        {
            assert!(count == 0 || *probability > 0.0, "an impossible step");
            let variance = visits * probability * (1.0 - probability);
            if variance > 5.0 {
                statistic += (f64::from(count) - visits * probability).powi(2) / variance;
                freedom += 1.0;
            }
        }
    }
    // The cells of a row are tied, which at most doubles the variance.
    (statistic - freedom) / (4.0 * freedom.max(4.0)).sqrt()
}

#[test]
fn steps_follow_the_row_of_their_context_and_nothing_older() {
    let shapes = [
        (2, 1),
        (3, 1),
        (10, 1),
        (16, 1),
        (128, 1),
        (2, 8),
        (3, 2),
        (16, 2),
    ];
    for (chain, seed) in assorted_chains(&shapes, 1).zip(0..) {
        let path = symbols(&chain, 1_000_000, seed);
        let longer = 1000_usize.ilog(chain.states()) as usize;
        for memory in [chain.order(), longer.max(chain.order())] {
            let misfit = misfit(&chain, &path, memory);
            assert!(misfit < 4.5, "{misfit} for {chain:?}");
        }
    }
}

#[test]
fn probabilities_far_below_one_ticket_are_honoured() {
    let mut trajectory = Trajectory::new(&chain_of("*,2e-7;1,0", 10, &[]), 1);
    let (mut buffer, mut visits) = (vec![0; 100_000], 0);
    for _ in 0..20_000 {
        trajectory.fill(&mut buffer);
        visits += buffer.iter().fold(0, |sum: u8, &s| sum.wrapping_add(s)) as u32;
    }
    // Poisson with mean 400, to four standard deviations.
    assert!((320..=480).contains(&visits), "{visits}");
}

#[test]
fn a_trajectory_does_not_depend_on_how_it_is_cut() {
    for chain in assorted_chains(&[(2, 1), (3, 3), (20, 1)], 1) {
        let (mut trajectory, mut pieces) = (Trajectory::new(&chain, 3), Vec::new());
        for length in (0..90).chain([1, 1000, 2]) {
            let mut piece = vec![0; length];
            trajectory.fill(&mut piece);
            pieces.extend(piece);
        }
        assert_eq!(pieces, symbols(&chain, pieces.len(), 3));
    }
}

#[test]
fn counting_moves_takes_the_steps_that_filling_writes() {
    let lengths = [1, 27, 1000, 70_001].into_iter().cycle();
    for (chain, steps) in assorted_chains(&[(2, 1), (3, 2), (16, 1)], 1).zip(lengths) {
        let (table, contexts) = (StepTable::new(&chain), chain.contexts());
        let (mut filling, mut counting) =
            (Generator::seed_from_u64(1), Generator::seed_from_u64(1));
        let mut path = vec![1; steps + 1];
        table.fill(1, &mut filling, &mut path[1..]);
        let (mut expected, mut moves) = (vec![0; contexts.pow(2)], vec![0; contexts.pow(2)]);
        for step in path.windows(2) {
            expected[usize::from(step[0]) * contexts + usize::from(step[1])] += 1;
        }
        let last = table.count(1, &mut counting, steps, &mut moves);
        assert_eq!((last, moves, counting), (path[steps], expected, filling));
    }
}

#[test]
fn a_fixed_start_spells_its_context_oldest_symbol_first() {
    let chain = random_chain(Kind::Dense, 3, 3, 0);
    let chain = chain.with_start(Start::Fixed(2 * 9 + 1)).unwrap();
    assert_eq!(symbols(&chain, 3, 8), [2, 0, 1]);
}

#[test]
fn the_first_symbol_follows_the_stationary_distribution() {
    let chain = chain_of("*,0.1;0.4,*", 10, &[]);
    let ones = (0..2500).filter(|&seed| symbols(&chain, 1, seed) == [1]);
    // Binomial with mean 500, to four standard deviations.
    assert!((420..=580).contains(&ones.count()));
}

/// Links in course notes rely on it.
#[test]
fn a_seed_keeps_its_trajectory() {
    let chain = chain_of("0.5,0.3,0.2;0.2,0.5,0.3;0.3,0.2,0.5", 10, &[]);
    let path = symbols(&chain, 100_000, 1);
    assert_eq!(
        path[99_970..].iter().join(""),
        "111011112110000002222121111222"
    );
}
