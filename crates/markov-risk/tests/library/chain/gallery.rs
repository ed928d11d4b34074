//! Each construction against the paper's formulas.

use itertools::Itertools;
use markov_risk::chain::MAX_LENGTH;
use markov_risk::chain::gallery::{GALLERY, find};
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::structure::stationary_distribution;
use test_support::AsText;
use test_support::{assert_close, chain_of};

use super::{evaluate, member};

#[test]
fn every_entry_opens_at_every_size_without_a_notice() {
    for entry in GALLERY {
        let sizes = entry
            .states
            .clone()
            .unwrap_or(entry.default_states..=entry.default_states);
        assert!(sizes.contains(&entry.default_states), "{}", entry.key);
        for states in sizes {
            let table = entry.table(states);
            let evaluated = evaluate(&table, entry.n, entry.letters).unwrap();
            assert_eq!(
                (evaluated.chain.states(), evaluated.notices.len()),
                (states, 0),
                "{}",
                entry.key
            );
        }
    }
}

#[test]
fn every_entry_sets_its_own_sliders_and_lasts_to_the_longest_trajectory() {
    for entry in GALLERY {
        let table = entry.table(entry.default_states);
        assert!(
            table.letters().into_iter().sorted().eq(entry
                .letters
                .iter()
                .map(|&(letter, _)| letter)
                .sorted()),
            "{}",
            entry.key
        );
        assert!(
            evaluate(&table, MAX_LENGTH, entry.letters).is_ok(),
            "{}",
            entry.key
        );
    }
}

#[test]
fn keys_are_distinct_and_groups_are_adjacent() {
    assert!(GALLERY.iter().map(|entry| entry.key).all_unique());
    assert!(GALLERY.iter().map(|entry| entry.group).dedup().all_unique());
}

#[test]
fn the_slider_g_is_the_absolute_gap() {
    let members = [
        ("lazy-2", 2),
        ("lazy-3", 3),
        ("lazy", 40),
        ("flip-flop", 2),
        ("random-reversible", 3),
        ("random-reversible", 40),
    ];
    for (key, states) in members {
        for g in [1e-15, 1e-6, 0.3, 0.9, 1.0] {
            let spectrum = Spectrum::of(&member(key, states, 100, &[('g', g)]));
            assert!(spectrum.reversible, "{key}");
            assert_close(spectrum.absolute_gap, g, 1e-9, key);
        }
    }
}

#[test]
fn chain_44_spends_half_its_time_in_the_sticky_state_and_has_gap_two_over_n() {
    for (states, n) in [
        (3, 9),
        (4, 1000),
        (5, MAX_LENGTH),
        (8, 100),
        (33, 1_000_000_000),
    ] {
        let chain = member("k-state-sticky", states, n, &[('p', 0.3)]);
        let (inner, distribution) = ((states - 1) as f64, stationary_distribution(&chain));
        assert_close(distribution[0], 0.5, 1e-13, states);
        for (i, &probability) in distribution.iter().enumerate().skip(1) {
            assert_close(probability, 0.5 / inner, 1e-13, states);
            for j in 1..states {
                assert_eq!(chain.row(i)[j], chain.row(j)[i]);
                let weight = chain.row(i)[j] * inner / (1.0 - 1.0 / n as f64);
                assert!(
                    (weight - 1.0).abs() < 0.5 + 1e-12,
                    "(50) keeps T within half of uniform"
                );
            }
        }
        assert_close(
            Spectrum::of(&chain).absolute_gap,
            2.0 / n as f64,
            1e-10,
            states,
        );
    }
}

#[test]
fn chain_130_is_reversible_with_the_stationary_distribution_131() {
    let n = 1000.0;
    for (key, order, states) in [
        ("k-state-order-2", 2, 3),
        ("k-state-order-2", 2, 6),
        ("k-state-order-3", 3, 5),
    ] {
        let chain = member(key, states, n as u64, &[('p', 0.3)]);
        let b = 0.5 - (2f64.powi(order) - 2.0) / n;
        let contexts = (0..order).map(|_| 0..states).multi_cartesian_product();
        for (context, probability) in contexts.zip_eq(stationary_distribution(&chain)) {
            let inner = context.iter().filter(|&&symbol| symbol > 0).count() as i32;
            let mass = match inner {
                0 => 0.5,
                _ if inner == order => b,
                _ => 1.0 / n,
            };
            assert_close(
                probability,
                mass / ((states - 1) as f64).powi(inner),
                1e-12,
                key,
            );
        }
        assert!(Spectrum::of(&chain).reversible);
    }
}

#[test]
fn chain_109_is_uniform_and_reversible_though_its_contexts_are_not() {
    let chain = member("second-order-sticky", 2, 1000, &[('p', 0.3)]);
    stationary_distribution(&chain)
        .into_iter()
        .for_each(|probability| assert_close(probability, 0.25, 1e-13, ()));
    let spectrum = Spectrum::of(&chain);
    assert_eq!((spectrum.reversible, spectrum.gap), (true, None));
    // 001011 repeated is not its own mirror image.
    assert!(!Spectrum::of(&chain_of("*,p;1,0;0,1;1,0;0,1;0,1;1,0;*,p", 9, &[])).reversible);
}

#[test]
fn members_of_prior_61_leave_state_one_with_a_power_of_the_logarithm() {
    let chain = member("two-state-prior", 2, 1_000_000, &[('s', 0.3)]);
    assert_close(
        Spectrum::of(&chain).absolute_gap,
        1e6f64.ln().powi(-3) + 1e-6,
        1e-10,
        (),
    );
}

#[test]
fn the_added_state_of_lemma_19_has_probability_delta_and_widens_the_gap() {
    let chain = member("added-state", 3, 100, &[('g', 0.2), ('d', 0.2)]);
    stationary_distribution(&chain)
        .into_iter()
        .zip([0.4, 0.4, 0.2])
        .for_each(|(probability, expected)| assert_close(probability, expected, 1e-14, ()));
    assert_close(Spectrum::of(&chain).absolute_gap, 0.36, 1e-14, ());
}

#[test]
fn the_chain_from_remark_4_has_a_rare_state_and_a_wide_gap() {
    let chain = member("rare-state", 2, 1000, &[('p', 0.5)]);
    assert_close(stationary_distribution(&chain)[1], 1.0 / 501.0, 1e-14, ());
    assert_close(Spectrum::of(&chain).absolute_gap, 0.501, 1e-14, ());
}

#[test]
fn a_size_outside_a_family_gives_its_nearest_member() {
    let family = find("k-state-sticky").unwrap();
    assert_eq!(
        [family.table(0).states(), family.table(999).states()],
        [3, 128]
    );
    assert_eq!(find("lazy-2").unwrap().table(5).to_text(), "*,g/2;g/2,*");
}
