//! LaTeX's matrices, arrays and tables.

use std::mem;
use std::str::Chars;

use super::PlainRow;
use crate::import::text::{Cursor, filled_lines};
use crate::label::TEXT_MARK;
use crate::latex_symbols::{LATEX_SYMBOLS, scripts};

/// Nested arguments deeper than this stay as they are written.
const MAX_DEPTH: usize = 16;

const IGNORED: [&str; 20] = [
    "hline",
    "toprule",
    "midrule",
    "bottomrule",
    "left",
    "right",
    "displaystyle",
    "quad",
    "qquad",
    "bf",
    "rm",
    "text",
    "textbf",
    "textit",
    "textrm",
    "emph",
    "mathbf",
    "mathrm",
    "mbox",
    "num",
];

pub fn rows(text: &str, start: Cursor) -> Option<Vec<PlainRow>> {
    let data = &text[start.at..];
    let (offset, body) = body(data)?;
    let mut cursor = start.moved_to(text, start.at + offset);
    let body_start = cursor.at;
    let mut rows = Vec::new();
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut line = cursor.line;
    let mut chars = body.char_indices();
    while let Some((at, symbol)) = chars.next() {
        let rest = &body[at..];
        if rest.starts_with("\\\\") || rest.starts_with("\\cr") {
            // The row's end may ask for more room, as in `\\[2pt]`.
            let length = if rest.starts_with("\\\\[") {
                rest.find(']')
            } else {
                None
            };
            let length = length.unwrap_or(if rest.starts_with("\\cr") { 2 } else { 1 });
            chars.find(|&(later, _)| later >= at + length);
            cells.push(plain_cell(&mem::take(&mut cell)));
            rows.push(PlainRow {
                line,
                cells: mem::take(&mut cells),
            });
        } else if symbol == '&' {
            cells.push(plain_cell(&mem::take(&mut cell)));
            cursor = cursor.moved_to(text, body_start + at);
            line = cursor.line;
        } else if symbol == '%' {
            chars.find(|(_, symbol)| matches!(symbol, '\r' | '\n'));
        } else {
            cell.push(symbol);
            cell.extend(
                (symbol == '\\')
                    .then(|| chars.next())
                    .flatten()
                    .map(|(_, escaped)| escaped),
            );
        }
    }
    cells.push(plain_cell(&cell));
    rows.push(PlainRow { line, cells });
    Some(rows)
}

/// What the innermost table holds, and where that starts.
fn body(data: &str) -> Option<(usize, &str)> {
    // In a quoted cell, LaTeX is somebody's label.
    if !data.contains('&')
        || filled_lines(data).any(|line| line.starts_with('"') || line.contains(",\""))
            && !data.trim_start().starts_with('\\')
    {
        return None;
    }
    let before = &data[..data.find('&')?];
    let after = |at: usize, command: &str| data[at + command.len()..].chars();
    let (mut chars, is_braced) = match (before.rfind("\\begin"), before.rfind("bordermatrix")) {
        (_, Some(at)) => (after(at, "bordermatrix"), true),
        (Some(at), None) => (after(at, "\\begin"), false),
        (None, None) => return data.contains("\\\\").then_some((0, data)),
    };
    let first_argument = argument(&mut chars);
    let body = if is_braced {
        first_argument
    } else {
        if first_argument.contains("array") || first_argument.contains("tab") {
            if chars.as_str().starts_with('[') {
                chars.find(|&symbol| symbol == ']');
            }
            argument(&mut chars);
        }
        chars.as_str().split("\\end{").next()?
    };
    Some((body.as_ptr().addr() - data.as_ptr().addr(), body))
}

/// A group in braces without them, or else one character.
fn argument<'a>(chars: &mut Chars<'a>) -> &'a str {
    let text = chars.as_str().trim_start();
    *chars = text.chars();
    if chars.next() != Some('{') {
        return &text[..text.len() - chars.as_str().len()];
    }
    let mut depth = 1;
    while let Some(symbol) = chars.next() {
        match symbol {
            '\\' => _ = chars.next(),
            '{' => depth += 1,
            '}' if depth == 1 => return &text[1..text.len() - chars.as_str().len() - 1],
            '}' => depth -= 1,
            _ => {}
        }
    }
    &text[1..]
}

fn plain_cell(cell: &str) -> String {
    let cell = cell.trim().trim_start_matches("\\hline").trim_start();
    if let Some(rest) = cell
        .strip_prefix("\\text{")
        .map(|_| &cell["\\text".len()..])
    {
        let mut chars = rest.chars();
        let name = argument(&mut chars);
        if chars.as_str().is_empty() {
            return format!("{TEXT_MARK}{}", plain(name, 0));
        }
    }
    let text = plain(cell, 0);
    scientific(&text).unwrap_or_else(|| text.trim().into())
}

/// `2.5×10^(-9)` as `2.5e-9`.
fn scientific(text: &str) -> Option<String> {
    let (digits, power) = text.split_once("×10^")?;
    let power = power.trim().trim_start_matches('(').trim_end_matches(')');
    let number = format!("{}e{power}", digits.trim());
    number.parse::<f64>().is_ok().then_some(number)
}

fn plain(latex: &str, depth: usize) -> String {
    if depth > MAX_DEPTH {
        return latex.into();
    }
    let grouped = |chars: &mut Chars| {
        let text = plain(argument(chars), depth + 1);
        let is_atom = text.chars().count() == 1 || text.bytes().all(|byte| byte.is_ascii_digit());
        if is_atom { text } else { format!("({text})") }
    };
    let mut text = String::new();
    let mut chars = latex.chars();
    while let Some(symbol) = chars.next() {
        match symbol {
            '$' if chars.as_str().starts_with("{}") => {
                let rest = chars.as_str();
                if let Some((script, latex)) = scripts().find(|(_, latex)| rest.starts_with(latex))
                {
                    text.push(script);
                    chars = rest[latex.len()..].chars();
                }
            }
            '$' | '{' | '}' => {}
            '~' => text.push(' '),
            '^' if chars.as_str().starts_with('{') => text += &format!("^{}", grouped(&mut chars)),
            '\\' => {
                let rest = chars.as_str();
                let (command, after) =
                    rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
                chars = after.chars();
                match command {
                    "" => text.extend(chars.next().filter(|escaped| !",;!()".contains(*escaped))),
                    "frac" | "dfrac" | "tfrac" | "nicefrac" | "sfrac" => {
                        let fraction = format!("{}/{}", grouped(&mut chars), grouped(&mut chars));
                        // `\frac{1}{2}p` is half of p, which `1/2p` would leave in doubt.
                        let next = chars.as_str().trim_start().chars().next();
                        let ends_term = next.is_none_or(|next| "+-$}".contains(next));
                        let starts_term = !text.trim_end().ends_with(['/', '^']);
                        text += &if ends_term && starts_term {
                            fraction
                        } else {
                            format!("({fraction})")
                        };
                    }
                    "sqrt" => text += &format!("sqrt({})", plain(argument(&mut chars), depth + 1)),
                    "cline" | "cmidrule" => _ = argument(&mut chars),
                    _ if IGNORED.contains(&command) => {}
                    _ => match LATEX_SYMBOLS.iter().find(|(name, _)| *name == command) {
                        Some(&(_, symbol)) => text.push(symbol),
                        None if command.ends_with("dots") => text.push('…'),
                        None => text += command,
                    },
                }
            }
            _ => text.push(symbol),
        }
    }
    text
}
