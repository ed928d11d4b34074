//! Runs through the whole text, a piece at a time.

use markov_risk::Incremental;

use super::collector::Collector;
use super::letters::Letters;
use super::plan::Plan;
use crate::import::source::Source;
use crate::import::text::{Cursor, Field, Splitter, split_last_line};
use crate::import::{
    Arrangement, Content, ImportError, Layout, Notice, Opened, Options, Separator,
};
use crate::label;
use crate::wording::counted;

const PIECE_BYTES: usize = 1 << 17;
/// The name of the state that stands for the space between words.
const SPACE: &str = "␣";

pub struct Scan {
    source: Source,
    cursor: Cursor,
    walk: Walk,
    collector: Collector,
    options: Options,
    /// The error that ended the scan early.
    failure: Option<ImportError>,
}

enum Walk {
    Letters(LetterWalk),
    Cells(Box<CellWalk>),
}

struct LetterWalk {
    letters: Letters,
    is_at_line_start: bool,
    space_is_due: bool,
}

struct CellWalk {
    plan: Plan,
    splitter: Splitter,
    /// With spaces for separators, a short row has slipped and cannot be trusted.
    trusts_short_rows: bool,
    /// Of the next field, in a sequence that runs along its line.
    column: usize,
    uneven_rows: usize,
    first_uneven_line: Option<usize>,
    /// An empty line that counts as a break if more data follows.
    open_empty_line: Option<usize>,
    first_empty_line: Option<usize>,
}

impl Scan {
    pub fn new(mut source: Source, options: &Options) -> Result<Self, ImportError> {
        let (cursor, walk) = if let Some(letters) = Letters::of(&source, options) {
            source
                .notices
                .push(letters_notice(&source, letters, options));
            let walk = LetterWalk {
                letters,
                is_at_line_start: true,
                space_is_due: false,
            };
            (letters.start, Walk::Letters(walk))
        } else {
            let splitter = Splitter::new(source.dialect);
            drop_totals(&mut source, &splitter);
            let mut plan = Plan::new(&source, options)?;
            source.notices.append(&mut plan.notices);
            let walk = CellWalk {
                plan,
                splitter,
                trusts_short_rows: source.dialect.separator != Separator::Spaces,
                column: 0,
                uneven_rows: 0,
                first_uneven_line: None,
                open_empty_line: None,
                first_empty_line: None,
            };
            (walk.plan.start, Walk::Cells(Box::new(walk)))
        };
        Ok(Self {
            source,
            cursor,
            walk,
            collector: Collector::default(),
            options: options.clone(),
            failure: None,
        })
    }

    pub fn progress(&self) -> f64 {
        self.cursor.at as f64 / self.source.text.len() as f64
    }

    /// The sequences, after whatever work is left.
    pub fn finish(mut self) -> Result<Opened, ImportError> {
        self.run_to_end();
        let (mut notices, options) = (self.source.notices, &self.options);
        if let Some(error) = self.failure {
            return Err(offer_other_readings(error, &notices, &self.walk, options));
        }
        if let Walk::Cells(walk) = &self.walk {
            notices.extend(walk.notices(options));
        }
        let data = (self.collector.finish(options, &mut notices))
            .map_err(|error| offer_other_readings(error, &notices, &self.walk, options))?;
        let letters = matches!(self.walk, Walk::Letters(_));
        let (columns, layout, id_column) = match self.walk {
            Walk::Cells(walk) => (walk.plan.columns, walk.plan.layout, walk.plan.id_column),
            Walk::Letters(walk) if walk.letters.is_joined => (Vec::new(), Layout::Joined, None),
            Walk::Letters(_) => (Vec::new(), Layout::Rows, None),
        };
        let arrangement = Arrangement {
            columns,
            layout,
            id_column,
            letters,
        };
        Ok(Opened {
            content: Content::Sequences(data, arrangement),
            notices,
        })
    }

    fn read_piece(&mut self) -> Result<(), ImportError> {
        let (text, options) = (self.source.text.as_str(), &self.options);
        let (cursor, collector) = (&mut self.cursor, &mut self.collector);
        let end = text.len().min(cursor.at + PIECE_BYTES);
        while cursor.at < end {
            match &mut self.walk {
                Walk::Letters(walk) => walk.letter(text, cursor, collector, options)?,
                Walk::Cells(walk) => match walk.plan.layout {
                    Layout::Column(column) => walk.row(column, text, cursor, collector, options)?,
                    _ => walk.cell(text, cursor, collector, options)?,
                },
            }
        }
        Ok(())
    }
}

impl Incremental for Scan {
    fn advance(&mut self) {
        if !self.is_done() {
            self.failure = self.read_piece().err();
        }
    }

    fn is_done(&self) -> bool {
        self.failure.is_some() || self.cursor.at >= self.source.text.len()
    }
}

/// When a reading fails, each choice that led to it may be the cause.
fn offer_other_readings(
    mut error: ImportError,
    notices: &[Notice],
    walk: &Walk,
    options: &Options,
) -> ImportError {
    let is_plain = matches!(walk, Walk::Cells(walk) if walk.plan.columns.len() < 2)
        && options.letters.is_none();
    for notice in notices {
        error.repairs.extend_from_slice(&notice.repairs);
    }
    error.offering(
        is_plain.then(|| options.repair("Read it as letters", |o| o.letters = Some(true))),
    )
}

fn letters_notice(source: &Source, letters: Letters, options: &Options) -> Notice {
    let mut message = String::from("Each letter is read as a state");
    if letters.start.line > source.start.line {
        message += &format!(", from line {} on", letters.start.line);
    }
    let mut repairs = vec![options.repair("Read whole words", |o| o.letters = Some(false))];
    if letters.is_fasta {
        message += ", and each FASTA record as a sequence";
    } else if split_last_line(&source.text).0 > letters.start.at {
        let (said, label, other) = match letters.is_joined {
            true => (
                ", and the lines as one sequence",
                "Read each line as a sequence",
                Layout::Rows,
            ),
            false => (
                ", and each line as a sequence",
                "Join the lines",
                Layout::Joined,
            ),
        };
        message += said;
        repairs.push(options.repair(label, |o| {
            o.letters = Some(true);
            o.layout = Some(other);
        }));
    }
    Notice::offering(message + ".", repairs)
}

/// Leaves out a table's last row if it holds totals.
fn drop_totals(source: &mut Source, splitter: &Splitter) {
    let (at, _) = split_last_line(&source.text);
    let mut cursor = Cursor { at, line: 0 };
    let first = splitter.next(&source.text, &mut cursor);
    let is_totals = first.is_some_and(|field| {
        !field.ends_record
            && label::names_total(&field.text)
            && !source.text[..at].contains(&*field.text)
    });
    if is_totals && at > source.start.at {
        source.text.truncate(at);
        source
            .notices
            .push(Notice::new("The last row holds totals, and is left out."));
    }
}

impl LetterWalk {
    fn letter(
        &mut self,
        text: &str,
        cursor: &mut Cursor,
        collector: &mut Collector,
        options: &Options,
    ) -> Result<(), ImportError> {
        let Letters {
            is_fasta,
            is_dna,
            is_prose,
            is_joined,
            ..
        } = self.letters;
        let rest = &text[cursor.at..];
        let letter = rest.chars().next().expect("the cursor is inside the text");
        if is_fasta && self.is_at_line_start && matches!(letter, '>' | ';') {
            cursor.take_line(text);
            collector.end_run();
            return Ok(());
        }
        let line = cursor.line;
        *cursor = cursor.moved_to(text, cursor.at + letter.len_utf8());
        self.is_at_line_start = matches!(letter, '\r' | '\n');
        if self.is_at_line_start && !is_joined {
            collector.end_run();
        }
        if letter.is_whitespace() || (is_dna && letter.is_ascii_digit()) {
            self.space_is_due = is_prose && collector.is_in_run();
            return Ok(());
        }
        if std::mem::take(&mut self.space_is_due) {
            collector.push(SPACE, line, options, |_| false)?;
        }
        let is_mark = |mark: &str| match mark {
            "N" | "n" => is_dna,
            "-" => is_dna || is_fasta,
            "?" => !is_prose,
            _ => false,
        };
        // An apostrophe alone would be the text mark.
        let spelling = if letter == '\'' {
            "''"
        } else {
            &rest[..letter.len_utf8()]
        };
        collector.push(spelling, line, options, is_mark)
    }
}

impl CellWalk {
    /// Reads one cell of a sequence that runs along its line.
    fn cell(
        &mut self,
        text: &str,
        cursor: &mut Cursor,
        collector: &mut Collector,
        options: &Options,
    ) -> Result<(), ImportError> {
        let line = cursor.line;
        let Some(field) = self.splitter.next(text, cursor) else {
            return Ok(());
        };
        let is_id = self.plan.id_column.is_some_and(|id| self.column <= id);
        let is_padding = field.ends_record && field.is_blank();
        if !is_id && !is_padding && self.column < self.plan.end_column {
            collector.push(&field.text, line, options, label::is_missing_mark)?;
        }
        self.column = if field.ends_record {
            0
        } else {
            self.column + 1
        };
        if field.ends_record && self.plan.layout == Layout::Rows {
            collector.end_run();
        }
        Ok(())
    }

    /// Reads one row of a table whose states run down a column.
    fn row(
        &mut self,
        column: usize,
        text: &str,
        cursor: &mut Cursor,
        collector: &mut Collector,
        options: &Options,
    ) -> Result<(), ImportError> {
        let line = cursor.line;
        let (mut state, mut id) = (Field::default(), Field::default());
        let (mut cells, mut filled) = (0, 0);
        while let Some(field) = self.splitter.next(text, cursor) {
            let ends_record = field.ends_record;
            if !field.is_blank() {
                filled = cells + 1;
            }
            if cells == column {
                state = field;
            } else if Some(cells) == self.plan.id_column {
                id = field;
            }
            cells += 1;
            if ends_record {
                break;
            }
        }
        if filled == 0 {
            if self.plan.empty_line_breaks {
                self.open_empty_line.get_or_insert(line);
                collector.end_run();
            }
            return Ok(());
        }
        self.first_empty_line = self.first_empty_line.or(self.open_empty_line);
        // An id that is written once holds for the rows below it.
        if self.plan.id_column.is_some() && (!id.is_blank() || line == self.plan.start.line) {
            match id.label() {
                id if id.is_ascii() => collector.switch_to(id),
                id => collector.switch_to(&label::narrow(id)),
            }
        }
        let is_short = cells < self.plan.width && !(self.trusts_short_rows && cells > 1);
        if filled > self.plan.width || is_short {
            self.uneven_rows += 1;
            self.first_uneven_line.get_or_insert(line);
            collector.end_run();
            return Ok(());
        }
        collector.push(&state.text, line, options, label::is_missing_mark)
    }

    fn notices(&self, options: &Options) -> impl Iterator<Item = Notice> {
        let uneven = self.first_uneven_line.map(|line| {
            Notice::new(format!(
                "Left out as missing, for not having {}: {}, first on line {line}.",
                counted(self.plan.width, "cell"),
                counted(self.uneven_rows, "row")
            ))
        });
        let empty = self.first_empty_line.map(|line| {
            let repair = options.repair("Skip empty lines", |o| o.skip_empty_lines = true);
            Notice::offering(format!("Empty lines, first line {line}, are read as missing values and break the sequence."), [repair])
        });
        uneven.into_iter().chain(empty)
    }
}
