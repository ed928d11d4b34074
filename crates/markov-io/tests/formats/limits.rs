//! Inputs at and past the limits, and inputs longer than one piece of work.

use itertools::Itertools;
use markov_io::import::{self, Content, Options, Reading};
use markov_io::limits::MAX_SYMBOLS;
use markov_risk::Incremental;

use super::{matrix, refusal, sequences};

fn uniform(states: usize) -> String {
    let row = vec![format!("{:.18e}", 1.0 / states as f64); states].join(" ");
    vec![row; states].join("\n")
}

#[test]
fn a_matrix_may_have_128_states_and_no_more() {
    assert_eq!(matrix(&uniform(128)).states(), 128);
    for states in [129, 300] {
        assert!(refusal(&uniform(states)).message.contains("128 states"));
    }
}

#[test]
fn a_sequence_may_have_128_states_and_no_more() {
    let cycle = |states: usize| {
        (0..1000)
            .map(|step| format!("s{}", step % states))
            .join("\n")
    };
    assert_eq!(sequences(&cycle(128)).states.len(), 128);
    let message = refusal(&cycle(129)).message;
    assert!(
        message.contains("“s128” on line 129") && message.contains("128 states"),
        "{message}"
    );
}

#[test]
fn ten_million_symbols_are_read_and_no_more() {
    let text = "01".repeat(MAX_SYMBOLS / 2);
    assert_eq!(sequences(&text).length(), MAX_SYMBOLS);
    let error = import::read(text + "0", Options::default()).unwrap_err();
    assert!(error.message.contains("10,000,000 symbols"));
}

#[test]
fn a_file_may_have_50_mb_and_no_more() {
    assert_eq!(import::check_size(50 << 20), Ok(()));
    let error = import::check_size((50 << 20) + 1).unwrap_err();
    assert!(error.message.contains("limit is 50 MB"));
}

#[test]
fn long_data_is_read_whole_in_many_pieces() {
    let path = (0..700_000u64)
        .map(|step| (step * step % 11 % 3) as u8)
        .collect_vec();
    let names = || {
        path.iter()
            .map(|&symbol| ["fog", "hail", "neige é"][usize::from(symbol)])
    };
    for text in [
        names().join(","),
        names().join("\r\n"),
        names()
            .enumerate()
            .map(|(day, name)| format!("{day};{name}"))
            .join("\n"),
        format!(
            "[\n{}\n]",
            names().map(|name| format!("\"{name}\"")).join(",\n")
        ),
    ] {
        let mut reading = Reading::new(text, Options::default());
        let mut progress = Vec::new();
        while !reading.is_done() {
            reading.advance();
            progress.push(reading.progress());
        }
        assert!(progress.is_sorted() && progress.len() > 20);
        let content = reading.finish().unwrap().content;
        assert!(matches!(content, Content::Sequences(data, _) if data.symbols == path));
    }
}
