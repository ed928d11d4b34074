//! An estimator's worst case against n.

use markov_risk::Incremental;
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::risk::exact;
use markov_risk_lab::job::Job;
use markov_risk_lab::job::minimax::{BandsJob, Comparison, Evidence, Side};
use markov_risk_lab::job::studies::{Effort, Growth, WorstCase, WorstJob, WorstRecord};
use markov_risk_lab::plot::studies::worst_case_chart;
use markov_risk_lab::scenario::Scenario;
use markov_risk_lab::verdict::worst_case::worst_case_verdict;
use test_support::assert_close;

use crate::page::at_length;
use crate::page::figures::assert_legible;

fn searched(link: &str, effort: Effort) -> WorstRecord {
    let mut record = WorstRecord::new(WorstCase::of(&Scenario::from_link(link)).unwrap());
    let request = record.wanted(effort).unwrap();
    record.add(
        &request,
        &WorstJob::complete(request.clone()).unwrap(),
        true,
    );
    record
}

#[test]
fn the_worst_chain_opens_with_its_risk_its_estimator_its_start_and_its_assumption() {
    for link in [
        "worst-for=add-half&worst-k=2&n=1e12",
        "worst-for=add-one&worst-k=3&n=1e6&gamma0=0.01",
        "worst-for=add-c&smoothing=1/log(n)&worst-k=2&n=1e4&worst-start=fixed",
    ] {
        let scenario = Scenario::from_link(link);
        let record = searched(link, Effort::Thorough { n: scenario.n });
        let opened = record.opened(&scenario).unwrap();
        let at = at_length(&opened.to_link());
        let chain = at.setup.chain.at(at.n).unwrap().chain;
        let kind = scenario.study.worst_for;
        let risk = exact::risk(&chain, at.n, opened.estimator(kind)).unwrap();
        assert_close(
            risk.nats(),
            record.at(at.n).unwrap().worst.risk.nats(),
            1e-5,
            link,
        );
        assert!(at.setup.kinds.contains(&kind));
        let spectrum = Spectrum::of(&chain);
        let keeps = |gap| spectrum.reversible && spectrum.absolute_gap >= gap;
        assert!(scenario.assumed_gap.is_none_or(keeps));
    }
}

#[test]
fn the_sentence_follows_the_shape_of_the_curve_and_claims_no_proof() {
    for (link, growth, words) in [
        (
            "worst-k=2",
            Growth::Straight,
            "misses the two-state minimax rate",
        ),
        (
            "worst-for=hybrid",
            Growth::Slowing,
            "fits the two-state minimax rate",
        ),
        (
            "worst-k=2&worst-for=add-c&smoothing=1/log(n)",
            Growth::Slowing,
            "fits the two-state",
        ),
        ("worst-k=2&gamma0=0.01", Growth::Level, "is level"),
        (
            "worst-k=3",
            Growth::Straight,
            "leaves this open for add-one",
        ),
        (
            "worst-k=3&worst-start=fixed",
            Growth::Straight,
            "does not need stationarity",
        ),
        (
            "worst-k=3&worst-for=add-c&smoothing=1/log(n)",
            Growth::Straight,
            "add-c has the minimax rate",
        ),
    ] {
        let record = searched(link, Effort::Curve);
        let sentence = worst_case_verdict(&record);
        assert_eq!(record.growth(), Some(growth), "{link}");
        assert!(
            sentence.contains(words) && sentence.contains("proves nothing"),
            "{sentence}"
        );
        assert_legible(&worst_case_chart(&record, None, 10_000), 230.0, link);
    }
}

#[test]
fn add_ones_worst_case_on_two_states_climbs_by_one_over_e_for_each_unit_of_ln_n() {
    // A path that leaves its first state at the rate a/n enters the other ℓ steps before its end
    // with probability a·exp(−a)/n, which is at most 1/(e·n), and add-one then loses 1/ℓ.
    let slope = searched("worst-k=2", Effort::Curve)
        .slope(10u64.pow(10))
        .unwrap();
    assert_close(slope, (-1f64).exp(), 0.02, "the slope");
}

#[test]
fn a_record_keeps_its_best_when_a_search_starts_again() {
    let effort = Effort::Thorough { n: 1000 };
    let mut record = searched("worst-k=3", Effort::Quick { n: 1000 });
    let best = record.at(1000).unwrap().height();
    let request = record.wanted(effort).unwrap();
    let mut job = WorstJob::start(request.clone(), None);
    job.advance();
    let early = job.output().unwrap();
    assert!(early.found[0].height() < best);
    record.add(&request, &early, false);
    assert_eq!(record.at(1000).unwrap().height(), best);
    assert!(!record.has_finished(effort));
    assert_eq!(WorstJob::start(request, Some(job)).output(), Some(early));
}

#[test]
fn a_worst_case_lies_above_the_lower_bound_of_its_band() {
    for states in 2..=4 {
        let comparison = Comparison {
            xs: vec![10.0, 1e4],
            ..Comparison::of_band(states, None)
        };
        let band = Evidence::new(
            &comparison,
            &BandsJob::complete(comparison.clone()).unwrap(),
        );
        for sample in &band.traces[0].samples {
            let n = sample.query.n;
            let record = searched(
                &format!("worst-for=add-half&worst-k={states}"),
                Effort::Quick { n },
            );
            assert_eq!(sample.query.class.states, states);
            assert!(record.at(n).unwrap().height() > sample.height(Side::Lower).unwrap());
            assert_legible(
                &worst_case_chart(&record, Some(&band), n),
                230.0,
                "the band",
            );
        }
    }
}
