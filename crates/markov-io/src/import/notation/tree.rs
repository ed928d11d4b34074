//! One lenient grammar for the nested lists of JSON, Python, R, MATLAB, Julia and Mathematica.

use std::mem;

use crate::import::ImportError;
use crate::import::text::{Cursor, filled_lines};
use crate::label;

/// Imports, titles and the like may come before the first list.
pub const MAX_LEADING_LINES: usize = 6;
/// With more than this after its last list, a text is a table whose title has brackets.
const MAX_TRAILING_LINES: usize = 2;
const MAX_DEPTH: usize = 16;
/// Calls that hold data, by the end of their name. Any other bracket belongs to a formula.
const CONSTRUCTORS: [&str; 11] = [
    "c",
    "list",
    "matrix",
    "rbind",
    "cbind",
    "array",
    "asarray",
    "tensor",
    "dataframe",
    "new",
    "factor",
];

pub enum Value {
    Bare(String),
    Quoted(String),
    List(List),
}

pub struct Item {
    /// What came before `=`, `:` or `<-`.
    pub key: Option<String>,
    pub value: Value,
    pub line: usize,
    /// Whether a semicolon comes before it.
    pub starts_row: bool,
}

#[derive(Default)]
pub struct List {
    /// The function called, in lower case and without its module.
    pub call: String,
    pub has_commas: bool,
    pub items: Vec<Item>,
}

fn constructor(text: &str) -> Option<String> {
    let name = text.trim().rsplit(['.', ':']).next()?.to_lowercase();
    CONSTRUCTORS.contains(&name.as_str()).then_some(name)
}

/// Whether a line opens a list, perhaps after `name =`.
pub fn starts_code(line: &str) -> bool {
    let is_name = |name: &str| {
        name.trim()
            .chars()
            .all(|c| c.is_alphanumeric() || "_.".contains(c))
    };
    let assigned = ["<-", "="]
        .into_iter()
        .find_map(|sign| line.split_once(sign).filter(|(name, _)| is_name(name)));
    let value = assigned.map_or(line, |(_, value)| value.trim_start());
    let mut words = value.split_whitespace();
    let is_printed_by_r = words.next().is_some_and(label::is_r_index) && words.next().is_some();
    let is_call = (value.split_once('('))
        .is_some_and(|(name, _)| is_name(name) && constructor(name).is_some());
    is_call || (value.starts_with(['[', '{']) && !is_printed_by_r)
}

enum Failure {
    NotCode,
    Unclosed { line: usize },
}

/// The text as a list of its statements, unless it is not code after all.
pub fn parse(text: &str, start: Cursor) -> Result<Option<List>, ImportError> {
    let mut parser = Parser {
        text,
        cursor: start,
        last_list_end: start.at,
    };
    match parser.list(None, 0) {
        Ok(list) => {
            let trailing = filled_lines(&text[parser.last_list_end..]).count();
            Ok((trailing <= MAX_TRAILING_LINES).then_some(list))
        }
        Err(Failure::NotCode) => Ok(None),
        Err(Failure::Unclosed { line }) => Err(ImportError::new(format!(
            "The bracket that opens on line {line} is never closed. Is the end missing?"
        ))),
    }
}

struct Parser<'a> {
    text: &'a str,
    cursor: Cursor,
    last_list_end: usize,
}

/// A list, and the item that is being gathered for it.
#[derive(Default)]
struct Builder {
    list: List,
    bare: String,
    key: Option<String>,
    starts_row: bool,
}

impl Builder {
    fn push(&mut self, value: Value, line: usize) {
        self.list.items.push(Item {
            key: self.key.take(),
            value,
            line,
            starts_row: mem::take(&mut self.starts_row),
        });
    }

    fn end_bare(&mut self, line: usize) {
        let bare = mem::take(&mut self.bare);
        if !bare.trim().is_empty() {
            self.push(Value::Bare(bare.trim().into()), line);
        }
    }

    /// What was last read turns out to be a key.
    fn end_key(&mut self, line: usize) {
        self.end_bare(line);
        let is_text = |item: &mut Item| !matches!(item.value, Value::List(_));
        if let Some(Value::Bare(key) | Value::Quoted(key)) =
            self.list.items.pop_if(is_text).map(|item| item.value)
        {
            self.key = Some(key);
        }
    }
}

impl Parser<'_> {
    fn next(&mut self) -> Option<char> {
        let symbol = self.text[self.cursor.at..].chars().next()?;
        self.cursor = self
            .cursor
            .moved_to(self.text, self.cursor.at + symbol.len_utf8());
        Some(symbol)
    }

    fn rest(&self) -> &str {
        &self.text[self.cursor.at..]
    }

    fn list(&mut self, closer: Option<char>, depth: usize) -> Result<List, Failure> {
        if depth > MAX_DEPTH {
            return Err(Failure::NotCode);
        }
        let first_line = self.cursor.line;
        let mut builder = Builder::default();
        let mut formula_depth = 0;
        loop {
            let line = self.cursor.line;
            let Some(symbol) = self.next() else {
                return closer.map_or(Ok(builder.list), |_| {
                    Err(Failure::Unclosed { line: first_line })
                });
            };
            match symbol {
                '\r' | '\n' => {
                    formula_depth = 0;
                    builder.end_bare(line);
                }
                '(' if formula_depth > 0 || constructor(&builder.bare).is_none() => {
                    formula_depth += 1;
                    builder.bare.push(symbol);
                }
                _ if formula_depth > 0 => {
                    formula_depth -= usize::from(symbol == ')');
                    builder.bare.push(symbol);
                }
                '(' | '[' | '{' => {
                    let call = constructor(&mem::take(&mut builder.bare)).unwrap_or_default();
                    let closer = match symbol {
                        '(' => ')',
                        '[' => ']',
                        _ => '}',
                    };
                    let list = self.list(Some(closer), depth + 1)?;
                    self.last_list_end = self.cursor.at;
                    builder.push(Value::List(List { call, ..list }), line);
                }
                ')' | ']' | '}' if Some(symbol) == closer => {
                    builder.end_bare(line);
                    return Ok(builder.list);
                }
                ')' | ']' | '}' => return Err(Failure::NotCode),
                '"' | '\'' if builder.bare.trim().is_empty() => {
                    let string = self.string(symbol).ok_or(Failure::NotCode)?;
                    builder.push(Value::Quoted(string), line);
                }
                ',' | ';' => {
                    builder.end_bare(line);
                    builder.list.has_commas |= symbol == ',';
                    builder.starts_row |= symbol == ';';
                }
                '=' | ':' => builder.end_key(line),
                '<' if self.rest().starts_with('-') => {
                    self.next();
                    builder.end_key(line);
                }
                '#' | '%'
                    if !builder.bare.ends_with(|last: char| last.is_ascii_digit())
                        && self.rest().starts_with(' ') =>
                {
                    builder.end_bare(line);
                    self.cursor.take_line(self.text);
                }
                _ => builder.bare.push(symbol),
            }
        }
    }

    /// The rest of a string. Its escapes are JSON's, which Python and R share.
    fn string(&mut self, mark: char) -> Option<String> {
        let mut json = String::from('"');
        loop {
            match self.next()? {
                symbol if symbol == mark => {
                    json.push('"');
                    return serde_json::from_str(&json).ok();
                }
                '\\' => match self.next()? {
                    '\'' => json.push('\''),
                    escaped => json.extend(['\\', escaped]),
                },
                '"' => json.push_str("\\\""),
                symbol => json.push(symbol),
            }
        }
    }
}
