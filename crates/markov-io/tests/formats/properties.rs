//! Seeded random input: the reader never panics, and exports return.

use markov_io::import::{self, Content, IdColumn, Kind, Layout, Options};
use markov_risk::sequences::BREAK;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::exports::{assert_matrix_returns, assert_trajectory_returns, named};

/// Pieces of every notation, so that random text gets past the first checks.
const PIECES: [&str; 58] = [
    "\n",
    "\n",
    "\n",
    "\n",
    "\r",
    ",",
    ",",
    ",",
    ";",
    " ",
    " ",
    " ",
    "\t",
    "|",
    "0",
    "1",
    "0.5",
    "0.5",
    "1,234",
    "a",
    "b",
    "é",
    "雨",
    "sun",
    "*",
    "-",
    "%",
    "NA",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ":",
    "=",
    "&",
    "\\\\",
    "\\",
    "\\frac",
    "\\begin{array}",
    "\\text{",
    "c(",
    "matrix(",
    "nrow=",
    "[1]",
    ">",
    "ACGTACGT",
    "Total",
    "id",
    "state",
    "t1",
    "from,to,count\n",
    "Columns ",
    "->",
    "# ",
];

fn options() -> impl Strategy<Value = Options> {
    let kinds = select(vec![None, None, Some(Kind::Matrix), Some(Kind::Sequences)]);
    let layouts = select(vec![
        None,
        None,
        None,
        Some(Layout::Column(1)),
        Some(Layout::Rows),
        Some(Layout::Joined),
    ]);
    let ids = select(vec![IdColumn::Likeliest, IdColumn::At(0), IdColumn::At(9)]);
    (kinds, layouts, ids, any::<(Option<bool>, bool)>()).prop_map(
        |(kind, layout, id_column, (header, flag))| Options {
            kind,
            layout,
            id_column,
            header,
            transposed: flag,
            missing_is_zero: flag,
            ..Options::default()
        },
    )
}

/// Reads the text, and again with each repair that is offered.
fn check(text: &str, options: Options) {
    let repairs = |options| match import::read(text, options) {
        Ok(opened) => {
            check_content(&opened.content);
            opened
                .notices
                .into_iter()
                .flat_map(|notice| notice.repairs)
                .collect()
        }
        Err(error) => error.repairs,
    };
    for repair in repairs(options) {
        repairs(repair.options);
    }
}

fn check_content(content: &Content) {
    match content {
        Content::Matrix(table) => {
            assert!(table.order().is_some(), "{table:?}");
            assert!(
                table.cells.iter().all(|row| row.len() == table.states()),
                "{table:?}"
            );
        }
        Content::Sequences(data, _) => {
            assert!(data.runs().all(|run| !run.is_empty()), "{data:?}");
            assert!(
                data.symbols
                    .iter()
                    .all(|&symbol| symbol == BREAK || usize::from(symbol) < data.states.len())
            );
        }
    }
}

fn names(count: usize) -> impl Strategy<Value = Vec<String>> {
    btree_set("[ -~éβ雨]{1,4}|[-0-9.,e]{1,3}", count)
        .prop_map(Vec::from_iter)
        .prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_give_a_sound_result_or_a_message(bytes in vec(any::<u8>(), 0..60)) {
        check(&String::from_utf8_lossy(&bytes), Options::default());
    }

    #[test]
    fn any_mix_of_notations_gives_a_sound_result_or_a_message(pieces in vec(select(&PIECES[..]), 0..30), options in options()) {
        let text = pieces.concat();
        check(&text, Options::default());
        check(&text, options);
        _ = import::split_block(&text);
    }

    #[test]
    fn any_grid_gives_a_sound_result_or_a_message(
        rows in vec(vec(select(&["", "0", "1", "7", "0.5", "0.5", "a", "b", "*", "Total", "wet", "\\"][..]), 1..5), 1..7),
        separator in select(&[",", " ", "\t"][..]),
        options in options(),
    ) {
        let text = rows.iter().map(|row| row.join(separator) + "\n").collect::<String>();
        check(&text, Options::default());
        check(&text, options);
    }

    #[test]
    fn a_matrix_returns_from_every_export(names in names(3)) {
        assert_matrix_returns(&named(&names, "0.5,0.25,0.25;0,0,1;1/3,1/3,1/3"));
        assert_matrix_returns(&named(&names[..2], "*,p;0.5,0.5;1,0;1/n,*"));
    }

    #[test]
    fn a_trajectory_returns_from_its_export(names in names(3), path in vec(0..3u8, 2..12)) {
        assert_trajectory_returns(&names, &path);
    }
}
