//! The words of a formula, in the spellings that people type and paste.

use std::ops::Range;

use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, dispatch, opt, peek};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use super::expression::{Function, Operator};

const SUPERSCRIPT_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A name comes before any name that it starts with.
const NAMES: [(&str, Kind); 11] = [
    ("log_10", Kind::Function(Function::Log10)),
    ("log_2", Kind::Function(Function::Log2)),
    ("log10", Kind::Function(Function::Log10)),
    ("log2", Kind::Function(Function::Log2)),
    ("log", Kind::Function(Function::Ln)),
    ("ln", Kind::Function(Function::Ln)),
    ("sqrt", Kind::Function(Function::Sqrt)),
    ("√", Kind::Function(Function::Sqrt)),
    ("exp", Kind::Function(Function::Exp)),
    ("min", Kind::Choice(Operator::Min)),
    ("max", Kind::Choice(Operator::Max)),
];

/// `pq` is a product. A longer run of letters is more likely a word, and so are these.
const SHORT_WORDS: [&str; 2] = ["NA", "pi"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Decimal,
    Letter(char),
    Function(Function),
    /// `min` or `max`
    Choice(Operator),
    Operator(Operator),
    Superscript(i32),
    Percent,
    Open,
    Close,
    Comma,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// In bytes of the formula.
    pub span: Range<usize>,
}

/// Splits any text: what means nothing becomes [`Kind::Unknown`].
pub fn tokens(text: &str) -> Vec<Token> {
    let mut found = Vec::new();
    let mut rest = text.trim_start();
    loop {
        let start = text.len() - rest.len();
        let Ok(kind) = kind(&mut rest) else {
            return found;
        };
        found.push(Token {
            kind,
            span: start..text.len() - rest.len(),
        });
        rest = rest.trim_start();
    }
}

fn kind(input: &mut &str) -> Result<Kind, EmptyError> {
    dispatch! {peek(any);
        '0'..='9' | '.' => alt((decimal, any.map(symbol))),
        '*' => alt(("**".value(Kind::Operator(Operator::Power)), any.map(symbol))),
        sign if sign.is_ascii_punctuation() => any.map(symbol),
        _ => alt((name, superscript, word, any.map(symbol))),
    }
    .parse_next(input)
}

fn decimal(input: &mut &str) -> Result<Kind, EmptyError> {
    let mantissa = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-', '−'])), digit1);
    (mantissa, opt(exponent))
        .value(Kind::Decimal)
        .parse_next(input)
}

fn name(input: &mut &str) -> Result<Kind, EmptyError> {
    let (name, kind) = NAMES
        .iter()
        .find(|(name, _)| {
            // `log20` is no logarithm to base 2.
            let splits_digits = |rest: &str| {
                [name.chars().last(), rest.chars().next()]
                    .iter()
                    .all(|c| c.is_some_and(|c| c.is_ascii_digit()))
            };
            input
                .split_at_checked(name.len())
                .is_some_and(|(start, rest)| {
                    start.eq_ignore_ascii_case(name) && !splits_digits(rest)
                })
        })
        .ok_or(EmptyError)?;
    *input = &input[name.len()..];
    Ok(*kind)
}

fn superscript(input: &mut &str) -> Result<Kind, EmptyError> {
    let (minus, digits) = (opt('⁻'), take_while(1.., SUPERSCRIPT_DIGITS)).parse_next(input)?;
    let size = digits
        .chars()
        .filter_map(|digit| SUPERSCRIPT_DIGITS.iter().position(|&known| known == digit))
        .try_fold(0i32, |size, digit| {
            size.checked_mul(10)?.checked_add(digit as i32)
        })
        .ok_or(EmptyError)?;
    Ok(Kind::Superscript(if minus.is_some() {
        -size
    } else {
        size
    }))
}

/// A run of letters that is neither a product nor a product with a function, as `nlog(n)` is.
fn word(input: &mut &str) -> Result<Kind, EmptyError> {
    let text = *input;
    let run = peek(take_while(2..=3, is_letter)).parse_next(input)?;
    let starts_function = |(at, _): &(usize, char)| name(&mut &text[*at..]).is_ok();
    let letters = run
        .char_indices()
        .take_while(|place| !starts_function(place))
        .count();
    if letters > 2 || SHORT_WORDS.contains(&run) {
        take_while(1.., is_letter)
            .value(Kind::Unknown)
            .parse_next(input)
    } else {
        Err(EmptyError)
    }
}

/// Letters that have a case, which leaves out raised and lowered ones such as `ⁿ`.
fn is_letter(symbol: char) -> bool {
    symbol.is_alphabetic() && symbol.to_uppercase().ne(symbol.to_lowercase())
}

fn symbol(symbol: char) -> Kind {
    match symbol {
        '+' => Kind::Operator(Operator::Plus),
        '-' | '−' | '–' => Kind::Operator(Operator::Minus),
        '*' | '×' | '·' | '⋅' | '∗' => Kind::Operator(Operator::Times),
        '/' | '÷' | '⁄' | '∕' => Kind::Operator(Operator::Over),
        '^' => Kind::Operator(Operator::Power),
        '%' => Kind::Percent,
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        ',' => Kind::Comma,
        letter if is_letter(letter) => Kind::Letter(letter),
        _ => Kind::Unknown,
    }
}
