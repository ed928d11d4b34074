//! The lines and words of a text.

/// Enough of the text to tell how it is written.
const HEAD_BYTES: usize = 1 << 16;

/// Where the last line that is not blank starts, and its text.
pub fn split_last_line(text: &str) -> (usize, &str) {
    let text = text.trim_end();
    // A search for one character at a time is many times faster, and a line can be 50 MB long.
    let start = text.rfind('\n').map_or(0, |end| end + 1);
    let start = start + text[start..].rfind('\r').map_or(0, |end| end + 1);
    (start, text[start..].trim_start())
}

pub fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(HEAD_BYTES)]
}

/// The lines that are not blank, trimmed.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\r', '\n']).map(str::trim);
    lines.filter(|line| !line.is_empty())
}

pub fn words<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let words = lines.iter().flat_map(|line| line.split_whitespace());
    words.collect()
}
