//! Each prior's lower bound, against the posterior mean's risk summed over paths.
//!
//! The sum takes a few thousand chains of the prior as the prior, and the bound is a mean over
//! draws, so each is off by a percent or two.

use std::ops::RangeInclusive;

use markov_risk::Incremental;
use markov_risk::chain::Chain;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::structure::{is_reversible, stationary_distribution};
use markov_risk::risk::minimax::priors::{
    FinitePrior, Generator, HiddenBlock, MixingPrior, Prior, Sampling, StickyPrior,
};
use rand::SeedableRng;
use test_support::definitions::divergence;

/// The bound's share of the sum, if the two differ by sampling alone.
const SAME: RangeInclusive<f64> = 0.96..=1.04;
/// Its share if the predictor is also told a tree. With two states the start gives the tree away.
const TOLD_A_TREE: RangeInclusive<f64> = 0.8..=1.0;

fn members(prior: &impl Prior, count: usize) -> Vec<Chain> {
    let mut rng = Generator::seed_from_u64(u64::MAX);
    (0..count).map(|_| prior.draw_chain(&mut rng)).collect()
}

/// A sum over the paths whose every step is counted.
struct PathSum<'a> {
    chains: &'a [Chain],
    /// Whether a step from a context to a symbol is counted.
    is_counted: fn(usize, usize) -> bool,
}

impl PathSum<'_> {
    /// `weights` holds each chain's probability jointly with the path so far.
    fn risk(&self, context: usize, weights: &[f64], steps_left: u64) -> f64 {
        let symbols = 0..self.chains[0].states();
        let rows = || {
            self.chains
                .iter()
                .map(|chain| chain.row(context))
                .zip(weights)
        };
        let extended = |symbol: usize| rows().map(move |(row, weight)| weight * row[symbol]);
        let evidence: f64 = weights.iter().sum();
        if evidence == 0.0 {
            return 0.0;
        }
        if steps_left == 0 {
            let guess = Vec::from_iter(symbols.map(|j| extended(j).sum::<f64>() / evidence));
            let possible = rows().filter(|(_, weight)| **weight > 0.0);
            return possible
                .map(|(row, weight)| weight * divergence(row, &guess))
                .sum();
        }
        let onward = |symbol| {
            let next = self.chains[0].next_context(context, symbol);
            self.risk(next, &Vec::from_iter(extended(symbol)), steps_left - 1)
        };
        symbols
            .filter(|&symbol| (self.is_counted)(context, symbol))
            .map(onward)
            .sum()
    }

    /// The risk on the paths from one context, with a uniform prior and a stationary start.
    fn risk_from(&self, context: usize, n: u64) -> f64 {
        let start = |chain| stationary_distribution(chain)[context] / self.chains.len() as f64;
        let weights = Vec::from_iter(self.chains.iter().map(start));
        self.risk(context, &weights, n - self.chains[0].order() as u64)
    }
}

fn over_all_paths(chains: &[Chain]) -> PathSum<'_> {
    let is_counted = |_, _| true;
    PathSum { chains, is_counted }
}

fn bayes_risk(chains: &[Chain], n: u64) -> f64 {
    let starts = 0..chains[0].contexts();
    starts
        .map(|start| over_all_paths(chains).risk_from(start, n))
        .sum()
}

fn mean_risk(prior: &impl Prior, draws: u64) -> f64 {
    let mut rng = Generator::seed_from_u64(u64::MAX - 1);
    (0..draws).map(|_| prior.draw_risk(&mut rng)).sum::<f64>() / draws as f64
}

#[track_caller]
fn assert_share(prior: impl Prior, sum: f64, shares: RangeInclusive<f64>) {
    let share = mean_risk(&prior, 6000) / sum;
    assert!(shares.contains(&share), "{share} for {}", prior.source());
}

#[test]
fn chains_that_mix_give_their_bayes_risk_less_what_a_tree_tells() {
    for (states, order, n, shares) in [
        (2, 1, 10, SAME),
        (3, 1, 7, TOLD_A_TREE),
        (2, 2, 10, TOLD_A_TREE),
    ] {
        let prior = MixingPrior::new(states, order, n);
        let sum = bayes_risk(&members(&prior, 4000), n);
        assert_share(prior, sum, shares);
    }
}

#[test]
fn a_list_of_reversible_chains_gives_its_bayes_risk() {
    let prior = FinitePrior::new(6, 0.6).unwrap();
    let sum = bayes_risk(&members(&prior, 10_000), 6);
    assert_share(prior, sum, SAME);
}

#[test]
fn a_sticky_prior_gives_the_risk_of_its_weighted_chains_on_paths_from_the_first_context() {
    let n = 7;
    for prior in [
        StickyPrior::three_states(n),
        StickyPrior::binary_second_order(n),
    ] {
        let chains = members(&prior, 10_000);
        let weight = |chain| stationary_distribution(chain)[0].recip();
        // A chain's weight 1/π_1, times the probability π_1 of the start, is the same for all.
        let joint = vec![chains.iter().map(weight).sum::<f64>().recip(); chains.len()];
        let sum = over_all_paths(&chains).risk(0, &joint, n - chains[0].order() as u64);
        // The bound divides by an upper bound on the mean weight, which at this n is 5% over it.
        assert_share(prior, sum, 0.9..=1.0);
    }
}

#[test]
fn a_hidden_block_gives_its_risk_on_the_paths_that_never_return() {
    let n = 10;
    for (states, gap) in [(3, None), (4, None), (3, Some(0.1))] {
        let prior = HiddenBlock::new(states, n, gap).unwrap();
        let chains = &members(&prior, 3000);
        let is_counted = |from, to| from == 0 || to > 0;
        assert_share(prior, PathSum { chains, is_counted }.risk_from(0, n), SAME);
    }
}

#[test]
fn the_priors_for_an_assumed_gap_keep_it_and_are_reversible() {
    for gap in [1e-6, 0.01, 0.5, 0.9] {
        let mut chains = members(&FinitePrior::new(30, gap).unwrap(), 200);
        let hidden = HiddenBlock::new(3, 1_000_000_000, Some(gap));
        chains.extend(hidden.iter().flat_map(|prior| members(prior, 200)));
        for chain in chains {
            assert!(is_reversible(&chain), "{chain:?}");
            assert!(
                Spectrum::of(&chain).absolute_gap > gap * (1.0 - 1e-6),
                "{chain:?}"
            );
        }
    }
}

#[test]
fn a_sampled_bound_lies_just_under_the_mean_of_ten_times_as_many_fresh_draws() {
    fn check(prior: impl Prior + 'static) {
        let mean = mean_risk(&prior, 10 * prior.draws());
        let mut sampling = Sampling::new(prior);
        sampling.run_to_end();
        let share = sampling.bound().risk.nats() / mean;
        assert!(
            (0.93..1.0).contains(&share),
            "{share} for {:?}",
            sampling.bound().source
        );
    }
    check(MixingPrior::new(3, 1, 100));
    check(MixingPrior::new(16, 1, 1000));
    check(StickyPrior::three_states(1_000_000));
    check(StickyPrior::binary_second_order(1_000_000));
    check(HiddenBlock::new(128, 1_000_000_000, None).unwrap());
    check(FinitePrior::new(100, 0.5).unwrap());
}
