//! What a wrong table is told, and how it is mended.

use markov_risk::chain::{Place, Problem, Repair, Table};
use test_support::AsText;
use test_support::chain_of;

use super::evaluate;

fn problems(text: &str) -> Vec<Problem> {
    evaluate(&Table::from_text(text), 4, &[('p', 0.9)]).unwrap_err()
}

fn repaired(text: &str) -> Vec<String> {
    let repairs = &problems(text)[0].repairs;
    repairs
        .iter()
        .map(|repair| repair.apply(&Table::from_text(text)).unwrap().to_text())
        .collect()
}

#[test]
fn a_wrong_cell_is_named_with_its_cause() {
    let long = "1+".repeat(100) + "1";
    let cases = [
        ("", "is empty"),
        ("1+", "ends where"),
        ("(p", "never closed"),
        ("p)", "never opened"),
        ("0,5", "decimals take a point"),
        ("sin(p)", "“sin”"),
        ("NA", "“NA”"),
        ("NaN", "“NaN”"),
        ("$", "“$”"),
        ("p2", "before “2”"),
        ("1 1/2", "before “1”"),
        ("0.1.2", "before “.2”"),
        ("/2", "“/” where"),
        ("max(p)", "two values"),
        ("1/(n-4)", "divides by zero when n = 4"),
        ("0^-1", "divides by zero"),
        ("log(0)", "logarithm"),
        ("sqrt(-p)", "root of a negative"),
        ("9^9^9", "past the limits"),
        ("1e999999999", "past the limits"),
        ("1e-400", "past the limits"),
        ("exp(-1000)", "past the limits"),
        ("-0.1", "it is -0.1"),
        ("2p", "it is 1.8 when p = 0.9"),
        (&long, "limit of 200 characters"),
    ];
    for (cell, cause) in cases {
        let mut table = Table::from_text("*,0.5;*,0.5");
        table.cells[0][1] = cell.into();
        let found = evaluate(&table, 4, &[('p', 0.9)]).unwrap_err();
        let [Problem { place, message, .. }] = &found[..] else {
            panic!("{cell}: {found:?}")
        };
        assert_eq!(*place, Place::Cell(0, 1));
        assert!(
            message.starts_with("Row 1, column 2 ") && message.contains(cause),
            "{cell}: {message}"
        );
    }
}

#[test]
fn a_slider_that_overfills_a_row_names_the_entry_and_the_sliders() {
    let found = problems("*,1/n,1/n;1/n,*,p;1/n,p,*");
    assert_eq!(
        found
            .iter()
            .map(|problem| problem.place)
            .collect::<Vec<_>>(),
        [Place::Cell(1, 1), Place::Cell(2, 2)]
    );
    assert_eq!(
        found[0].message,
        "Row 2, column 2 is the rest of its row, and so leaves [0, 1]: it is -0.15 when n = 4 and p = 0.9."
    );
}

#[test]
fn a_message_calls_rows_and_columns_by_their_headings() {
    let cases = [
        (["2", "3"], "*,;1,0", "Row “2”, column “3” is empty."),
        (
            ["sun", "rain"],
            "1,0;1,1",
            "Row “rain” sums to 2 instead of 1.",
        ),
        (["1", "2"], "1,0;1,0;1,;1,0", "Row “21”, column 2 is empty."),
        (["a", "a"], "*,;1,0", "Row 1, column 2 is empty."),
    ];
    for (names, text, expected) in cases {
        let table = Table {
            names: names.map(String::from).into(),
            ..Table::from_text(text)
        };
        assert_eq!(evaluate(&table, 4, &[]).unwrap_err()[0].message, expected);
    }
}

#[test]
fn empty_and_repeated_names_are_reported_and_the_table_is_still_a_chain() {
    let table = Table {
        names: ["a", " ", "a ", "A"].map(String::from).into(),
        ..Table::from_text(&"*,*,*,*;".repeat(4))
    };
    let faults = table.name_faults().into_iter().map(|fault| fault.message);
    assert_eq!(
        Vec::from_iter(faults),
        ["State 2 has no name.", "States 1 and 3 are both named “a”."]
    );
    assert_eq!(evaluate(&table, 4, &[]).unwrap().chain.row(1), [0.25; 4]);
}

#[test]
fn an_ambiguous_formula_offers_both_readings_everywhere() {
    assert_eq!(
        repaired("*,1/2n;1/2n,*"),
        ["*,1/(2n);1/(2n),*", "*,1/2*n;1/2*n,*"]
    );
    assert_eq!(
        repaired("*,1/n(k-1)+p;1,0"),
        ["*,1/(n(k-1))+p;1,0", "*,1/n*(k-1)+p;1,0"]
    );
    assert_eq!(
        repaired("*,log 2p;1,0"),
        ["*,log(2p);1,0", "*,log(2)*p;1,0"]
    );
}

#[test]
fn columns_that_sum_to_one_offer_to_transpose() {
    assert!(
        problems("1,0.5;0,0.5")[0]
            .message
            .starts_with("The columns sum to 1")
    );
    assert_eq!(repaired("1,0.5;0,0.5"), ["1,0;0.5,0.5"]);
}

#[test]
fn rows_far_from_one_are_named_with_their_sums_and_offer_to_rescale() {
    let found = problems("0,0.5;0.5,1");
    let messages: Vec<_> = found.iter().map(|problem| &problem.message).collect();
    assert_eq!(
        messages,
        [
            "Row 1 sums to 0.5 instead of 1.",
            "Row 2 sums to 1.5 instead of 1."
        ]
    );
    assert_eq!(found[1].repairs, [Repair::RescaleRows]);
    assert_eq!(repaired("0,0.5;0.5,1"), ["0,1;1/3,2/3"]);
    assert_eq!(repaired("30,10;p,*"), ["0.75,0.25;p,*"]);
}

#[test]
fn rows_within_two_hundredths_of_one_are_rescaled_with_a_notice() {
    let notices = |text| evaluate(&Table::from_text(text), 4, &[]).unwrap().notices;
    assert_eq!(
        notices("0.5,0.499999;0.5,0.5"),
        ["Row 1 summed to 0.999999 and was rescaled to sum to 1."]
    );
    assert_eq!(
        notices("0.51,0.51;0.49,0.49"),
        ["Rows 1 and 2 summed to 1.02 and 0.98 and were rescaled to sum to 1."]
    );
    assert!(notices("0.333333333333333,0.666666666666666;1,0").is_empty());
    assert_eq!(
        chain_of("0.51,0.51;1.01,0", 4, &[]),
        chain_of("*,*;1,0", 4, &[])
    );
    assert_eq!(problems("0.51,0.5101;1,0")[0].place, Place::Row(0));
}

#[test]
fn gaps_in_a_table_can_be_filled_with_zeros() {
    assert_eq!(repaired("1;0.5,0.5"), ["1,0;0.5,0.5"]);
    assert_eq!(repaired("1,;,1"), ["1,0;0,1"]);
}

#[test]
fn a_wrong_shape_is_refused_with_its_limit() {
    let cases = [
        (String::new(), "at least 2 states"),
        ("*,*;*,*;*,*".into(), "but it has 3"),
        ("*,".repeat(128) + "*", "limit is 128 states"),
        ("*,*;".repeat(512), "limit is 256 contexts"),
    ];
    for (text, cause) in cases {
        let found = problems(&text);
        assert!(
            found[0].place == Place::Table && found[0].message.contains(cause),
            "{found:?}"
        );
    }
}
