//! The page does with each estimator what its description says, and c may be a formula in n.

use itertools::Itertools;
use markov_risk::estimator::{Estimator, EstimatorKind, Exactness, Parameter, Parameters};
use markov_risk::risk::{Risk, exact};
use markov_risk_lab::job::Job;
use markov_risk_lab::job::explore::{AnalysisJob, CurvesJob, SimulationJob, SimulationRequest};
use markov_risk_lab::job::studies::{Effort, WorstCase, WorstJob};
use markov_risk_lab::plot::Kind;
use markov_risk_lab::plot::explore::RiskCurves;
use markov_risk_lab::scenario::{Dial, Edit, Scenario};
use test_support::enumeration::enumerated_risk;
use test_support::{assert_close, chain_of};

use super::at_length;

/// Every estimator applies to this chain, and has a finite risk on it.
const ALTERNATING: &str = "matrix=0,1;1,0&n=8";

#[test]
fn the_exact_method_gives_each_estimator_what_its_description_says() {
    let chain = chain_of("0,1;1,0", 8, &[]);
    for kind in EstimatorKind::ALL {
        let risk = exact::risk(&chain, 8, kind.at(8, &Parameters::default()));
        assert!(
            matches!(
                (kind.description().exactness, risk),
                (Exactness::Exact, Some(Risk::Exact(_)))
                    | (Exactness::UpperBound { .. }, Some(Risk::AtMost(_)))
                    | (Exactness::SimulatedOnly, None)
            ),
            "{kind:?}: {risk:?}"
        );
    }
}

#[test]
fn a_rule_changes_with_just_the_parameters_that_its_description_lists() {
    for (kind, parameter) in EstimatorKind::ALL
        .into_iter()
        .cartesian_product(Parameter::ALL)
    {
        let mut changed = Parameters::default();
        changed.set(parameter, 0.25);
        let differs = kind.at(8, &changed) != kind.at(8, &Parameters::default());
        assert_eq!(differs, kind.reads(parameter), "{kind:?}, {parameter:?}");
    }
}

#[test]
fn no_two_estimators_share_a_key_or_a_colour() {
    for (first, second) in EstimatorKind::ALL
        .map(EstimatorKind::description)
        .iter()
        .tuple_combinations()
    {
        assert!(
            first.key != second.key && first.hue != second.hue,
            "{}",
            second.key
        );
    }
}

#[test]
fn a_search_runs_for_every_searchable_estimator() {
    for kind in EstimatorKind::searchable() {
        let scenario = Scenario::from_link(&format!("worst-for={}&worst-k=2&n=5", kind.key()));
        assert!(
            WorstJob::complete(
                WorstCase::of(&scenario)
                    .unwrap()
                    .request(Effort::Quick { n: 5 })
            )
            .is_some(),
            "{kind:?}"
        );
    }
}

#[test]
fn every_estimator_is_simulated_in_the_risk_chart_where_it_has_no_exact_risk() {
    for kind in EstimatorKind::ALL {
        let at = at_length(&format!("{ALTERNATING}&estimators={}", kind.key()));
        let simulated = SimulationJob::complete(SimulationRequest {
            setup: at.setup.clone(),
            lengths: vec![at.n],
            checks_up_to: 0,
            seed: 1,
        });
        let figure = RiskCurves {
            kinds: &at.setup.kinds,
            curves: &CurvesJob::complete(at.clone()).unwrap(),
            simulated: &simulated.unwrap(),
            n: at.n,
            plain: false,
        };
        let wanted = if kind.has_exact_risk() {
            Kind::Exact
        } else {
            Kind::Simulated
        };
        let mut series = figure.chart().series.into_iter();
        assert!(
            series.any(|series| series.kind == wanted && series.named),
            "{kind:?}"
        );
    }
}

#[test]
fn a_formula_for_c_is_taken_at_each_points_own_n() {
    let at = at_length("matrix=*,0.2;0.3,*&n=7&estimators=add-c&smoothing=1/log(n)");
    let chain = chain_of("*,0.2;0.3,*", 7, &[]);
    let expected = |n: u64| enumerated_risk(&chain, n, Estimator::AddC(1.0 / (n as f64).ln()));
    let analysis = AnalysisJob::complete(at.clone()).unwrap().unwrap();
    assert_close(
        analysis.risks[0].unwrap().nats(),
        expected(7),
        1e-6,
        "the table",
    );
    let curve = CurvesJob::complete(at).unwrap().varying;
    let short = curve.iter().filter(|(n, _)| *n <= 10).collect_vec();
    assert!(short.len() >= 3);
    for (n, risks) in short {
        assert_close(risks[0].unwrap().nats(), expected(*n), 1e-6, n);
    }
}

#[test]
fn a_formula_for_c_survives_a_link_until_the_slider_moves() {
    let typed = Scenario::default()
        .edited(&Edit::typed("smoothing", "min(1, 1/log(n))"))
        .unwrap();
    assert_eq!(
        Scenario::from_link(&typed.to_link()).smoothing,
        typed.smoothing
    );
    assert_close(typed.smoothing.at(100), 1.0 / 100f64.ln(), 1e-12, "c");
    let turned = typed.edited(&Edit::Turn(Dial::Smoothing, 0.5)).unwrap();
    assert!(turned.to_link().contains("smoothing=0.5"));
    assert!(Scenario::from_link("smoothing=1/n").faults.is_empty());
}

#[test]
fn a_wrong_formula_for_c_is_refused_with_its_cause() {
    for (text, cause) in [
        ("1/log(n", "never closed"),
        ("p/n", "the letter p"),
        ("1/(n-5)^2", "no value at n = 5"),
        ("1/log(log(n))", "is -2.73 at n = 2"),
        ("sqrt(n)", "between 10⁻¹⁵ and 100"),
        ("1000", "0.001 and 100"),
    ] {
        let refusal = Scenario::default()
            .edited(&Edit::typed("smoothing", text))
            .unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
