//! Against values found by another method, which `reference.json` names.

use std::collections::BTreeMap;

use markov_risk::Incremental;
use markov_risk::chain::structure::stationary_distribution;
use markov_risk::chain::{Chain, Start};
use markov_risk::estimator::{Estimator, EstimatorKind, Parameters, Smoothing};
use markov_risk::risk::Risk;
use markov_risk::risk::exact::ExactRisks;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use test_support::{assert_close, chain_of};

use super::{SIX_DIGITS, exact_nats};

pub fn cases<Case: DeserializeOwned>(section: &str) -> Vec<Case> {
    let mut all: serde_json::Value = serde_json::from_str(include_str!("reference.json")).unwrap();
    serde_json::from_value(all[section].take()).unwrap()
}

#[derive(Debug, Deserialize)]
struct ChainCase {
    matrix: String,
    letters: BTreeMap<char, f64>,
    n: u64,
    gamma0: Option<f64>,
    stationary: Vec<f64>,
    risks: BTreeMap<String, f64>,
}

impl ChainCase {
    fn chain(&self) -> Chain {
        chain_of(&self.matrix, self.n, &Vec::from_iter(self.letters.clone()))
    }
}

#[test]
fn risks_found_together_match_the_reference() {
    for case in cases::<ChainCase>("risks") {
        let kind = |key| {
            EstimatorKind::ALL
                .into_iter()
                .find(|kind| kind.key() == key)
                .unwrap()
        };
        let parameters = Parameters {
            smoothing: Smoothing::Constant(1.0),
            assumed_gap: case.gamma0,
        };
        let estimators: Vec<_> = case
            .risks
            .keys()
            .map(|key| kind(key).at(case.n, &parameters))
            .collect();
        let mut risks = ExactRisks::new(&case.chain(), case.n, &estimators);
        risks.run_to_end();
        for ((key, &expected), risk) in case.risks.iter().zip(risks.risks()) {
            match (kind(key), risk) {
                (EstimatorKind::Cesaro, Some(Risk::AtMost(bound))) => assert!(expected < bound),
                (_, Some(Risk::Exact(nats))) => {
                    assert_close(nats, expected, SIX_DIGITS, (key, &case))
                }
                _ => panic!("{risk:?} for {key} in {case:?}"),
            }
        }
    }
}

#[test]
fn stationary_distributions_match_the_reference() {
    for case in cases::<ChainCase>("risks") {
        for (&actual, &expected) in stationary_distribution(&case.chain())
            .iter()
            .zip(&case.stationary)
        {
            assert_close(actual, expected, 1e-14, &case);
        }
    }
}

#[test]
fn fixed_starts_on_periodic_chains_and_extreme_smoothing_match_the_reference() {
    #[derive(Debug, Deserialize)]
    struct Case {
        matrix: String,
        n: u64,
        smoothing: f64,
        start: Option<usize>,
        risk: f64,
    }
    for case in cases::<Case>("add_c_risks") {
        let start = case.start.map_or(Start::Stationary, Start::Fixed);
        let chain = chain_of(&case.matrix, case.n, &[])
            .with_start(start)
            .unwrap();
        let actual = exact_nats(&chain, case.n, Estimator::AddC(case.smoothing));
        assert_close(actual, case.risk, SIX_DIGITS, &case);
    }
}
