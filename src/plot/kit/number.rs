//! Numbers as people read them: rounded, with real superscripts and minus signs.

use std::ops::Range;

use markov_risk::chain::significant;

/// Settings and ticks of these sizes are written without a power of ten.
const PLAIN_SETTINGS: Range<i32> = -3..4;
/// Results take one sooner: nobody at the back of a room counts the zeros of 0.0023157 ± 0.0000075.
const PLAIN_RESULTS: Range<i32> = -2..4;

pub fn superscript(exponent: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |sign: char| {
        sign.to_digit(10)
            .map_or('⁻', |digit| DIGITS[digit as usize])
    };
    exponent.to_string().chars().map(raise).collect()
}

fn mantissa_and_exponent(value: f64, digits: usize) -> (String, i32) {
    let text = format!("{value:.*e}", digits.saturating_sub(1));
    let (mantissa, exponent) = text.split_once('e').expect("{:e} writes an exponent");
    let exponent = exponent.parse().expect("an exponent is an integer");
    (mantissa.to_owned(), exponent)
}

fn without_trailing_zeros(text: String) -> String {
    match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text,
    }
}

fn written(value: f64, digits: usize, plain: Range<i32>, tidy: fn(String) -> String) -> String {
    if value < 0.0 {
        return format!("−{}", written(-value, digits, plain, tidy));
    }
    if value == 0.0 {
        return "0".into();
    }
    if !value.is_finite() {
        return if value.is_nan() { "–" } else { "∞" }.into();
    }
    let (mantissa, exponent) = mantissa_and_exponent(value, digits);
    // Written plainly, a large number would show digits that were rounded away.
    let is_plain = || exponent < digits as i32 || significant(value, digits) == value;
    if plain.contains(&exponent) && is_plain() {
        let decimals = (digits as i32 - 1 - exponent).max(0) as usize;
        return tidy(format!("{value:.decimals$}"));
    }
    match tidy(mantissa).as_str() {
        "1" => format!("10{}", superscript(exponent)),
        mantissa => format!("{mantissa}×10{}", superscript(exponent)),
    }
}

/// Exactly `digits` significant digits, for results: `0.300`, `3.00×10⁻⁴`.
pub fn rounded(value: f64, digits: usize) -> String {
    written(value, digits, PLAIN_RESULTS, |text| text)
}

/// Up to three significant digits, for settings and ticks: `0.3`, `10⁻⁴`.
pub fn short(value: f64) -> String {
    written(value, 3, PLAIN_SETTINGS, without_trailing_zeros)
}

/// `≈ 1` for a probability that three digits would round to a certainty that it is not.
pub(crate) fn nearly_one(probability: f64) -> Option<String> {
    (0.9995..1.0).contains(&probability).then(|| "≈ 1".into())
}

/// Two significant digits, for a number in a sentence: `1.6×10⁶`, `370`.
pub fn approximate(value: f64) -> String {
    short(significant(value, 2))
}

/// A mean and its standard error, both to the error's second digit: `23.31 ± 0.23`.
pub fn with_error(mean: f64, standard_error: f64) -> String {
    if !(standard_error > 0.0 && standard_error.is_finite() && mean > 0.0) {
        return format!("{} ± {}", rounded(mean, 4), short(standard_error));
    }
    let (_, exponent) = mantissa_and_exponent(mean, 6);
    let (_, error_exponent) = mantissa_and_exponent(standard_error, 2);
    let shift = if PLAIN_RESULTS.contains(&exponent) {
        0
    } else {
        exponent
    };
    let decimals = (shift + 1 - error_exponent).clamp(0, 4 + shift - exponent) as usize;
    let unit = 10f64.powi(shift);
    // An error too small to print is rounded up, so that it never reads as none.
    let error = (standard_error / unit).max(10f64.powi(-(decimals as i32)));
    let pair = format!("{:.decimals$} ± {error:.decimals$}", mean / unit);
    match shift {
        0 => pair,
        _ => format!("({pair})×10{}", superscript(shift)),
    }
}

/// An integer with its thousands apart: `12,345`.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// An integer, in powers of ten where that loses nothing: `10⁴`, `2.5×10⁶`, `12,345`.
pub fn count(count: u64) -> String {
    match count.to_string().trim_end_matches('0').len() {
        ..=3 => short(count as f64),
        _ => grouped(count),
    }
}

/// A value that the user set, with every digit that it has: `0.3`, `10⁻⁴`, `12,345`, `0.12345`.
pub fn setting(value: f64) -> String {
    let shortest = format!("{:e}", value.abs());
    let mantissa = shortest.bytes().take_while(|&sign| sign != b'e');
    let digits = mantissa.filter(u8::is_ascii_digit).count();
    match value.fract() == 0.0 && (0.0..=1e15).contains(&value) {
        true => count(value as u64),
        false => written(value, digits, PLAIN_SETTINGS, without_trailing_zeros),
    }
}
