//! What one cell of a possible matrix holds.

use crate::label;

/// Doubles hold every whole number up to here.
const MAX_COUNT: f64 = 9e15;
/// How far rounding in print may move a row's sum, as a fraction of it. It is only evidence here:
/// the table has its own rule for rescaling.
const PRINTED_ROUNDING: f64 = 0.025;
const OPERATORS: [char; 10] = ['+', '-', '*', '/', '^', '×', '·', '∗', '√', '('];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Whole(u64),
    /// Any other decimal, a fraction or a percentage, roughly.
    Number(f64),
    Formula,
    /// A slider or a name.
    Letter,
    Missing,
    Text,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// As written, for use as a name.
    pub label: String,
    /// As a formula.
    pub text: String,
    pub holds: Holds,
}

impl Cell {
    pub fn new(label: &str) -> Self {
        let text = tidy(label);
        Self {
            holds: holds(&text),
            label: label.into(),
            text,
        }
    }

    pub fn value(&self) -> Option<f64> {
        match self.holds {
            Holds::Whole(count) => Some(count as f64),
            Holds::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.holds, Holds::Whole(_))
    }

    /// Whether it is a value that would make an odd name.
    pub fn is_probability(&self) -> bool {
        matches!(self.holds, Holds::Number(_) | Holds::Formula)
    }

    pub fn is_text(&self) -> bool {
        self.holds == Holds::Text
    }

    pub fn is_blank(&self) -> bool {
        self.label.is_empty()
    }

    /// Its digits, if it is written like 1,428 or 1.428 or 1 428.
    pub fn as_thousands(&self) -> Option<String> {
        let mark = self
            .label
            .chars()
            .find(|symbol| ",.' \u{a0}\u{202f}".contains(*symbol))?;
        let (first, rest) = self.label.split_once(mark)?;
        let digits = self.label.replace(mark, "");
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(mark).all(|group| group.len() == 3);
        (is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
    }
}

/// The sum of the cells that are numbers.
pub fn sum<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> f64 {
    cells.into_iter().filter_map(Cell::value).sum()
}

pub fn sums_to<'a>(cells: impl IntoIterator<Item = &'a Cell>, total: f64) -> bool {
    (sum(cells) / total - 1.0).abs() <= PRINTED_ROUNDING
}

/// A number with a decimal point, and no space before its percent sign. Other text stays.
pub fn tidy(cell: &str) -> String {
    let cell = cell.trim();
    let (digits, percent) = cell
        .strip_suffix('%')
        .map_or((cell, ""), |digits| (digits.trim_end(), "%"));
    let digits = label::narrow(digits).replacen(',', ".", 1);
    match label::number(&digits) {
        Some(_) if !digits.contains(',') => digits + percent,
        _ => cell.into(),
    }
}

/// A paste that is one number or one formula, whatever spaces and commas it has.
pub fn lone_cell(pasted: &str) -> Option<String> {
    if pasted.contains('\n') {
        return None;
    }
    let cell = Cell::new(pasted);
    // In `1 - p` an operator has a value on each side, but in `0.5 *` the star is a cell.
    let words: Vec<_> = pasted.split_whitespace().collect();
    let joins = |word: &str| word != "*" || (words.len() % 2 == 1 && words[0] != "*");
    let is_joined = words.windows(2).all(|pair| {
        (pair[0].ends_with(OPERATORS)
            || pair[0].ends_with(',')
            || pair[1].starts_with(&OPERATORS[..8]))
            && pair.iter().all(|word| joins(word))
    });
    let mut depth = 0;
    let has_separator = pasted.chars().any(|symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        "\t\r;[&".contains(symbol) || (symbol == ',' && depth == 0)
    });
    // `0,5` is a half, but `0,1` and `3,4` are more likely rows.
    let is_decimal_comma = pasted.starts_with("0,") && pasted != "0,1";
    let is_number = cell.value().is_some() && (is_decimal_comma || !pasted.contains(','));
    (is_number || (is_joined && !has_separator)).then_some(cell.text)
}

fn holds(text: &str) -> Holds {
    let fraction = || {
        let (top, bottom) = text.split_once('/')?;
        Some(label::number(top.trim())? / label::number(bottom.trim())?)
    };
    let percentage = || Some(label::number(text.strip_suffix('%')?)? / 100.0);
    if let Some(value) = label::number(text) {
        // A probability too small for a double reads as 0, and is no count.
        let mantissa = text.split(['e', 'E']).next().unwrap_or(text);
        let underflows = value == 0.0 && mantissa.contains(|digit| ('1'..='9').contains(&digit));
        match value.fract() == 0.0 && (0.0..MAX_COUNT).contains(&value) && !underflows {
            true => Holds::Whole(value as u64),
            false => Holds::Number(value),
        }
    } else if let Some(value) = fraction().or_else(percentage) {
        Holds::Number(value)
    } else if ["", "-", "–", "—", "--"].contains(&text) || label::is_missing_mark(text) {
        Holds::Missing
    } else if text.chars().count() == 1 && text.starts_with(char::is_alphabetic) {
        Holds::Letter
    } else if looks_like_formula(text) {
        Holds::Formula
    } else {
        Holds::Text
    }
}

/// Tells `1-p` and `2g` from labels such as `1-5`, `6+` and `light-rain`. Whether it is a right
/// formula is for the table to say.
fn looks_like_formula(text: &str) -> bool {
    let mut words = text.split_inclusive(|symbol: char| !symbol.is_alphabetic());
    let has_word = words.any(|word| {
        word.chars().filter(|symbol| symbol.is_alphabetic()).count() > 2
            && !word.ends_with('(')
            && word != "log "
    });
    let letters = text.chars().filter(|symbol| symbol.is_alphabetic()).count();
    let is_multiple =
        letters == 1 && label::starts_as_number(text) && text.ends_with(char::is_alphabetic);
    let has_operation =
        text.contains(&OPERATORS[2..]) || (letters > 0 && text.contains(['+', '-', '−']));
    !has_word
        && !label::is_date(text)
        && !text.ends_with(['+', '-'])
        && (is_multiple || has_operation)
}
