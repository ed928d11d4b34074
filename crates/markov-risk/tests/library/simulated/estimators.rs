use itertools::Itertools;
use markov_risk::estimator::{CesaroScorer, Estimator, Evidence, Learner, Lookback, kl_loss};
use test_support::random::{Kind, assorted_chains, random_chain};
use test_support::{assert_close, chain_of, definitions};

use super::{STICKY, estimators_for, symbols};

#[test]
fn each_estimator_follows_its_definition_on_every_prefix() {
    for (chain, seed) in assorted_chains(&[(2, 1), (3, 1), (2, 3), (5, 2)], 4).zip(0..) {
        let (states, order, rules) = (chain.states(), chain.order(), estimators_for(&chain));
        let path = symbols(&chain, 40, seed);
        let wide = path.iter().map(|&s| usize::from(s)).collect_vec();
        let mut learner = Learner::new(states, order, &rules);
        for length in 1..=path.len() {
            learner.observe(path[length - 1]);
            for &rule in rules.iter().filter(|_| length >= order) {
                let expected = definitions::guess(rule, &wide[..length], states, order);
                let at_once = rule.predict(&path[..length], states, order);
                for guess in [at_once, learner.predict(rule)] {
                    for (&probability, &expected) in guess.iter().zip_eq(&expected) {
                        assert_close(probability, expected, 1e-13, (rule, &path[..length]));
                    }
                }
            }
        }
    }
}

#[test]
fn hybrid_is_bold_only_after_a_single_change() {
    let assumed_gap = Some(0.05);
    let leaving = |path: &[u8]| Estimator::Hybrid { assumed_gap }.predict(path, 2, 1)[0];
    let step = [[0; 26].as_slice(), &[1; 4]].concat();
    assert_close(
        leaving(&step),
        1.0 / (4.0 * 20f64.ln()),
        1e-15,
        "one change",
    );
    assert_close(leaving(&[0, 1, 0, 1, 1]), 1.5 / 3.0, 1e-15, "three changes");
    assert_close(leaving(&[1, 1, 1]), 0.5 / 3.0, 1e-15, "no change");
}

#[test]
fn order_zero_counts_plain_frequencies() {
    let mut learner = Learner::new(2, 0, &[Estimator::Cesaro]);
    [1, 1].into_iter().for_each(|s| learner.observe(s));
    assert_eq!(learner.predict(Estimator::ADD_ONE), [0.25, 0.75]);
    let expected = (1.0 / 2.0 + 2.0 / 3.0 + 3.0 / 4.0) / 3.0;
    assert_close(learner.predict(Estimator::Cesaro)[1], expected, 1e-15, ());
}

#[test]
fn no_transition_is_counted_across_a_break() {
    let mut learner = Learner::new(2, 1, &[Estimator::Cesaro]);
    [0, 0].into_iter().for_each(|s| learner.observe(s));
    learner.interrupt();
    [1, 0].into_iter().for_each(|s| learner.observe(s));
    assert_close(learner.predict(Estimator::ADD_ONE)[0], 2.0 / 3.0, 1e-15, ());
    let expected = (1.0 / 2.0 + 1.0 / 2.0 + 2.0 / 3.0) / 3.0;
    assert_close(learner.predict(Estimator::Cesaro)[0], expected, 1e-15, ());
}

#[test]
fn running_cesaro_keeps_ten_digits_on_long_paths() {
    let sticky = chain_of(STICKY, 30_000, &[]);
    let wide = random_chain(Kind::Sparse, 9, 1, 1);
    for chain in [sticky, wide, random_chain(Kind::Dense, 2, 2, 1)] {
        let (states, order) = (chain.states(), chain.order());
        let path = symbols(&chain, 300_000, 5);
        let mut learner = Learner::new(states, order, &[Estimator::Cesaro]);
        for (length, &symbol) in (1..).zip(&path) {
            learner.observe(symbol);
            if length % 9973 == 0 {
                let expected = Estimator::Cesaro.predict(&path[..length], states, order);
                for (probability, expected) in
                    learner.predict(Estimator::Cesaro).iter().zip(expected)
                {
                    assert_close(*probability, expected, 1e-10, length);
                }
            }
        }
    }
}

#[test]
fn kl_loss_follows_its_definition() {
    let truth = [0.2, 0.0, 0.5, 0.3];
    for guess in [
        [0.25; 4],
        [0.2001, 0.01, 0.49, 0.2999],
        [1e-30, 0.5, 0.25, 0.25],
    ] {
        let expected = definitions::divergence(&truth, &guess);
        assert_close(kl_loss(&truth, &guess), expected, 1e-13, guess);
    }
    assert_eq!(kl_loss(&truth, &[0.5, 0.0, 0.5, 0.0]), f64::INFINITY);
    assert_eq!(kl_loss(&truth, &truth), 0.0);
}

#[test]
fn a_loss_near_ten_to_the_minus_fifteen_keeps_its_digits() {
    let sticky = kl_loss(&[1.0 - 1e-15, 1e-15], &[1.0 - 2e-15, 2e-15]);
    assert_close(sticky, 1e-15 * (1.0 - 2f64.ln()), 1e-12, "sticky");
    let shift = 2f64.powi(-25);
    let fair = kl_loss(&[0.5, 0.5], &[0.5 + shift, 0.5 - shift]);
    assert_close(fair, 2.0 * shift * shift, 1e-12, "fair");
}

#[test]
fn scoring_each_symbol_gives_cesaros_probabilities_to_eleven_digits() {
    // The rare symbols wait thousands of visits.
    let skewed = chain_of("*,0.3,1e-4;0.5,*,1e-3;0.5,*,0", 10, &[]);
    for chain in [skewed, chain_of(STICKY, 30_000, &[])] {
        let path = symbols(&chain, 200_000, 5);
        let mut scorer = CesaroScorer::new(3, 1, path.len());
        for (time, step) in path.windows(2).enumerate() {
            let (context, symbol) = (usize::from(step[0]), usize::from(step[1]));
            let probability = scorer.observe(context, time as u32, symbol);
            if time % 4999 == 0 || chain.row(context)[symbol] < 2e-4 {
                let expected = Estimator::Cesaro.predict(&path[..=time], 3, 1)[symbol];
                assert_close(probability, expected, 1e-11, time);
            }
        }
    }
}

/// As the simulation skims at its shortest: 128 chunks, after a lead of 32 in steps and in visits.
#[test]
fn skimming_old_chunks_moves_cesaros_mean_loss_by_less_than_a_hundredth_of_a_percent() {
    let (chunk, chunks, lead) = (512, 128, 32);
    let n = chunk * chunks + 1;
    for table in [STICKY, "*,30/n,0;0.5,*,0.3;0,0.3,*"] {
        let chain = chain_of(table, n as u64, &[]);
        let (mut exact, mut skimmed) = (0.0, 0.0);
        for seed in 0..2000 {
            let path = symbols(&chain, n, seed);
            let last = path[n - 1];
            let mut lookback = Lookback::new(3, 1, path[0].into(), last.into());
            for (index, start) in (0..n - 1).step_by(chunk).rev().enumerate() {
                let (stretch, mut counts) = (&path[start..=start + chunk], [0; 3]);
                for step in stretch.windows(2) {
                    counts[usize::from(step[1])] += u32::from(step[0] == last);
                }
                let is_slight = lead * counts.iter().sum::<u32>() <= lookback.visits();
                match index >= lead as usize && is_slight {
                    true => lookback.skim(chunk as u32, &counts),
                    false => lookback.read(stretch),
                }
            }
            let truth = chain.row(last.into());
            exact += kl_loss(truth, &Estimator::Cesaro.predict(&path, 3, 1));
            skimmed += kl_loss(truth, &Estimator::Cesaro.guess(&lookback));
        }
        assert_close(skimmed, exact, 1e-4, table);
    }
}
