use markov_risk::chain::gallery::GALLERY;
use markov_risk::chain::{Start, Table};
use markov_risk_lab::scenario::{Edit, Position, Range, Scenario};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const VERSION_1: &str = include_str!("../../fixtures/saved-chain-v1.json");

fn read(text: &str) -> Result<Scenario, String> {
    Scenario::from_file(text).expect("it is a saved chain")
}

#[test]
fn a_file_of_version_1_opens_with_every_digit() {
    let saved = read(VERSION_1).unwrap();
    assert_eq!(saved.table.names, ["sun", "rain, or \"snow\""]);
    assert_eq!(
        saved.table.cells,
        [["*", "0.12345678901234568"], ["min(2q, 1/2)", "*"]]
    );
    assert_eq!((saved.n, saved.seed), (123_456_789_012_345, u64::MAX));
    assert_eq!(saved.start, Start::Fixed(1));
    assert_eq!(saved.letter('q'), 0.1 + 0.2);
    assert_eq!(saved.range('q'), Range::log(1e-9, 0.5));
    assert_eq!(
        saved.board.positions,
        [Position(100, 250), Position(900, 750)]
    );
}

#[test]
fn what_is_written_today_is_version_1() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&read(VERSION_1).unwrap().to_file()), json(VERSION_1));
}

#[test]
fn a_byte_order_mark_and_other_line_ends_change_nothing() {
    assert_eq!(
        read(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))),
        read(VERSION_1)
    );
}

#[test]
fn a_later_version_is_named_whatever_its_fields() {
    let cause = read(r#"{"format": "markov-risk-lab", "version": 2, "matrix": 7}"#).unwrap_err();
    assert!(
        cause.contains("version 2") && cause.contains("newer"),
        "{cause}"
    );
}

#[test]
fn a_damaged_file_says_where() {
    assert!(read(&VERSION_1[..150]).unwrap_err().contains("line 7"));
    assert!(
        read(&VERSION_1.replace("\"2\"", "\"3\""))
            .unwrap_err()
            .contains("start is “3”")
    );
}

#[test]
fn a_field_that_is_missing_repeated_or_of_another_type_is_located() {
    for (text, words) in [
        (
            VERSION_1.replace("\"matrix\"", "\"rows\""),
            "“matrix” is missing",
        ),
        (
            VERSION_1.replace("\"matrix\"", "\"matrix\": [],\n\"matrix\""),
            "line 7, column 8: “matrix” is given twice",
        ),
        (
            VERSION_1.replace("\"states\"", "\"version\": 2,\n\"states\""),
            "line 5, column 11: “version” is given twice",
        ),
        (VERSION_1.replace("\"sun\"", "7"), "line 5"),
        (
            VERSION_1.replace("\"sun\"", &"[".repeat(100_000)),
            "damaged at line 5",
        ),
        (
            format!("A note\n\n{}", VERSION_1.replace("\"sun\"", "\"é\", 7")),
            "line 7, column 19: invalid type",
        ),
    ] {
        let cause = read(&text).unwrap_err();
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn other_json_is_left_to_the_matrix_reader() {
    for text in [
        "[[0.5, 0.5], [0.5, 0.5]]",
        r#"{"matrix": [[1, 0], [0, 1]]}"#,
        "",
    ] {
        assert_eq!(Scenario::from_file(text), None);
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let wide = Table::numbered(vec![vec!["*".into(); 129]; 2]);
    let file = Scenario::default()
        .edited(&Edit::Open(wide.into()))
        .unwrap()
        .to_file();
    assert!(read(&file).unwrap_err().contains("128 states"));
}

#[test]
fn a_gallery_chain_comes_back_as_that_gallery_chain() {
    for entry in GALLERY {
        let scenario = Scenario::from_link(&format!("chain={}", entry.key));
        assert_eq!(
            read(&scenario.to_file()).unwrap().to_link(),
            scenario.to_link()
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_design_survives_its_link_and_its_file(
        names in prop::collection::vec("\\PC{0,6}", 2),
        probability in 1e-300..1.0f64,
        value in prop::num::f64::NORMAL,
        low in 1e-30..1.0f64,
        log: bool,
        (x, y) in (0..=1000u16, 0..=1000u16),
    ) {
        let cells = vec![vec!["*".into(), format!("{probability:e}")], vec!["max(θ, 1/n)".into(), "*".into()]];
        let mut design = Scenario::default().edited(&Edit::Open(Table { names, cells }.into())).unwrap();
        design.letters.insert('θ', value);
        design.ranges.clear();
        design.ranges.insert('θ', Range { low, high: 1.5, log });
        design.board.positions = vec![Position(x, y), Position(y, x)];
        for back in [Scenario::from_link(&design.to_link()), read(&design.to_file()).unwrap()] {
            prop_assert_eq!((&back.table, &back.board), (&design.table, &design.board));
            prop_assert_eq!((back.letter('θ'), back.range('θ')), (value, design.range('θ')));
        }
    }
}

#[test]
fn a_saved_chain_under_a_note_or_in_a_code_fence_keeps_its_sliders() {
    for text in [
        format!("// from class\n{VERSION_1}"),
        format!("```json\n{VERSION_1}```\n"),
    ] {
        assert_eq!(read(&text).unwrap().letter('q'), 0.30000000000000004);
    }
}
