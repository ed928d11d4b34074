//! What a label says about itself: whether it is missing, a number, a date or a usual heading.

use std::cmp::Ordering;

use itertools::Itertools;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// As in a spreadsheet, a cell that starts with an apostrophe is exactly the text after it.
pub const TEXT_MARK: char = '\'';

/// Larger numbers that are written differently may be equal as doubles.
const EXACT_BELOW: f64 = 1e15;

const MISSING_MARKS: [&str; 9] = ["na", "n/a", "nan", "null", "<na>", "#n/a", "nat", "?", "."];
const TOTAL_WORDS: [&str; 6] = ["total", "totals", "sum", "all", "grand total", "row total"];
const TIME_WORDS: [&str; 11] = [
    "step",
    "time",
    "date",
    "day",
    "week",
    "month",
    "year",
    "index",
    "timestamp",
    "datetime",
    "period",
];
const ID_WORDS: [&str; 14] = [
    "id",
    "subject",
    "patient",
    "person",
    "participant",
    "user",
    "customer",
    "session",
    "individual",
    "animal",
    "run",
    "trial",
    "ptnum",
    "trajectory",
];
const STATE_WORDS: [&str; 5] = ["state", "states", "status", "symbol", "sequence"];

const OTHER_HEADINGS: [&str; 12] = [
    "value",
    "values",
    "label",
    "category",
    "class",
    "rating",
    "outcome",
    "event",
    "observation",
    "weather",
    "data",
    "result",
];

fn is_among(words: &[&str], label: &str) -> bool {
    let label = label.trim().trim_end_matches(':');
    words.iter().any(|word| word.eq_ignore_ascii_case(label))
}

/// `NA` and its like, and a spreadsheet's errors such as `#DIV/0!`.
pub fn is_missing_mark(label: &str) -> bool {
    is_among(&MISSING_MARKS, label) || (label.starts_with('#') && label.ends_with(['!', '?']))
}

pub fn names_total(label: &str) -> bool {
    is_among(&TOTAL_WORDS, label)
}

pub fn names_time(label: &str) -> bool {
    is_among(&TIME_WORDS, label)
}

pub fn names_id(label: &str) -> bool {
    let last_word = label.rsplit(['_', ' ', '.', '-']).next().unwrap_or(label);
    is_among(&ID_WORDS, label)
        || is_among(&["id"], last_word)
        || label.ends_with("Id")
        || label.ends_with("ID") && label.contains(char::is_lowercase)
}

pub fn names_state(label: &str) -> bool {
    is_among(&STATE_WORDS, label)
}

pub fn is_usual_heading(label: &str) -> bool {
    // Days and runs can as well be states.
    let could_be_state = is_among(&["day", "run", "step", "user", "customer"], label);
    let is_name = names_time(label) || names_id(label) || names_state(label);
    (is_name && !could_be_state) || is_among(&OTHER_HEADINGS, label)
}

pub fn starts_as_number(label: &str) -> bool {
    let unsigned = label.trim_start_matches(['-', '−', '+', '.', '(']);
    unsigned.starts_with(|symbol: char| symbol.is_ascii_digit())
}

/// The value of a decimal with a point or a comma.
pub fn number(label: &str) -> Option<f64> {
    let value = starts_as_number(label).then(|| label.replacen(',', ".", 1).parse::<f64>().ok());
    value.flatten().filter(|value| value.is_finite())
}

/// Three numbers with one kind of mark between them, and perhaps a time after them.
pub fn is_date(label: &str) -> bool {
    let day = label.split([' ', 'T']).next().unwrap_or(label);
    ['-', '/', '.'].into_iter().any(|mark| {
        let mut parts = day.split(mark);
        parts.clone().count() == 3 && parts.all(|part| part.parse::<u16>().is_ok())
    })
}

/// R's `[1]`, `[1,]` and `[,1]`.
pub fn is_r_index(label: &str) -> bool {
    let inner = label
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    inner.is_some_and(|inner| inner.trim_matches(',').parse::<u32>().is_ok())
}

/// Full-width characters and the typographic minus as their ASCII twins.
pub fn narrow(label: &str) -> String {
    if label.is_ascii() {
        return label.into();
    }
    let narrow = |symbol: char| match symbol {
        '！'..='～' => char::from((u32::from(symbol) - u32::from('！')) as u8 + b'!'),
        '−' => '-',
        other => other,
    };
    label.chars().map(narrow).collect()
}

/// The text in Unicode's normal form C, in which a letter with its accent is one character.
/// `None` if it is in that form already.
pub fn composed(text: &str) -> Option<String> {
    (!text.is_ascii() && !is_nfc(text)).then(|| text.nfc().collect())
}

/// The label without what a typist or a program may vary: spaces around it, full-width letters, how
/// an accent is stored, a full stop after a word, and the way a number is written.
pub fn plain(label: &str) -> String {
    let label = label.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\0');
    let label = narrow(label);
    let label = composed(&label).unwrap_or(label);
    let word = label
        .strip_suffix('.')
        .filter(|word| word.ends_with(char::is_alphabetic));
    match (word, label.parse::<f64>()) {
        (Some(word), _) => word.into(),
        (_, Ok(value)) if label.contains('.') && value.abs() < EXACT_BELOW => value.to_string(),
        _ => label,
    }
}

/// Equal for labels that are one state.
pub fn folded(label: &str) -> String {
    plain(label).to_lowercase()
}

/// The contexts of an order as labels, in dictionary order.
pub fn contexts(states: &[impl AsRef<str>], order: usize) -> Vec<String> {
    let symbols = (0..order).map(|_| states.iter().map(AsRef::<str>::as_ref));
    let contexts = symbols.multi_cartesian_product();
    contexts.map(|symbols| symbols.join(" ")).collect()
}

pub fn spreadsheet_would_run(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Whether a spreadsheet would run this name, or the reader would change it or merge it with
/// another of `names`.
pub fn needs_text_mark(name: &str, names: &[String]) -> bool {
    let key = folded(name);
    name.is_empty()
        || spreadsheet_would_run(name)
        || name.starts_with(TEXT_MARK)
        || plain(name) != name
        || is_missing_mark(name)
        || names
            .iter()
            .any(|other| other != name && folded(other) == key)
}

/// Numbers by value, and other labels with their runs of digits by value: −1, 2, 10, s2, s10.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    let key = |label: &str| {
        let symbols = label.chars().flat_map(char::to_lowercase).collect_vec();
        let runs = symbols.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let run = |run: &[char]| {
            let text = String::from_iter(run);
            let digits = text.trim_start_matches('0');
            match run[0].is_ascii_digit() {
                true => (false, digits.len(), digits.to_owned()),
                false => (true, 0, text),
            }
        };
        runs.map(run).collect_vec()
    };
    let by_value = leading_value(left).total_cmp(&leading_value(right));
    by_value
        .then_with(|| key(left).cmp(&key(right)))
        .then_with(|| left.cmp(right))
}

/// The number that a label starts with. Labels that start with none come last.
fn leading_value(label: &str) -> f64 {
    let is_numeric = |&(at, symbol): &(usize, char)| {
        symbol.is_ascii_digit() || symbol == '.' || (at == 0 && matches!(symbol, '-' | '+'))
    };
    let length = label.char_indices().take_while(is_numeric).count();
    number(label)
        .or_else(|| number(&label[..length]))
        .unwrap_or(f64::INFINITY)
}
