//! Code and LaTeX are rewritten as plain cells, each row on its own line number, so that one reader
//! and one set of messages serve every notation.

mod code;
mod latex;
mod tree;

use itertools::Itertools;

use super::text::{Cursor, Dialect, filled_lines, head};
use super::{ImportError, Notice, Separator};

/// Several times the largest matrix with all its digits. Only plain lists may be longer.
const MAX_NOTATION_BYTES: usize = 2 << 20;

/// A row as text, with the line that it was written on.
struct PlainRow {
    line: usize,
    cells: Vec<String>,
}

/// Rewrites the text from `start` on if it is in some notation, and then says how to split it.
pub fn rewrite(
    text: &mut String,
    start: &mut Cursor,
    notices: &mut Vec<Notice>,
) -> Result<Option<Dialect>, ImportError> {
    let data = &text[start.at..];
    let is_code = filled_lines(head(data))
        .take(tree::MAX_LEADING_LINES)
        .any(tree::starts_code);
    if data.len() > MAX_NOTATION_BYTES {
        return if is_code {
            long_list(text, start)
        } else {
            Ok(None)
        };
    }
    let rows = if is_code {
        tree::parse(text, *start)?.and_then(|tree| code::rows(&tree, notices))
    } else {
        None
    };
    let rows = rows
        .or_else(|| latex::rows(text, *start))
        .or_else(|| arrow_rows(text, *start));
    Ok(rows.map(|rows| {
        *text = cells_text(&rows);
        *start = Cursor::START;
        Dialect {
            semicolon_ends_row: true,
            ..Dialect::plain(Separator::Comma)
        }
    }))
}

fn cells_text(rows: &[PlainRow]) -> String {
    let mut text = String::new();
    let mut line = 1;
    for row in rows {
        let gap = row.line.saturating_sub(line);
        text += &if gap == 0 {
            ";".into()
        } else {
            "\n".repeat(gap)
        };
        line += gap;
        let quoted = |cell: &String| format!("\"{}\"", cell.replace('"', "\"\""));
        text += &row.cells.iter().map(quoted).join(",");
    }
    text + "\n"
}

/// A long list, or list of lists, is split where it stands.
fn long_list(text: &mut String, start: &mut Cursor) -> Result<Option<Dialect>, ImportError> {
    let is_plain = !head(&text[start.at..]).contains('{');
    let opening = head(&text[start.at..]).find('[').map(|at| start.at + at);
    match (opening, text.rfind(']')) {
        (Some(opening), Some(closing)) if is_plain && opening < closing => {
            if filled_lines(&text[closing..]).nth(1).is_some() {
                return Ok(None);
            }
            *start = start.moved_to(text, opening);
            text.truncate(closing + 1);
            text.push('\n');
            Ok(Some(Dialect {
                is_bracketed: true,
                ..Dialect::plain(Separator::Spaces)
            }))
        }
        _ => Err(ImportError::new(format!(
            "The limit for JSON and code other than plain lists is {} MB. Save the data as CSV.",
            MAX_NOTATION_BYTES >> 20
        ))),
    }
}

/// Paths written as `a -> b -> a`.
fn arrow_rows(text: &str, mut cursor: Cursor) -> Option<Vec<PlainRow>> {
    let data = &text[cursor.at..];
    let arrow = ["->", "→", " > "].into_iter().find(|arrow| {
        filled_lines(data).all(|line| line.contains(arrow) && !line.contains([',', ';', '\t']))
    })?;
    let mut rows = Vec::new();
    while cursor.at < text.len() {
        rows.push(PlainRow {
            line: cursor.line,
            cells: (cursor.take_line(text).split(arrow))
                .map(|cell| cell.trim().into())
                .collect(),
        });
    }
    Some(rows)
}
