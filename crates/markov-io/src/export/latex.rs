//! A matrix as a LaTeX array, for math mode with `amsmath`.

use itertools::Itertools;
use markov_risk::chain::Table;

use super::row_names;
use crate::latex_symbols::LATEX_SYMBOLS;

const FUNCTIONS: [&str; 5] = ["log", "ln", "exp", "min", "max"];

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

/// One character in text mode.
fn escaped(symbol: char) -> String {
    match (symbol, command(symbol)) {
        ('#' | '$' | '%' | '&' | '_' | '{' | '}', _) => format!("\\{symbol}"),
        (_, Some(command)) if command.starts_with("text") => format!("\\{command}{{}}"),
        (_, Some(command)) if !symbol.is_ascii() => format!("$\\{command}$"),
        _ if symbol.is_control() => " ".into(),
        _ => symbol.into(),
    }
}

fn text(name: &str) -> String {
    format!("\\text{{{}}}", name.chars().map(escaped).format(""))
}

fn formula(cell: &str) -> String {
    let cell = cell.trim().replace("**", "^");
    if cell.contains(['\\', '~']) {
        return text(&cell);
    }
    let mut latex = String::new();
    let mut rest = cell.as_str();
    while let Some(symbol) = rest.chars().next() {
        if let Some(function) = FUNCTIONS
            .iter()
            .find(|function| rest.starts_with(*function))
        {
            latex += &format!("\\{function}{{}}");
            rest = &rest[function.len()..];
            continue;
        }
        if let Some(root) = rest.strip_prefix("sqrt").filter(|it| it.starts_with('(')) {
            let (bracket, after) = root.split_at(bracket_length(root));
            if let Some(inner) = bracket[1..].strip_suffix(')') {
                latex += &format!("\\sqrt{{{}}}", formula(inner));
                rest = after;
                continue;
            }
        }
        if let Some(length) = number_length(rest) {
            latex += &number(&rest[..length], length == cell.len());
            rest = &rest[length..];
            continue;
        }
        rest = &rest[symbol.len_utf8()..];
        latex += &match (symbol, command(symbol)) {
            ('^', _) => {
                let (exponent, after) = rest.split_at(exponent_length(rest));
                rest = after;
                format!("^{{{}}}", formula(exponent))
            }
            ('{', _) => "(".into(),
            ('}', _) => ")".into(),
            (_, Some(command)) if !symbol.is_ascii() => format!("\\{command}{{}}"),
            _ => escaped(symbol),
        };
    }
    latex
}

/// As it stands, `1e-9` would be set like e minus 9.
fn number(text: &str, is_alone: bool) -> String {
    match text.split_once(['e', 'E']) {
        Some((digits, power)) if is_alone => format!("{digits}\\times10^{{{power}}}"),
        Some(_) => format!("({})", number(text, true)),
        None => text.into(),
    }
}

/// In bytes, if the text starts with a number that has no sign.
fn number_length(text: &str) -> Option<usize> {
    let is_number = |start: &str| start.parse::<f64>().is_ok();
    text.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        .then(|| (1..=text.len()).rfind(|&length| text.get(..length).is_some_and(is_number)))?
}

/// In bytes, up to the end of the first bracket.
fn bracket_length(text: &str) -> usize {
    let mut depth = 0;
    let closing = text.find(|symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        symbol == ')' && depth == 0
    });
    closing.map_or(text.len(), |closing| closing + 1)
}

/// In bytes: a sign, and then a bracket, a call, a number or a letter, and any power of that.
fn exponent_length(text: &str) -> usize {
    let unsigned = text.trim_start_matches([' ', '+', '-', '−']);
    let name = unsigned.trim_start_matches(char::is_alphanumeric);
    let is_call = name.starts_with('(') && unsigned.len() - name.len() != 1;
    let length = if is_call || unsigned.starts_with('(') {
        bracket_length(unsigned)
    } else {
        number_length(unsigned).unwrap_or_else(|| unsigned.chars().next().map_or(0, char::len_utf8))
    };
    let length = text.len() - unsigned.len() + length;
    match text[length..].strip_prefix('^') {
        Some(higher) => length + 1 + exponent_length(higher),
        None => length,
    }
}
