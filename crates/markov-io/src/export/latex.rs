//! A matrix as a LaTeX array, for math mode with `amsmath`.

use itertools::Itertools;
use markov_risk::chain::{Table, cell_as_latex};
use unicode_normalization::UnicodeNormalization;

use super::row_names;
use crate::latex_symbols::{LATEX_SYMBOLS, scripts};

pub fn matrix(table: &Table) -> String {
    let rows = row_names(table)
        .into_iter()
        .zip(&table.cells)
        .map(|(name, cells)| {
            format!(
                "  {} & {}",
                text(&name),
                cells.iter().map(|cell| formula(cell)).join(" & ")
            )
        });
    format!(
        "\\begin{{array}}{{c|{}}}\n  & {} \\\\\n  \\hline\n{}\n\\end{{array}}\n",
        "c".repeat(table.states()),
        table.names.iter().map(|name| text(name)).join(" & "),
        rows.format(" \\\\\n")
    )
}

fn command(symbol: char) -> Option<&'static str> {
    let known = LATEX_SYMBOLS.iter().find(|(_, known)| *known == symbol);
    known.map(|(command, _)| *command)
}

/// One character for math mode, if it is no ASCII and LaTeX has a way to write it there.
fn math_symbol(symbol: char) -> Option<String> {
    if symbol.is_ascii() {
        return None;
    }
    let script = || {
        scripts()
            .find(|(script, _)| *script == symbol)
            .map(|(_, latex)| latex)
    };
    command(symbol)
        .map(|command| format!("\\{command}"))
        .or_else(script)
}

/// The ASCII character that LaTeX sets in place of one that looks the same.
fn ascii_twin(symbol: char) -> char {
    let mut twins = "ΑΒΕΖΗΙΚΜΝΟΡΤΧο−∗".chars().zip("ABEZHIKMNOPTXo-*".chars());
    twins
        .find(|(other, _)| *other == symbol)
        .map_or(symbol, |(_, twin)| twin)
}

/// One character for text mode.
fn escaped(symbol: char) -> String {
    match (symbol, command(symbol), math_symbol(symbol)) {
        ('#' | '$' | '%' | '&' | '_' | '{' | '}', ..) => format!("\\{symbol}"),
        (_, Some(command), _) if command.starts_with("text") => format!("\\{command}{{}}"),
        (.., Some(math)) => format!("${math}$"),
        _ if symbol.is_control() => " ".into(),
        _ => ascii_twin(symbol).into(),
    }
}

fn text(name: &str) -> String {
    format!("\\text{{{}}}", name.nfc().map(escaped).format(""))
}

/// A cell that is no formula is set as text.
fn formula(cell: &str) -> String {
    let letter = |letter: char| match ascii_twin(letter) {
        ascii if ascii.is_ascii() => ascii.into(),
        _ => math_symbol(letter).unwrap_or_else(|| text(&letter.to_string())),
    };
    cell_as_latex(cell, letter).unwrap_or_else(|| text(cell))
}
