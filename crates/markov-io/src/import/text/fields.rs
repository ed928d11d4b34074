//! Splits text into fields, one at a time.
//!
//! A CSV parser would not do: a line can hold ten million fields, a run of spaces can be one
//! separator, and a space can come before a quotation mark.

use std::borrow::Cow;

use super::Dialect;
use crate::import::Separator;
use crate::label::TEXT_MARK;

/// More rows and fields than any matrix within the limits has, even if printed in blocks.
const SAMPLE_RECORDS: usize = 4096;
const SAMPLE_FIELDS: usize = 24_000;

#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    /// In bytes.
    pub at: usize,
    /// From 1.
    pub line: usize,
}

impl Cursor {
    pub const START: Self = Self { at: 0, line: 1 };

    /// Passes one byte. Of CR LF, only the LF counts as a line.
    #[inline]
    pub fn step(&mut self, bytes: &[u8]) {
        let byte = bytes[self.at];
        self.at += 1;
        if byte == b'\n' || (byte == b'\r' && !stands_at(bytes, self.at, b'\n')) {
            self.line += 1;
        }
    }

    #[inline]
    pub fn moved_to(mut self, text: &str, at: usize) -> Self {
        while self.at < at {
            self.step(text.as_bytes());
        }
        self
    }

    /// Passes the rest of the line and its end, and returns the former.
    pub fn take_line<'a>(&mut self, text: &'a str) -> &'a str {
        let rest = &text[self.at..];
        let end = rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        self.at += line.len() + after.len().min(1) + usize::from(after.starts_with("\r\n"));
        self.line += 1;
        line
    }
}

#[inline]
fn stands_at(bytes: &[u8], at: usize, byte: u8) -> bool {
    bytes.get(at) == Some(&byte)
}

#[derive(Clone, Debug, Default)]
pub struct Field<'a> {
    /// Without its quotation marks, but with any spaces around it.
    pub text: Cow<'a, str>,
    pub ends_record: bool,
}

impl Field<'_> {
    /// The text with no spaces around it, or else exactly what follows a [`TEXT_MARK`].
    pub fn label(&self) -> &str {
        self.text
            .strip_prefix(TEXT_MARK)
            .unwrap_or_else(|| self.text.trim())
    }

    pub fn is_blank(&self) -> bool {
        // Most fields are settled by their first byte, which spares the trimming.
        !matches!(self.text.as_bytes(), [b'!'..=b'~', ..]) && self.text.trim().is_empty()
    }
}

pub struct Record<'a> {
    pub start: Cursor,
    pub fields: Vec<Field<'a>>,
}

impl Record<'_> {
    /// The label in a column, which is empty if the record is too short.
    pub fn label(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", Field::label)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        let filled = self.fields.iter().filter(|field| !field.is_blank());
        filled.map(Field::label)
    }
}

/// The first records that are not blank.
pub struct Sample<'a> {
    pub records: Vec<Record<'a>>,
    /// Whether they are all that there is.
    pub is_whole: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Text,
    /// Text, unless a quotation mark follows.
    Padding,
    /// A separator, of which a run counts once.
    Gap,
    Separator,
    RecordEnd,
}

pub struct Splitter {
    roles: [Role; 256],
    is_padded: bool,
}

impl Splitter {
    pub fn new(dialect: Dialect) -> Self {
        let mut roles = [Role::Text; 256];
        let mut assign = |bytes: &[u8], role| {
            for &byte in bytes {
                roles[usize::from(byte)] = role;
            }
        };
        assign(b" \t", Role::Padding);
        assign(b"\r\n", Role::RecordEnd);
        if dialect.semicolon_ends_row {
            assign(b";", Role::RecordEnd);
        }
        match dialect.separator {
            Separator::Spaces => assign(b" \t", Role::Gap),
            other => assign(other.byte().as_slice(), Role::Separator),
        }
        if dialect.is_bracketed {
            assign(b"[,\r\n", Role::Gap);
            assign(b"]", Role::RecordEnd);
        }
        Self {
            roles,
            is_padded: dialect.is_padded,
        }
    }

    /// The role of the byte at `at`. The text's end ends a record.
    #[inline]
    fn role(&self, bytes: &[u8], at: usize) -> Role {
        (bytes.get(at)).map_or(Role::RecordEnd, |&byte| self.roles[usize::from(byte)])
    }

    #[inline]
    fn skip(&self, bytes: &[u8], cursor: &mut Cursor, role: Role) {
        while self.role(bytes, cursor.at) == role {
            cursor.step(bytes);
        }
    }

    pub fn next<'a>(&self, text: &'a str, cursor: &mut Cursor) -> Option<Field<'a>> {
        let bytes = text.as_bytes();
        self.skip(bytes, cursor, Role::Gap);
        if cursor.at >= bytes.len() {
            return None;
        }
        let field = if matches!(bytes[cursor.at], b'"' | b'\'' | b' ' | b'\t')
            && let Some(inner) = self.quoted(text, cursor)
        {
            inner
        } else {
            let start = cursor.at;
            while matches!(self.role(bytes, cursor.at), Role::Text | Role::Padding) {
                cursor.at += 1;
            }
            text[start..cursor.at].into()
        };
        self.skip(bytes, cursor, Role::Gap);
        let role = self.role(bytes, cursor.at);
        if role != Role::Text && cursor.at < bytes.len() {
            let is_pair = match role {
                Role::Separator => self.is_padded && stands_at(bytes, cursor.at + 1, b' '),
                _ => bytes[cursor.at] == b'\r' && stands_at(bytes, cursor.at + 1, b'\n'),
            };
            *cursor = cursor.moved_to(text, cursor.at + 1 + usize::from(is_pair));
        }
        Some(Field {
            text: field,
            ends_record: role == Role::RecordEnd,
        })
    }

    /// A field in quotation marks. A mark that is not closed at the field's end is plain text.
    fn quoted<'a>(&self, text: &'a str, cursor: &mut Cursor) -> Option<Cow<'a, str>> {
        let bytes = text.as_bytes();
        let mut end = *cursor;
        self.skip(bytes, &mut end, Role::Padding);
        let mark @ (b'"' | b'\'') = *bytes.get(end.at)? else {
            return None;
        };
        let start = end.at + 1;
        let mut has_doubled_marks = false;
        loop {
            end.step(bytes);
            let byte = *bytes.get(end.at)?;
            // An apostrophe is also the text mark, so it never reaches over a separator.
            let is_boundary = matches!(self.role(bytes, end.at), Role::Separator | Role::RecordEnd);
            if mark == b'\'' && is_boundary {
                return None;
            } else if byte == mark && stands_at(bytes, end.at + 1, mark) {
                has_doubled_marks = true;
                end.at += 1;
            } else if byte == mark {
                break;
            }
        }
        let inner = &text[start..end.at];
        end.at += 1;
        self.skip(bytes, &mut end, Role::Padding);
        if self.role(bytes, end.at) == Role::Text {
            return None;
        }
        *cursor = end;
        Some(if has_doubled_marks {
            inner.replace("\"\"", "\"").into()
        } else {
            inner.into()
        })
    }

    pub fn sample<'a>(&self, text: &'a str, mut cursor: Cursor) -> Sample<'a> {
        let mut records = Vec::new();
        let mut room = SAMPLE_FIELDS;
        while cursor.at < text.len() && room > 0 && records.len() < SAMPLE_RECORDS {
            let start = cursor;
            let mut fields = Vec::new();
            while room > 0
                && let Some(field) = self.next(text, &mut cursor)
            {
                let ends_record = field.ends_record;
                room -= usize::from(!(ends_record && fields.is_empty() && field.is_blank()));
                fields.push(field);
                if ends_record {
                    break;
                }
            }
            if !fields.iter().all(Field::is_blank) {
                records.push(Record { start, fields });
            }
        }
        Sample {
            records,
            is_whole: text[cursor.at..].trim_start().is_empty(),
        }
    }
}
