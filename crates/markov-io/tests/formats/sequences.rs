//! Observations as tokens, letters, columns and rows.

use markov_io::import::{Layout, Options};

use super::{arrangement, notice, refusal, repair, sequences, sequences_with, spelled};

#[track_caller]
fn assert_all_read(texts: &[&str], expected: &str) {
    for text in texts {
        assert_eq!(spelled(&sequences(text)), expected, "{text}");
    }
}

/// What a repair offered with a notice makes of the text.
#[track_caller]
fn repaired(text: &str, words: &str, label: &str) -> String {
    spelled(&sequences_with(
        text,
        repair(&notice(text, words).repairs, label),
    ))
}

#[test]
fn every_form_of_one_sequence_gives_the_same_path() {
    assert_all_read(
        &[
            "sun rain rain sun",
            "sun, rain, rain, sun",
            "sun;rain;rain;sun\r\n",
            "sun -> rain -> rain -> sun",
            "sun-rain-rain-sun",
            "sun\nrain\nrain\nsun\n\n",
            "sun\n\nrain\n\nrain\n\nsun",
            "My diary\n\nsun rain rain sun",
            "weather\nsun\nrain\nrain\nsun",
            "\"x\"\n\"sun\"\n\"rain\"\n\"rain\"\n\"sun\"",
            ",0\n0,sun\n1,rain\n2,rain\n3,sun",
            "2020-01-01,sun\n2020-01-02,rain\n2020-01-03,rain\n2020-01-04,sun",
            "Diary;;\n\nday;sky;mm\n1;sun;0\n2;rain;1,5\n;;\n3;rain;2,5\n4;sun;0\nTotal;;4",
            "  sky  mm\n0 sun 0.0\n1 rain 1.5\n2 rain 2.5\n3 sun 0.0",
            r#"["sun", "rain", "rain", "sun"]"#,
            "array(['sun', 'rain',\n  'rain', 'sun', ], dtype='<U4')",
            r#"x <- c("sun", "rain", "rain", "sun")"#,
            "[1] \"sun\" \"rain\" \"rain\"\n[4] \"sun\"",
            r#"[{"t":1,"sky":"sun"},{"t":2,"sky":"rain"},{"t":3,"sky":"rain"},{"t":4,"sky":"sun"}]"#,
        ],
        "sun rain rain sun",
    );
}

#[test]
fn numbers_are_states_however_they_are_written() {
    let texts = [
        "0110",
        "0 1 1 0",
        "0,1,1,0",
        "[0 1 1 0]",
        "0.0\n1.0\n1\n0.000e+00",
        "step,state\n1,0\n2,1\n3,1\n4,0",
    ];
    assert_all_read(&texts, "0 1 1 0");
}

#[test]
fn no_transition_joins_two_sequences_or_crosses_a_missing_value() {
    assert_all_read(
        &[
            "a b NA b a a",
            "a,b,,b,a,a",
            "a\nb\n\nb\na\na",
            "ab?baa",
            r#"["a", "b", null, "b", "a", "a"]"#,
            "a b\nb a a",
            "p1,a,b\np2,b,a,a",
            "id,t1,t2,t3\n7,a,b,\n8,b,a,a",
            "id,t1,t2,t3,notes\n7,a,b,,left\n8,b,a,a,",
            r#"[["a", "b"], ["b", "a", "a"]]"#,
            "patient,visit,state\n1,1,a\n2,1,b\n1,2,b\n2,2,a\n2,3,a",
            "day,state\n1,a\n2,b\n3,#N/A\n4,b\n5,a\n6,a",
            "day,state\n1,a\n2,b\n3,too,many\n4,b\n5,a\n6,a",
        ],
        "a b | b a a",
    );
    assert_all_read(&["a b\nb a"], "a b | b a");
}

#[test]
fn numeric_ids_are_told_from_numeric_states() {
    assert_all_read(
        &["id, visit, state\n1, 1, 2\n1, 2, 2\n2, 1, 1\n2, 2, 2"],
        "2 2 | 1 2",
    );
    assert_all_read(
        &["1,1,2,1,1\n2,2,2,1,2\n3,1,1,2,2"],
        "1 2 1 1 | 2 2 1 2 | 1 1 2 2",
    );
    assert_all_read(&["1 2 1 2 2\n2 1 1 2 1"], "1 2 1 2 2 | 2 1 1 2 1");
}

#[test]
fn fasta_records_are_sequences_and_n_is_missing() {
    assert_all_read(
        &[">one gene\nACGT\nANT\n>two\nGGta"],
        "A C G T A | T | G G T A",
    );
    assert_all_read(&["A gene\n 1 ACGTACGTAC GT\n"], "A C G T A C G T A C G T");
}

#[test]
fn wrapped_lines_of_letters_are_one_sequence() {
    let line = "HT".repeat(30);
    let text = format!("{line}\n{line}\nHH");
    assert_eq!(
        sequences(&text).runs().map(<[u8]>::len).collect::<Vec<_>>(),
        [122]
    );
    let apart = repaired(&text, "one sequence", "Read each line as a sequence");
    assert_eq!(apart.matches('|').count(), 2);
}

#[test]
fn prose_is_read_as_letters_with_its_spaces() {
    let text = "We all sat by the old red barn,\nand it began to pour.";
    let data = sequences(text);
    assert!(arrangement(text).letters);
    assert_eq!(
        spelled(&data).replace(' ', "").to_lowercase(),
        "we␣all␣sat␣by␣the␣old␣red␣barn,␣and␣it␣began␣to␣pour."
    );
}

#[test]
fn a_label_may_have_spaces() {
    let data = sequences("light rain\nsun\nlight rain\nheavy rain");
    assert_eq!(data.states, ["heavy rain", "light rain", "sun"]);
}

#[test]
fn states_are_in_natural_order() {
    assert_eq!(
        sequences("s10 s2 B a 10 -1 2 6+ 1-5 s2").states,
        ["-1", "1-5", "2", "6+", "10", "a", "B", "s2", "s10"]
    );
}

#[test]
fn case_and_spaces_are_merged_unless_the_user_objects() {
    let text = "sun,Sun,rain,sun ,sun";
    assert_eq!(spelled(&sequences(text)), "sun sun rain sun sun");
    let apart = sequences_with(
        text,
        repair(&notice(text, "one state").repairs, "Keep them apart"),
    );
    assert_eq!(apart.states, ["rain", "Sun", "sun", "sun "]);
}

#[test]
fn each_guess_can_be_overruled() {
    assert_eq!(
        repaired("EU EU NA", "Missing", "Read them as states"),
        "EU EU NA"
    );
    assert_eq!(
        repaired("a\nb\n\nb\na", "Empty lines", "Skip empty lines"),
        "a b b a"
    );
    assert_eq!(
        repaired("a b\nb a a", "Each line", "Join the lines"),
        "a b b a a"
    );
    assert_eq!(
        repaired("x a a\ny b a", "ids", "There are no ids"),
        "x a a | y b a"
    );
    assert_eq!(
        repaired(
            "sky\nsun\nfog\nsun",
            "never comes again",
            "Read it as a header"
        ),
        "sun fog sun"
    );
    assert_eq!(
        repaired("value\na\nb\na\nb", "header", "Read it as data"),
        "value a b a b"
    );
    let newest_first = "2020-01-03,c\n2020-01-02,a\n2020-01-01,a";
    assert_eq!(
        repaired(newest_first, "backwards", "Read from the bottom up"),
        "a a c"
    );
}

#[test]
fn labels_are_preferred_to_their_codes_and_the_column_can_be_changed() {
    let text = "code,rain\n3,6+\n2,1-5\n2,1-5\n1,0\n3,6+\n1,0\n2,1-5";
    let data = arrangement(text);
    assert_eq!(data.layout, Layout::Column(1));
    assert!(
        data.columns
            .iter()
            .map(|column| &column.name)
            .eq(["code", "rain"])
    );
    assert_eq!(
        repaired(text, "column “rain”", "Use column “code”"),
        "3 2 2 1 3 1 2"
    );
}

#[test]
fn extra_states_take_their_place_in_the_order() {
    let options = Options {
        extra_states: vec!["b".into(), "A".into()],
        ..Options::default()
    };
    let data = sequences_with("a c a", options);
    assert_eq!(data.states, ["a", "b", "c"]);
    assert_eq!(data.symbols, [0, 2, 0]);
}

#[test]
fn a_state_seen_once_in_long_data_is_pointed_out() {
    let text = "a\nb\n".repeat(20) + "typo\na\nb";
    assert!(repaired(&text, "“typo” (line 41)", "Treat as missing").ends_with("a b | a b"));
}

#[test]
fn data_without_states_or_transitions_is_refused() {
    let measured: String = (0..300).map(|day| format!("{day},{day}.5\n")).collect();
    assert!(
        refusal(&format!("day,height\n{measured}"))
            .message
            .starts_with("No column looks like states")
    );
    assert!(refusal("date,weather").message.contains("no data follows"));
    assert!(refusal("a NA b").message.contains("no transition"));
}

#[test]
fn words_between_no_break_spaces_are_states() {
    let words = "sun rain rain fog sun";
    assert_eq!(spelled(&sequences(&words.replace(' ', "\u{a0}"))), words);
}

#[test]
fn labels_with_the_same_checksum_stay_apart() {
    // 31 × 'A' + 'a' = 31 × 'B' + 'B'
    let words = "Aa BB BB Aa BB Aa Aa";
    assert_eq!(spelled(&sequences(words)), words);
}

#[test]
fn a_letter_with_its_accent_is_one_state_however_it_is_stored() {
    assert_eq!(
        sequences("névé\nsun\nne\u{301}ve\u{301}\nsun").states,
        ["névé", "sun"]
    );
    assert_eq!(
        sequences("aéae\u{301}aéaa").symbols,
        [0, 1, 0, 1, 0, 1, 0, 0]
    );
}
