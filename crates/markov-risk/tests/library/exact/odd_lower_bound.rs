//! The lower bound for odd k is the Bayes risk of the widened prior (50) in the chain (44).

use std::f64::consts::E;

use gauss_quad::GaussLegendre;
use itertools::{Itertools, iproduct};
use markov_risk::chain::Chain;
use markov_risk::risk::minimax::{
    PairRates, odd_lower_bound, proved_upper_bound, three_state_lower_bound,
};
use test_support::assert_close;

use super::lower_bounds::{bayes_risk, lower_bound_nats};

const FIVE_DIGITS: f64 = 1e-5;

fn rates(enter: f64, leave: f64) -> PairRates {
    PairRates { enter, leave }
}

fn of_the_paper(n: u64) -> PairRates {
    rates(1.0 / n as f64, 1.0 / n as f64)
}

/// Five states, with u₁₁, u₁₂ and u₂₂ uniform on [0, ½], by a product of Gauss rules.
fn five_state_prior(PairRates { enter, leave }: PairRates) -> Vec<(f64, Chain)> {
    let rule = GaussLegendre::new(10.try_into().unwrap());
    // The smooth step tames the logarithms at both ends.
    let draws = rule
        .iter()
        .map(|(node, weight)| (node.midpoint(1.0), weight / 2.0))
        .map(|(t, weight)| (6.0 * t * (1.0 - t) * weight, t * t * (3.0 - 2.0 * t) / 2.0));
    let member = |(first, between, second): ((f64, f64), (f64, f64), (f64, f64))| {
        let u = [[first.1, between.1], [between.1, second.1]];
        let entry = |from: usize, to: usize| match (from, to) {
            (0, 0) => 1.0 - enter,
            (0, _) => enter / 4.0,
            (_, 0) => leave,
            _ if from % 2 == to % 2 => (1.0 - leave) * u[(from - 1) / 2][(to - 1) / 2],
            _ => (1.0 - leave) * (0.5 - u[(from - 1) / 2][(to - 1) / 2]),
        };
        let rows = [0, 1, 2, 3, 4].map(|from| [0, 1, 2, 3, 4].map(|to| entry(from, to)));
        let weight = first.0 * between.0 * second.0;
        (weight, Chain::from_rows(&rows).unwrap())
    };
    iproduct!(draws.clone(), draws.clone(), draws)
        .map(member)
        .collect()
}

#[test]
fn five_state_lower_bound_is_the_risk_of_the_posterior_mean_over_every_path() {
    for (n, rates) in [(2, rates(0.5, 0.5)), (4, rates(0.3, 0.1))] {
        let expected = bayes_risk(&five_state_prior(rates), n, |_| true);
        assert_close(
            lower_bound_nats(odd_lower_bound(5, n, rates)),
            expected,
            FIVE_DIGITS,
            n,
        );
    }
}

/// The Bayes risk of a uniform coin: the mean entropy of add-one's guess, less the coin's ½ nat.
fn coin_risk(tosses: usize) -> f64 {
    let guesses = (0..=tosses).map(|heads| (heads + 1) as f64 / (tosses + 2) as f64);
    let entropy: f64 = guesses.map(|q| -2.0 * q * q.ln()).sum();
    entropy / (tosses + 1) as f64 - 0.5
}

/// The risk owed to a step from pair 1 to pair `next`, from the joint distribution of the pair that
/// a path is in and the tosses of that step's coin. Pair 0 is the sticky state.
fn risk_of_step(pairs: usize, next: usize, n: usize, PairRates { enter, leave }: PairRates) -> f64 {
    let even = 1.0 / pairs as f64;
    let row = |inner: f64, to| if to == 0 { 1.0 - inner } else { inner * even };
    let mut distribution = vec![vec![0.0; n + 1]; pairs + 1];
    for (pair, distribution) in distribution.iter_mut().enumerate() {
        distribution[0] = row(enter / (enter + leave), pair);
    }
    for _ in 1..n {
        let mut later = vec![vec![0.0; n + 1]; pairs + 1];
        for (from, to, tosses) in iproduct!(0..=pairs, 0..=pairs, 0..n) {
            let probability = row(if from == 0 { enter } else { 1.0 - leave }, to);
            let is_toss = (from, to) == (1, next) || (from, to) == (next, 1);
            later[to][tosses + usize::from(is_toss)] += distribution[from][tosses] * probability;
        }
        distribution = later;
    }
    let risks = distribution[1].iter().enumerate();
    let risk: f64 = risks.map(|(tosses, mass)| mass * coin_risk(tosses)).sum();
    risk * (1.0 - leave) * even
}

#[test]
fn merging_pairs_into_blocks_leaves_the_lower_bound_as_it_is() {
    let cases = [(9, rates(0.9, 0.6)), (200, of_the_paper(200))];
    for (pairs, (n, rates)) in iproduct!([2, 3, 7], cases) {
        let from_one_pair: f64 = (1..=pairs)
            .map(|next| risk_of_step(pairs, next, n, rates))
            .sum();
        let lower_bound = lower_bound_nats(odd_lower_bound(2 * pairs + 1, n as u64, rates));
        assert_close(
            lower_bound,
            pairs as f64 * from_one_pair,
            FIVE_DIGITS,
            (pairs, n),
        );
    }
}

#[test]
fn at_three_states_it_is_the_three_state_lower_bound() {
    for n in [2, 100, 10u64.pow(15)] {
        let [odd, three] = [
            odd_lower_bound(3, n, of_the_paper(n)),
            three_state_lower_bound(n, of_the_paper(n)),
        ];
        assert_close(lower_bound_nats(odd), lower_bound_nats(three), 1e-7, n);
    }
}

/// A path entered ℓ steps ago with probability 1/(2en), as in (45), and each coin then costs
/// 1/(2ℓ).
#[test]
fn each_coin_adds_the_same_slope_in_log_n() {
    let scaled = |n: u64| n as f64 * lower_bound_nats(odd_lower_bound(127, n, of_the_paper(n)));
    let slope = (scaled(10u64.pow(15)) - scaled(10u64.pow(12))) / 1000f64.ln();
    assert_close(slope, (63.0 * 64.0 / 2.0) / (4.0 * E), 1e-4, "k = 127");
}

#[test]
fn the_lower_bound_is_positive_and_under_the_proved_upper_bound() {
    let lengths = (2..12).chain((2..=15).map(|decade| 10u64.pow(decade)));
    for (states, n) in (3..=127).step_by(4).cartesian_product(lengths) {
        let lower_bound = lower_bound_nats(odd_lower_bound(states, n, of_the_paper(n)));
        let upper_bound = proved_upper_bound(states, 1, n).nats();
        assert!(
            0.0 < lower_bound && lower_bound < upper_bound,
            "k = {states}, n = {n}"
        );
    }
}

#[test]
fn an_even_k_has_no_lower_bound_of_its_own() {
    assert_eq!(odd_lower_bound(4, 100, of_the_paper(100)), None);
}
