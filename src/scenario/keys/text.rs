//! Values as they stand in a link.

use std::ops::RangeInclusive;

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::scenario::Named;
use crate::scenario::dial::whole_within;

/// Formulas stay readable. Brackets are encoded, because they would end a link in Markdown.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'*')
    .remove(b'/')
    .remove(b'+')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_');

pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, ENCODED).to_string()
}

pub fn decoded(value: &str) -> String {
    percent_decode_str(value).decode_utf8_lossy().into_owned()
}

/// Tools that encode a whole value encode its separators too. Where plain separators stand, an
/// encoded one is part of an item.
pub fn with_plain(separator: char, value: &str) -> String {
    if value.contains(separator) {
        return value.to_owned();
    }
    let (plain, code) = (separator.to_string(), format!("%{:02X}", separator as u32));
    value
        .replace(&code, &plain)
        .replace(&code.to_lowercase(), &plain)
}

pub fn list(value: &str) -> Vec<String> {
    with_plain(',', value).split(',').map(decoded).collect()
}

pub fn joined(items: &[String]) -> String {
    items.iter().map(|item| encoded(item)).join(",")
}

/// A number as people type it: `0.3`, `1e6`, `10^6`, `1/3`, or as the page shows it, `2.5×10⁶`.
pub fn number(value: &str) -> Result<f64, String> {
    let (mut plain, mut is_raised) = (String::new(), false);
    for sign in decoded(value).trim().chars() {
        let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().position(|raised| raised == sign);
        if digit.is_some() && !is_raised {
            plain.push('^');
        }
        is_raised = digit.is_some();
        plain.push(digit.map_or(sign, |at| b"0123456789-"[at].into()));
    }
    let plain = plain
        .replace('−', "-")
        .replace('×', "*")
        .replace("*10^", "e");
    let term = |text: &str| match text.trim().strip_prefix("10^") {
        Some(exponent) => format!("1e{exponent}").parse::<f64>().ok(),
        None => text.trim().parse().ok(),
    };
    let number = match plain.split_once('/') {
        Some((above, below)) => term(above)
            .zip(term(below))
            .map(|(above, below)| above / below),
        None => term(&plain),
    };
    number
        .filter(|number| number.is_finite())
        .ok_or_else(|| "it must be a number, such as 0.25 or 1e6".into())
}

/// Also takes thousands set apart by commas, as the page writes them.
pub fn grouped_number(value: &str) -> Result<f64, String> {
    let groups = list(value);
    let is_grouped = groups[1..].iter().all(|group| group.trim().len() == 3);
    let digits = if is_grouped {
        groups.concat()
    } else {
        value.to_owned()
    };
    number(&digits)
}

/// `limits` says the range in words.
pub fn whole_in(value: &str, range: RangeInclusive<u64>, limits: &str) -> Result<u64, String> {
    whole_within(grouped_number(value)?, range, limits)
}

pub fn position_among(value: &str, keys: &[&str]) -> Result<usize, String> {
    let name = decoded(value);
    let found = (keys.iter()).position(|key| key.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| format!("the choices are {}", keys.join(", ")))
}

pub fn choice<T: Named>(value: &str) -> Result<T, String> {
    let keys = T::ALL.iter().map(|entry| entry.1).collect_vec();
    position_among(value, &keys).map(|at| T::ALL[at].0)
}
