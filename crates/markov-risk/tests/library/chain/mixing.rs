//! Mixing times against closed forms and against stepping one step at a time.

use itertools::Itertools;
use markov_risk::chain::MAX_LENGTH;
use markov_risk::chain::mixing::MixingTime;
use markov_risk::chain::structure::{stationary_distribution, steps_from};
use test_support::{assert_close, chain_of, mixing_of};

use super::member;

#[test]
fn a_lazy_chain_forgets_at_its_refresh_rate() {
    for g in [0.9, 0.3, 1e-4, 1e-9, 1e-16] {
        let mixing = mixing_of(&member("lazy-3", 3, 10, &[('g', g)]));
        let rate = -(-g).ln_1p();
        for &(steps, distance) in &mixing.curve {
            assert_close(distance, 2.0 / 3.0 * (-rate * steps as f64).exp(), 1e-11, g);
        }
        let MixingTime::Steps(steps) = mixing.time else {
            panic!("{g}: {:?}", mixing.time)
        };
        assert_close(steps as f64, ((8f64 / 3.0).ln() / rate).ceil(), 1e-12, g);
    }
}

#[test]
fn the_mixing_time_is_the_one_found_step_by_step() {
    for (key, states) in [
        ("cycle", 9),
        ("birth-death", 12),
        ("second-order-sticky", 2),
        ("two-clusters", 5),
    ] {
        let chain = member(key, states, 200, &[('p', 0.6), ('q', 0.3), ('b', 0.01)]);
        let distribution = stationary_distribution(&chain);
        let time_from = |start| {
            let mut now = (0..distribution.len())
                .map(|context| f64::from(context == start))
                .collect_vec();
            (1..).find(|_| {
                let mut next = vec![0.0; distribution.len()];
                for (from, mass) in now.iter().enumerate() {
                    steps_from(&chain, from)
                        .for_each(|(to, probability)| next[to] += mass * probability);
                }
                now = next;
                now.iter()
                    .zip(&distribution)
                    .map(|(a, b)| (a - b).abs())
                    .sum::<f64>()
                    <= 0.5
            })
        };
        let slowest = (0..distribution.len()).filter_map(time_from).max().unwrap();
        assert_eq!(mixing_of(&chain).time, MixingTime::Steps(slowest), "{key}");
    }
}

#[test]
fn a_nearly_periodic_chain_mixes_as_slowly_as_a_sticky_one() {
    let MixingTime::Steps(steps) = mixing_of(&chain_of("1/n,*;*,1/n", MAX_LENGTH, &[])).time else {
        panic!()
    };
    assert_close(steps as f64, 2f64.ln() / 2e-15, 1e-12, ());
}

#[test]
fn chains_that_never_mix_level_off() {
    for (text, level) in [
        ("0,1,0;0,0,1;1,0,0", 2.0 / 3.0),
        ("1,0,0;1e-9,*,1e-9;0,0,1", 0.5),
    ] {
        let mixing = mixing_of(&chain_of(text, 10, &[]));
        assert_eq!(mixing.time, MixingTime::Never);
        assert_close(mixing.curve.last().unwrap().1, level, 1e-12, text);
    }
    assert_eq!(
        mixing_of(&chain_of("*,1e-30;1e-30,*", 10, &[])).time,
        MixingTime::TooLong
    );
}

#[test]
fn a_distance_of_exactly_a_quarter_counts_as_mixed() {
    assert_eq!(
        mixing_of(&chain_of("*,0.25;0.25,*", 10, &[])).time,
        MixingTime::Steps(1)
    );
}
