//! What the gallery's hints say about risk is true of the chains as they open.

use itertools::Itertools;
use markov_risk_lab::job::Job;
use markov_risk_lab::job::explore::AnalysisJob;
use test_support::assert_close;

use super::at_length;

/// n × risk of the link's first estimator, and the gap.
fn measured(link: &str, n: f64) -> (f64, f64) {
    let at = at_length(&format!("chain={link}&n={}", n.round()));
    let analysis = AnalysisJob::complete(at).unwrap().unwrap();
    (
        n * analysis.risks[0].unwrap().nats(),
        analysis.spectrum.absolute_gap,
    )
}

fn scaled(link: &str, n: f64) -> f64 {
    measured(link, n).0
}

/// How the climb from 10¹⁰ to 10¹⁴ compares with that from 10⁶ to 10¹⁰: 1 for a logarithm.
fn straightness(link: &str) -> f64 {
    let [first, middle, last] = [1e6, 1e10, 1e14].map(|n| scaled(link, n));
    assert!(middle > first + 0.1, "{link} does not climb");
    (last - middle) / (middle - first)
}

#[test]
fn add_one_climbs_like_log_n_on_the_sticky_chains_and_the_hybrid_bends() {
    for link in [
        "three-state-sticky",
        "two-state-sticky",
        "second-order-sticky",
    ] {
        assert_close(straightness(link), 1.0, 0.01, link);
    }
    assert!(straightness("two-state-sticky&estimators=hybrid") < 0.7);
}

#[test]
fn a_fixed_chain_settles_at_half_its_free_probabilities() {
    for (link, n, limit) in [
        ("lazy-3&g=1e-6", 1e10, 3.0),
        ("well-mixed", 1e4, 3.0),
        ("well-mixed&p=0.01", 1e6, 3.0),
        ("iid&k=10", 1e5, 45.0),
        ("lazy&k=8", 1e5, 28.0),
    ] {
        assert_close(scaled(link, n), limit, 0.01, link);
    }
}

#[test]
fn the_bump_stands_at_a_few_relaxation_times() {
    for link in [
        "lazy-2",
        "lazy-2&g=1e-6",
        "two-clusters",
        "two-clusters&b=1e-6",
    ] {
        let (_, gap) = measured(link, 100.0);
        let times = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 1000.0];
        let peak = times
            .map(|time| scaled(link, time / gap))
            .into_iter()
            .position_max_by(f64::total_cmp);
        assert!((2.0..=8.0).contains(&times[peak.unwrap()]), "{link}");
    }
}

#[test]
fn more_states_and_more_memory_raise_the_risk() {
    for links in [
        [
            "k-state-sticky&k=3",
            "k-state-sticky&k=4",
            "k-state-sticky&k=9",
        ],
        [
            "k-state-order-2&k=3",
            "k-state-order-2&k=4",
            "k-state-order-2&k=5",
        ],
        ["k-state-sticky&k=3", "k-state-order-2", "k-state-order-3"],
    ] {
        assert!(links.map(|link| scaled(link, 1e5)).is_sorted(), "{links:?}");
    }
}

#[test]
fn a_lopsided_queue_takes_longer_to_settle() {
    let settled = |link| scaled(link, 1e4) / scaled(link, 1e12);
    assert!(settled("birth-death") > 0.99 && settled("birth-death&p=0.05") < 0.8);
}
