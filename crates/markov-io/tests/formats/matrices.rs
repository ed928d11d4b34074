//! Matrices as programs print them and people type them.

use markov_io::import::{self, Options};
use markov_risk::chain::Letters;
use test_support::AsText;

use super::{matrix, matrix_with, notice, refusal, repair, sequences_with, spelled};

const ROWS: [[f64; 2]; 2] = [[0.25, 0.75], [0.4, 0.6]];

#[track_caller]
fn assert_reads(text: &str, names: [&str; 2]) {
    let table = matrix(text);
    assert_eq!(table.names, names, "{text}");
    let formulas = table
        .parse()
        .unwrap_or_else(|problems| panic!("{text}: {problems:?}"));
    let chain = formulas.evaluate(10, &Letters::new()).expect(text).chain;
    assert!(
        chain.rows().eq(ROWS.iter().map(|row| &row[..])),
        "{text}: {table:?}"
    );
}

#[test]
fn every_form_without_names_gives_the_same_chain() {
    for text in [
        "0.25,0.75;0.4,0.6",
        "0.25 0.75; 0.4 0.6",
        "0.25, 0.75;\n0.4, 0.6;",
        "0.25\t0.75\r\n0.4\t0.6\r\n",
        "0.25 0.75\r0.4 0.6",
        "\u{feff}0,25;0,75\n0,4;0,6",
        "0,25 0,75\n0,4 0,6",
        "\"0,25\",\"0,75\"\n\"0,4\",\"0,6\"",
        "sep=;\n0.25;0.75;\n;;\n0.4;0.6;\n",
        "2.5e-01 7.5e-01\n4.0E-01 6.0E-01",
        "25%,75%\n40 %,60 %",
        "25.0 75.0\n40 60",
        "1/4 3/4\n2/5 3/5",
        "10 30\n4 6",
        "Transition matrix\n\n.25 .75\n\n.4 .6\nSource: a survey",
        "# saved today\n0.25 0.75\n0.4 0.6",
        "```\n0.25 0.75\n0.4 0.6\n```",
        "[[0.25 0.75]\n [0.4  0.6 ]]",
        "[[0.25\n  0.75]\n [0.4\n  0.6 ]]",
        "array([[0.25, 0.75],\n       [0.4 , 0.6 ]], dtype=float32)",
        "P = [0.25 0.75; 0.4 0.6];",
        "P = [0.25, 0.75  % sunny\n 0.4, 0.6]",
        "P =\n\n    0.2500    0.7500\n    0.4000    0.6000\n",
        "2×2 Matrix{Float64}:\n 0.25  0.75\n 0.4   0.6",
        "     [,1] [,2]\n[1,] 0.25 0.75\n[2,] 0.40 0.60",
        "matrix(c(0.25, 0.4, 0.75, 0.6), 2, 2)",
        "P <- matrix(c(0.25, 0.75, 0.4, 0.6), ncol = 2, byrow = TRUE)",
        "rbind(c(.25, .75), c(.4, .6))",
        "cbind(c(.25, .4), c(.75, .6))",
        "{{1/4, 3/4}, {2/5, 3/5}}",
        r"$P = \begin{pmatrix} \frac14 & \tfrac{3}{4} \\[2pt] 0.4 & 6 \times 10^{-1} \end{pmatrix}$",
    ] {
        assert_reads(text, ["1", "2"]);
    }
}

#[test]
fn every_form_with_names_gives_the_same_chain_in_its_own_order() {
    for text in [
        ",wet,dry\nwet,0.25,0.75\ndry,0.4,0.6",
        "\"\";\"wet\";\"dry\"\n\"wet\";0,25;0,75\n\"dry\";0,4;0,6",
        "Weather,,\n,,\nfrom/to,wet,dry\nwet,0.25,0.75\ndry,0.4,0.6\n,,",
        "wet,dry\n0.25,0.75\n0.4,0.6",
        "wet,0.25,0.75\ndry,0.4,0.6",
        "wet,dry,\n0.25,0.75,wet\n0.4,0.6,dry",
        ",wet,dry,notes\nwet,0.25,0.75,checked\ndry,0.4,0.6,",
        ",DRY,Wet\nwet,0.75,0.25\ndry,0.6,0.4",
        "     wet  dry\nwet 0.25 0.75\ndry 0.40 0.60",
        "A fit of 2 states:\n wet, dry\nRows sum to one:\n     wet  dry\nwet 0.25 0.75\ndry 0.40 0.60",
        "     wet\nwet 0.25\ndry 0.40\n     dry\nwet 0.75\ndry 0.60",
        "next  wet  dry\nlast\nwet  10  30\ndry   4   6",
        ",wet,dry,All\nwet,10,30,40\ndry,4,6,10\nAll,14,36,50",
        "\twet\tdry\nwet\t1,000\t3,000\ndry\t4\t6",
        "from,to,count\nwet,wet,1\nwet,dry,3\ndry,wet,2\ndry,dry,3",
        "| | wet | dry |\n|---|---|---|\n| wet | 0.25 | 0.75 |\n| dry | 0.4 | 0.6 |",
        r#"{"states": ["wet", "dry"], "matrix": [[0.25, 0.75], [0.4, 0.6]]}"#,
        r#"{"columns":["dry","wet"],"index":["wet","dry"],"data":[[0.75,0.25],[0.6,0.4]]}"#,
        "{'wet': {'wet': 0.25, 'dry': 0.75}, 'dry': {'dry': 0.6, 'wet': 0.4}}",
        "\\begin{tabular}{l|rr}\n\\toprule\n & \\textbf{wet} & dry \\\\ \\hline\nwet & 25\\% & 75\\% \\\\\ndry & $0.4$ & 0{,}6 \\\\\n\\bottomrule\n\\end{tabular}",
    ] {
        assert_reads(text, ["wet", "dry"]);
    }
}

#[test]
fn names_may_be_numbers_or_have_spaces() {
    assert_reads("day,night\n10,30\n4,6", ["day", "night"]);
    assert_reads(",0,1\n0,0.25,0.75\n1,0.4,0.6", ["0", "1"]);
    assert_reads("0,1\n0.25,0.75\n0.4,0.6", ["0", "1"]);
    assert_reads("   7  9\n7 10 30\n9  4  6", ["7", "9"]);
    assert_reads(
        "   light rain  sun\nlight rain 0.25 0.75\nsun 0.4 0.6",
        ["light rain", "sun"],
    );
    assert_reads(
        "  State 1  State 2\nState 1 0.25 0.75\nState 2 0.4 0.6",
        ["State 1", "State 2"],
    );
}

#[test]
fn formulas_and_digits_stay_as_written() {
    for text in [
        "*,1e-6;1e-6,*",
        "*,1e-17;2e-17,*",
        "1-p,p;q,1-q",
        "p,q;*,1/log(n)",
        "*,a;*,p;b,*;p,*",
        "1,0;0,1",
        "0,1,0;0.5,0,0.5;0,0,1",
        "0.3333333333333333333333333,0.6666666666666666666666667;1e-400,1",
        // These are for the table to rescale, or to complain about.
        "0.5,0.499999;0.5,0.5",
        "1,0.5;0,0.5",
        "0,0.5;0.5,1",
    ] {
        assert_eq!(matrix(text).to_text(), text);
        assert_eq!(
            matrix(&text.replace(';', "\n").replace(',', " ")).to_text(),
            text
        );
    }
}

#[test]
fn matlabs_blocks_of_columns_are_joined() {
    let text = "P =\n\n Columns 1 through 2\n\n .1 .2\n .3 .3\n 0 1\n\n Column 3\n\n .7\n .4\n 0";
    assert_eq!(matrix(text).to_text(), ".1,.2,.7;.3,.3,.4;0,1,0");
}

#[test]
fn contexts_are_put_in_dictionary_order() {
    let text = ",a,b\naa,.1,.9\nba,.2,.8\nab,.3,.7\nbb,.4,.6";
    assert_eq!(matrix(text).to_text(), ".1,.9;.3,.7;.2,.8;.4,.6");
}

#[test]
fn counts_become_fractions_and_an_empty_row_absorbs() {
    for text in [
        ",a,b,end\na,1,2,0\nb,3,0,4\nend,0,0,0",
        ",a,b,end\na,1,2,0\nb,3,0,4",
    ] {
        assert_eq!(matrix(text).to_text(), "1/3,2/3,0;3/7,0,4/7;0,0,1");
        notice(text, "No transition leaves “end”");
    }
}

#[test]
fn symmetric_counts_are_not_taken_for_their_own_names() {
    assert_eq!(
        matrix("9 5 6\n5 1 4\n6 4 0").to_text(),
        "9/20,5/20,6/20;5/10,1/10,4/10;6/10,4/10,0"
    );
}

#[test]
fn counts_can_be_transposed() {
    let text = "10 4\n30 6";
    let options = repair(&notice(text, "counts").repairs, "Transpose");
    assert_eq!(
        matrix_with(text, options).to_text(),
        "10/40,30/40;4/10,6/10"
    );
}

#[test]
fn a_square_of_small_numbers_is_left_to_the_user() {
    let text = "1 2 1\n2 1 1\n1 1 2";
    let repairs = refusal(text).repairs;
    assert_eq!(
        matrix_with(text, repair(&repairs, "Read as counts")).cells[0],
        ["1/4", "2/4", "1/4"]
    );
    let data = sequences_with(text, repair(&repairs, "Read as sequences"));
    assert_eq!(spelled(&data), "1 2 1 | 2 1 1 | 1 1 2");
}

#[test]
fn an_empty_entry_is_zero_only_if_its_row_is_complete_or_the_user_says_so() {
    assert_eq!(matrix("1,\n0.5,0.5").to_text(), "1,0;0.5,0.5");
    let text = "5,\n3,4";
    let options = repair(&refusal(text).repairs, "Read missing entries as 0");
    assert_eq!(matrix_with(text, options).to_text(), "5/5,0;3/7,4/7");
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    for (text, words) in [
        ("0.1,0.9\n\n0.5,half", "Line 3, column 2 holds “half”"),
        (
            ",a,b\na,0.1,0.9\nb,NaN,0.5",
            "Line 3, column “a” holds “NaN”",
        ),
        (
            ",0.2,0.7\n0.25,0.25,0.5\n0.6,0.3,0.1",
            "Line 1, column 1 is empty",
        ),
        (
            "[[0.1, 0.9],\n [0.5, oops]]",
            "Line 2, column 2 holds “oops”",
        ),
        (".1 .2 .7\n.5 .5\n.3 .3 .4", "Line 2 has 2 values"),
        (".1 .2 .7\n.3 .3 .4", "needs 3 rows"),
        (
            "[[0.1, 0.9],\n [0.5, 0.5]",
            "opens on line 1 is never closed",
        ),
        ("[[0.1 ... 0.2]\n [0.3 ... 0.1]]", "Line 1 has dots"),
        (" \n", "empty"),
    ] {
        let message = refusal(text).message;
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn bytes_that_could_not_be_decoded_are_located() {
    let latin = "sun\r\nrain\r\ngr\u{fffd}le\r\nsun";
    let error = import::read(latin, Options::default()).unwrap_err();
    assert!(error.message.starts_with("Line 3 has bytes"), "{error}");
    assert!(import::read(latin, repair(&error.repairs, "Open it anyway")).is_ok());
}

#[test]
fn a_pasted_block_splits_into_cells_but_a_formula_stays_whole() {
    for (pasted, cells) in [
        ("1 - p\tp\r\n0,5\t\r\n", "1 - p|p / 0.5|"),
        ("\t0.5\n0.1\t0.9", "|0.5 / 0.1|0.9"),
        ("0.1, 0.2, *", "0.1|0.2|*"),
        ("0.5 *", "0.5|*"),
        ("0.1\n1 - p", "0.1 / 1 - p"),
        ("0,25\n0,75", "0.25 / 0.75"),
        ("[[1, 0], [0, 1]]", "1|0 / 0|1"),
        ("1 - 2 * p", "1 - 2 * p"),
        ("max(p, 1/n)", "max(p, 1/n)"),
        ("0,25", "0.25"),
    ] {
        let rows = import::split_block(pasted).unwrap();
        let rows: Vec<_> = rows.iter().map(|row| row.join("|")).collect();
        assert_eq!(rows.join(" / "), cells);
    }
}

#[test]
fn an_accent_stored_after_its_letter_is_joined_to_it() {
    let text = ",né,b\nné,1-é,é\nb,0.5,0.5";
    assert_eq!(matrix(&text.replace('é', "e\u{301}")), matrix(text));
}
