use std::rc::Rc;

use markov_risk::chain::gallery::GALLERY;
use markov_risk::chain::{Start, Table};
use markov_risk::estimator::EstimatorKind::{AddHalf, AddOne, Cesaro};
use markov_risk_lab::scenario::{Edit, Range, Scenario, View};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn fault(link: &str) -> String {
    Scenario::from_link(link).faults.join(" ")
}

#[test]
fn the_documented_link_sets_what_it_names() {
    let scenario = Scenario::from_link(
        "#view=explore&matrix=*,1/n,1/n;1/n,*,p;1/n,p,*&p=0.25&n=1e6&estimators=cesaro,add-one&seed=7",
    );
    assert_eq!(scenario.faults, [""; 0]);
    assert_eq!(
        (scenario.view, scenario.n, scenario.seed),
        (View::Explore, 1_000_000, 7)
    );
    assert_eq!(scenario.table.cells[1], ["1/n", "*", "p"]);
    assert_eq!(scenario.sliders(), [('p', 0.25)]);
    assert_eq!(scenario.estimators, [AddOne, Cesaro]);
}

#[test]
fn a_letter_without_a_value_starts_at_a_tenth() {
    assert_eq!(
        Scenario::from_link("matrix=*,p;%CE%B3,*").sliders(),
        [('p', 0.1), ('γ', 0.1)]
    );
}

#[test]
fn encoded_separators_and_a_typed_plus_are_read() {
    let expected = [["*", "p+q"], ["min(p,q)", "*"]];
    for link in [
        "matrix=*,p+q;min(p,q),*",
        "matrix=%2A%2Cp%2Bq%3Bmin%28p%2Cq%29%2C%2A",
        "matrix=*,p%2Bq%3bmin(p,q),*",
    ] {
        assert_eq!(Scenario::from_link(link).table.cells, expected, "{link}");
    }
    assert_eq!(
        Scenario::from_link("estimators=add-one%2Cadd-half").estimators,
        [AddOne, AddHalf]
    );
}

#[test]
fn keys_mean_the_same_in_any_order() {
    let scenario = Scenario::from_link("g=0.5&start=4&n=77&k=5&chain=lazy");
    assert_eq!(
        (scenario.letter('g'), scenario.n, scenario.table.states()),
        (0.5, 77, 5)
    );
    assert_eq!(scenario.start, Start::Fixed(3));
}

#[test]
fn n_is_read_as_people_type_it_and_as_the_page_shows_it() {
    for text in [
        "2500000",
        "2.5e6",
        "2.5E+6",
        "2,500,000",
        "2.5*10^6",
        "2.5×10⁶",
        " 2500000 ",
    ] {
        assert_eq!(
            Scenario::default()
                .edited(&Edit::typed("n", text))
                .map(|scenario| scenario.n),
            Ok(2_500_000),
            "{text}"
        );
    }
}

#[test]
fn a_fault_names_its_key_and_its_cause() {
    for (link, words) in [
        ("n=1e16", ["n is “1e16”", "10¹⁵"]),
        ("n=2.5", ["n is “2.5”", "whole number"]),
        ("n=2,5", ["n is “2,5”", "a number"]),
        ("p=NaN", ["p is “NaN”", "a number"]),
        ("estimators=add-many", ["add-many", "add-one, add-half"]),
        (
            "chain=nothing",
            ["chain is “nothing”", "three-state-sticky"],
        ),
        ("matrix=1;1", ["matrix", "at least 2 states"]),
        ("gamma0=2", ["gamma0", "0 and 1"]),
        ("colour=red", ["“colour”", "not a key"]),
        ("n=5&n=6", ["“n”", "two different values"]),
        ("start=4", ["start", "row 3"]),
    ] {
        assert!(
            words.iter().all(|words| fault(link).contains(words)),
            "{link}: {}",
            fault(link)
        );
    }
}

#[test]
fn a_link_past_a_limit_is_refused_by_that_limit() {
    assert!(fault(&format!("matrix={}", ["0"; 129].join(","))).contains("128 states"));
    assert!(fault(&format!("matrix={}", ["0,1"; 257].join(";"))).contains("256 contexts"));
    assert!(fault(&format!("matrix={}", "0".repeat(1_000_000))).contains("1 MB"));
}

#[test]
fn a_semicolon_in_the_cell_of_a_lone_row_survives_the_link() {
    let link = Scenario::from_link("matrix=0.5,a%3Bb;").to_link();
    assert_eq!(Scenario::from_link(&link).table.cells, [["0.5", "a;b"]]);
}

#[test]
fn every_gallery_chain_survives_its_link() {
    for entry in GALLERY {
        let scenario = Scenario::default()
            .edited(&Edit::Gallery(entry.key))
            .unwrap();
        assert_eq!(
            Scenario::from_link(&scenario.to_link()),
            scenario,
            "{}",
            entry.key
        );
    }
}

#[test]
fn a_small_probability_gets_a_logarithmic_slider_that_reaches_it() {
    assert_eq!(
        Scenario::from_link("matrix=*,p;p,*&p=3e-9").range('p'),
        Range::log(1e-11, 1.0)
    );
    assert_eq!(
        Scenario::from_link("matrix=*,p/n;p/n,*&p=2.5").range('p'),
        Range {
            low: 0.0,
            high: 10.0,
            log: false
        }
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_in_cells_and_names_survives_the_link(texts in prop::array::uniform6("[ -~，γ\n]{0,9}")) {
        let [a, b, c, d, first, second] = texts;
        let table = Table { names: vec![first, second], cells: vec![vec![a, b], vec![c, d]] };
        let scenario = Scenario::default().edited(&Edit::Table(Rc::new(table.clone()))).unwrap();
        let reopened = Scenario::from_link(&scenario.to_link());
        prop_assert_eq!((&*reopened.table, reopened.sliders()), (&table, scenario.sliders()));
        prop_assert_eq!(reopened.faults, [""; 0]);
    }

    #[test]
    fn a_slider_keeps_every_digit(value in prop::num::f64::NORMAL, n in 2..=10u64.pow(15)) {
        let scenario = Scenario::from_link(&format!("p={value:e}&n={n}"));
        let reopened = Scenario::from_link(&scenario.to_link());
        prop_assert_eq!((reopened.letter('p'), reopened.n), (value, n));
    }

    #[test]
    fn whatever_is_read_from_a_link_can_be_written_and_read_again(
        link in "((matrix|chain|n|k|p|start|states|range-p|gamma0)=[-0-9a-z*,;/%.()]{0,12}&){0,4}"
    ) {
        let written = Scenario::from_link(&link).to_link();
        prop_assert_eq!(Scenario::from_link(&written).to_link(), written);
    }
}
