use markov_risk::Incremental;
use markov_risk_lab::job::explore::{AnalysisJob, CurvesJob, RiskPoint};
use markov_risk_lab::job::{Job, Order, Runner};

use super::at_length;

fn scaled_add_one(curve: &[RiskPoint], n: u64) -> Option<f64> {
    let (_, risks) = curve
        .iter()
        .find(|point| point.0 == n)
        .expect("the curve has this length");
    risks[0].map(|risk| risk.nats() * n as f64)
}

#[test]
fn the_varying_curve_climbs_and_the_fixed_one_falls_back_to_three() {
    let curves = CurvesJob::complete(at_length("n=1e4&estimators=add-one")).unwrap();
    // From tilted matrix powers in 320-bit arithmetic, and the limit k(k − 1)/2.
    for (curve, n, expected) in [
        (&curves.varying, 10_000, 7.628621327529274),
        (&curves.fixed, 10_000, 7.628621327529274),
        (&curves.varying, 10u64.pow(15), 26.91278822282761),
        (&curves.fixed, 10u64.pow(15), 3.0),
    ] {
        assert!(
            (scaled_add_one(curve, n).unwrap() / expected - 1.0).abs() < 1e-6,
            "n = {n}"
        );
    }
}

#[test]
fn a_curve_has_a_hole_where_its_formulas_are_no_chain() {
    let curves =
        CurvesJob::complete(at_length("matrix=*,50/n;0.5,*&n=1000&estimators=add-one")).unwrap();
    assert_eq!(scaled_add_one(&curves.varying, 10), None);
    assert!(scaled_add_one(&curves.varying, 100).is_some());
}

#[test]
fn kept_work_gives_the_same_curves_as_a_fresh_start() {
    let mut earlier = CurvesJob::start(at_length("n=500"), None);
    earlier.run_to_end();
    for link in ["n=7e9", "n=7e9&p=0.6"] {
        earlier = CurvesJob::start(at_length(link), Some(earlier));
        earlier.run_to_end();
        assert_eq!(
            earlier.output(),
            CurvesJob::complete(at_length(link)),
            "{link}"
        );
    }
}

#[test]
fn n_too_short_for_the_order_is_a_problem_that_says_so() {
    let problems = AnalysisJob::complete(at_length("chain=second-order-sticky&n=2"))
        .unwrap()
        .unwrap_err();
    assert!(problems[0].message.contains("at least 3"));
}

#[test]
fn a_worker_answers_only_the_newest_request_of_a_slot() {
    let order = |link| (7, Order::start::<AnalysisJob>(&at_length(link)));
    let mut runner = Runner::default();
    let mut reply = runner.take_turn(
        vec![order("chain=lazy-2&g=0.5"), order("chain=lazy-2&g=0.25")],
        &|_| None,
    );
    while reply.has_work {
        reply = runner.take_turn(Vec::new(), &|_| None);
    }
    let [report] = reply.reports.as_slice() else {
        panic!("one request, one report")
    };
    let gap = report
        .output::<AnalysisJob>()
        .unwrap()
        .unwrap()
        .spectrum
        .absolute_gap;
    assert!((gap - 0.25).abs() < 1e-12);
}
