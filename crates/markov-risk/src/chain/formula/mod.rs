//! The formula in one cell. `docs/formulas.md` describes the language.

mod expression;
mod latex;
mod number;
mod parser;
mod probability;
mod token;
pub(super) mod write;

pub(super) use expression::Expression;
pub use latex::cell_as_latex;
pub(super) use number::{Number, Value, ValueError};
pub(super) use parser::{SyntaxError, parse};
pub use probability::ProbabilityFormula;
use token::{Kind, tokens};

pub const MAX_FORMULA_CHARS: usize = 200;

/// The cell that takes the rest of its row.
pub(super) const REST: &str = "*";
/// The letter for the trajectory's length.
pub(super) const LENGTH: char = 'n';
/// The letter for the number of states.
pub(super) const STATES: char = 'k';

pub(super) fn is_rest(cell: &str) -> bool {
    matches!(cell.trim(), REST | "∗")
}

pub(super) fn is_too_long(cell: &str) -> bool {
    cell.len() > MAX_FORMULA_CHARS && cell.chars().nth(MAX_FORMULA_CHARS).is_some()
}

/// The letters of some cells in order of first use, even if they are no formulas yet.
pub(super) fn letters<'a>(cells: impl IntoIterator<Item = &'a String>) -> Vec<char> {
    let (mut letters, mut last_read) = (Vec::new(), "");
    for cell in cells {
        // Most cells of a large table can bring nothing new, and reading them is slow.
        let may_be_new = |symbol: char| symbol.is_alphabetic() && !letters.contains(&symbol);
        if cell == last_read || !cell.contains(may_be_new) || is_too_long(cell) {
            continue;
        }
        last_read = cell;
        for token in tokens(cell) {
            if let Kind::Letter(letter) = token.kind
                && !letters.contains(&letter)
            {
                letters.push(letter);
            }
        }
    }
    letters
}

/// The value of a cell that is a formula without letters.
pub(super) fn constant(cell: &str) -> Option<Number> {
    let formula = parse(cell)
        .ok()
        .filter(|formula| !formula.uses(&|_| true))?;
    formula.value(&|_| unreachable!("it has no letters")).ok()
}

/// Whether `text` ends in `min` or `max`, whose brackets hold commas.
pub(super) fn ends_with_choice(text: &str) -> bool {
    let text = text.trim_end();
    let last_word = text
        .get(text.len().saturating_sub("min".len())..)
        .unwrap_or_default();
    tokens(last_word)
        .iter()
        .any(|token| matches!(token.kind, Kind::Choice(_)))
}
