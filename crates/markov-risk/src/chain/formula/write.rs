//! Writes formulas as a person would: short numbers, and brackets only where they are needed.

use super::expression::Operator::{Minus, Plus};
use super::number::Number;
use super::token::{Kind, tokens};

/// Outside this range a decimal is easier to read with an exponent.
const PLAIN_DECIMALS: std::ops::Range<f64> = 1e-4..1e16;
const LEAST_WITH_EXPONENT: f64 = 1e6;
/// Past this denominator a fraction is harder to read than its decimal.
const MAX_DENOMINATOR: i64 = 100_000;

/// `value` with the fewest digits that read back as it, in a cell, a link, R, Python or JavaScript.
pub fn decimal(value: f64) -> String {
    if value == 0.0 || PLAIN_DECIMALS.contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// As [`decimal`], but a formula has no room for a long row of zeros.
fn in_formula(value: f64) -> String {
    match value.abs() < LEAST_WITH_EXPONENT {
        true => decimal(value),
        false => format!("{value:e}"),
    }
}

/// `value` to this many significant digits.
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1)
        .parse()
        .expect("a printed float reads back")
}

/// A decimal if that is exact, else a short fraction, else the nearest `f64`.
pub fn number(value: &Number) -> String {
    let nearest = value.to_f64();
    if Number::from_f64(nearest).is_ok_and(|printed| printed.compare(value).is_eq()) {
        return in_formula(nearest);
    }
    match value.lowest_terms() {
        Some((whole, 1)) => whole.to_string(),
        Some((top, bottom @ ..=MAX_DENOMINATOR)) => format!("{top}/{bottom}"),
        _ => in_formula(nearest),
    }
}

/// A number that was typed as a decimal, with its digits even if they are more than an `f64` holds.
pub fn literal(value: &Number) -> String {
    let nearest = value.to_f64();
    if Number::from_f64(nearest).is_ok_and(|printed| printed.compare(value).is_eq()) {
        return in_formula(nearest);
    }
    let (top, bottom) = value.parts();
    let digits = top.to_string();
    let power = digits.len() as i64 - bottom.to_string().len() as i64;
    let (first, rest) = digits.split_at(1);
    let mantissa = format!("{first}.{}", rest.trim_end_matches('0'));
    format!("{}e{power}", mantissa.trim_end_matches('.'))
}

/// `formula` with a whole number in place of `letter`.
pub fn substitute(formula: &str, letter: char, value: usize) -> String {
    if !formula.contains(letter) {
        return formula.into();
    }
    let found = tokens(formula);
    let kind = |at: usize, offset| Some(found.get(at.checked_add_signed(offset)?)?.kind);
    let mut text = formula.to_string();
    for at in (0..found.len())
        .rev()
        .filter(|&at| found[at].kind == Kind::Letter(letter))
    {
        let written = match (kind(at, -2), kind(at, -1), kind(at, 1)) {
            // Brackets would cut short the argument of `log k^2`.
            (_, Some(Kind::Function(_)), _) => format!(" {value} "),
            // A bare number would turn `2e-k` into a decimal.
            (Some(Kind::Letter('e' | 'E')), ..) => format!("({value})"),
            (
                _,
                None | Some(Kind::Operator(_) | Kind::Comma | Kind::Open),
                None | Some(Kind::Operator(_) | Kind::Comma | Kind::Close),
            ) => value.to_string(),
            _ => format!("({value})"),
        };
        text.replace_range(found[at].span.clone(), &written);
    }
    text
}

/// The sum of formulas, with its numbers added up and equal terms counted.
pub fn sum<'a>(terms: impl IntoIterator<Item = &'a str>) -> String {
    let mut total = Number::from(0);
    let mut counted: Vec<(&str, usize)> = Vec::new();
    for term in terms.into_iter().map(str::trim) {
        if let Some(larger) = super::constant(term).and_then(|value| total.plus(&value).ok()) {
            total = larger;
        } else if let Some((_, count)) = counted.iter_mut().find(|(seen, _)| *seen == term) {
            *count += 1;
        } else {
            counted.push((term, 1));
        }
    }
    let mut parts: Vec<String> = counted
        .iter()
        .map(|(term, count)| product(&count.to_string(), term))
        .collect();
    if parts.is_empty() || !total.is_zero() {
        parts.push(number(&total));
    }
    parts.join(" + ")
}

/// 1 − `formula`
pub fn complement(formula: &str) -> String {
    match super::constant(formula) {
        Some(value) => number(&value.complement()),
        None => format!("1 - {}", factor(formula)),
    }
}

pub fn product(left: &str, right: &str) -> String {
    let (left, right) = (left.trim(), right.trim());
    match (left, right) {
        ("0", _) | (_, "0") => "0".into(),
        ("1", other) | (other, "1") => other.into(),
        _ => folded(left, right, Number::times).unwrap_or_else(|| match right.strip_prefix("1/") {
            Some(divisor) if !is_sum(right) => format!("{}/{divisor}", factor(left)),
            _ => format!("{}*{}", factor(left), factor(right)),
        }),
    }
}

pub fn quotient(top: &str, bottom: &str) -> String {
    let (top, bottom) = (top.trim(), bottom.trim());
    if top == "0" || bottom == "1" {
        return top.into();
    }
    folded(top, bottom, Number::over).unwrap_or_else(|| match tokens(bottom).len() {
        1 => format!("{}/{bottom}", factor(top)),
        _ => format!("{}/({bottom})", factor(top)),
    })
}

/// The result as a number, if both sides are numbers.
fn folded(
    left: &str,
    right: &str,
    operation: fn(&Number, &Number) -> super::Value,
) -> Option<String> {
    let result = operation(&super::constant(left)?, &super::constant(right)?);
    result.ok().as_ref().map(number)
}

fn factor(formula: &str) -> String {
    if is_sum(formula) {
        format!("({formula})")
    } else {
        formula.into()
    }
}

/// Whether a plus or a minus stands outside all brackets.
fn is_sum(formula: &str) -> bool {
    let mut depth = 0;
    tokens(formula).iter().any(|token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0 && matches!(token.kind, Kind::Operator(Plus | Minus))
    })
}
