//! The formula in one cell. `docs/formulas.md` describes the language.

mod estimate;
mod exact;
mod expression;
mod latex;
mod number;
mod parser;
mod probability;
mod token;
pub(super) mod write;

pub(super) use estimate::Estimate;
pub(super) use exact::{Allowance, Bindings};
pub(super) use expression::Expression;
pub use latex::cell_as_latex;
pub(super) use number::{Number, Value, ValueError};
pub(super) use parser::{SyntaxError, parse};
pub use probability::ProbabilityFormula;
use token::{Kind, tokens};

pub const MAX_FORMULA_CHARS: usize = 200;
pub const MAX_SLIDERS: usize = 100;
/// The work that a cell may take to count as a plain number. Any decimal within range takes less.
const CONSTANT_WORK: u64 = 256;

/// The cell that takes the rest of its row.
pub(super) const REST: &str = "*";
/// The letter for the trajectory's length.
pub(super) const LENGTH: char = 'n';
/// The letter for the number of states.
pub(super) const STATES: char = 'k';

pub(super) fn is_rest(cell: &str) -> bool {
    matches!(cell.trim(), REST | "∗")
}

pub(super) fn is_slider(letter: char) -> bool {
    ![LENGTH, STATES].contains(&letter)
}

pub(super) fn is_too_long(cell: &str) -> bool {
    cell.len() > MAX_FORMULA_CHARS && cell.chars().nth(MAX_FORMULA_CHARS).is_some()
}

/// The letters of some cells in order of first use, even if they are no formulas yet. The list
/// ends soon after it is sure to hold more than [`MAX_SLIDERS`] sliders.
pub(super) fn letters(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<char> {
    let mut letters = Vec::new();
    for cell in cells {
        let cell = cell.as_ref();
        // Most cells of a large table can bring nothing new, and reading them is slow.
        let may_be_new = |symbol: char| symbol.is_alphabetic() && !letters.contains(&symbol);
        if !cell.contains(may_be_new) || is_too_long(cell) {
            continue;
        }
        for token in tokens(cell) {
            if let Kind::Letter(letter) = token.kind
                && !letters.contains(&letter)
            {
                letters.push(letter);
            }
        }
        if letters.len() > MAX_SLIDERS + [LENGTH, STATES].len() {
            break;
        }
    }
    letters
}

/// The value of a cell that is a formula without letters, and quick to work out.
pub(super) fn constant(cell: &str) -> Option<Number> {
    let formula = parse(cell).ok().filter(|formula| !formula.has_letters())?;
    let value = formula.value(&Bindings::default(), &mut Allowance(CONSTANT_WORK));
    value.ok()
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
