//! Numbers the states as their labels are met.

use itertools::Itertools;
use markov_risk::chain::MAX_STATES;
use markov_risk::sequences::BREAK;

use super::numbering::Numbering;
use crate::import::{ImportError, Notice, Options};
use crate::label;
use crate::label::TEXT_MARK;
use crate::wording::{listed, quoted};

/// Large enough that two labels of the same data seldom share a checksum.
const CACHE_SIZE: usize = 4096;

struct Spelling {
    text: Box<str>,
    /// The state that it names, or [`BREAK`] for a missing value.
    symbol: u8,
    count: usize,
    first_line: usize,
}

pub struct Alphabet {
    spellings: Vec<Spelling>,
    by_text: Numbering,
    /// For each checksum, the spelling that last had it. Hashing every label of a long file would
    /// take longer than splitting the file does.
    recent: Vec<usize>,
    /// Numbers the states by what their spellings have in common.
    by_key: Numbering,
}

impl Default for Alphabet {
    fn default() -> Self {
        Self {
            spellings: Vec::new(),
            by_text: Numbering::default(),
            recent: vec![0; CACHE_SIZE],
            by_key: Numbering::default(),
        }
    }
}

impl Alphabet {
    /// The label's state, or [`BREAK`] if it is empty or `is_mark` calls it missing.
    #[inline]
    pub fn symbol(
        &mut self,
        text: &str,
        line: usize,
        options: &Options,
        is_mark: impl Fn(&str) -> bool,
    ) -> Result<u8, ImportError> {
        let checksum =
            (text.bytes()).fold(0, |sum, byte| (31 * sum + usize::from(byte)) % CACHE_SIZE);
        let mut index = self.recent[checksum];
        if self.spellings.get(index).is_none_or(|it| *it.text != *text) {
            index = self.by_text.number(text);
            self.recent[checksum] = index;
            if index == self.spellings.len() {
                self.add(text, line, options, is_mark(text.trim()))?;
            }
        }
        let spelling = &mut self.spellings[index];
        spelling.count += 1;
        Ok(spelling.symbol)
    }

    fn add(
        &mut self,
        text: &str,
        line: usize,
        options: &Options,
        is_mark: bool,
    ) -> Result<(), ImportError> {
        let key_of = |text: &str| match text.starts_with(TEXT_MARK) || options.keep_labels_apart {
            true => text.to_owned(),
            false => label::folded(text),
        };
        let key = key_of(text);
        let is_missing = key.trim().is_empty()
            || (is_mark && !options.keep_missing_marks)
            || (options.missing_labels.iter()).any(|missing| key_of(missing) == key);
        let symbol = match is_missing {
            true => BREAK,
            false => self.by_key.number(&key) as u8,
        };
        if self.by_key.count() > MAX_STATES {
            return Err(ImportError::new(format!(
                "{} on line {line} is one state more than the limit of {MAX_STATES} states.",
                quoted(text)
            )));
        }
        self.spellings.push(Spelling {
            text: text.into(),
            symbol,
            count: 0,
            first_line: line,
        });
        Ok(())
    }

    fn spellings_of(&self, symbol: u8) -> Vec<&Spelling> {
        let spellings = self.spellings.iter();
        spellings.filter(|it| it.symbol == symbol).collect()
    }

    /// The spellings of each state, in the order of the symbols.
    fn states(&self) -> Vec<Vec<&Spelling>> {
        let symbols = 0..self.by_key.count() as u8;
        symbols.map(|symbol| self.spellings_of(symbol)).collect()
    }

    /// Each state's commonest spelling, in the order of the symbols.
    pub fn names(&self, options: &Options) -> Vec<String> {
        let name = |state: &Vec<&Spelling>| {
            let commonest = state.iter().rev().max_by_key(|spelling| spelling.count);
            let text = &*commonest.expect("a state has a spelling").text;
            match text.strip_prefix(TEXT_MARK) {
                Some(exact) => exact.into(),
                None if options.keep_labels_apart => text.into(),
                None if label::number(text.trim()).is_some() => label::plain(text),
                None => text.trim().into(),
            }
        };
        self.states().iter().map(name).collect()
    }

    pub fn merging_notice(&self, options: &Options) -> Option<Notice> {
        let mut merged = self.states();
        merged.retain(|state| state.len() > 1);
        let equated = |state: &Vec<&Spelling>| quotations(&state[..state.len().min(3)]).join(" = ");
        let merged = listed(&merged.iter().map(equated).collect_vec());
        let repair = options.repair("Keep them apart", |o| o.keep_labels_apart = true);
        (!merged.is_empty()).then(|| {
            Notice::offering(
                format!(
                    "Labels that differ only in case, spaces or the like are one state: {merged}."
                ),
                [repair],
            )
        })
    }

    pub fn missing_notice(&self, gaps: usize, options: &Options) -> Option<Notice> {
        let missing = self.spellings_of(BREAK);
        let mut marks = missing.clone();
        marks.retain(|spelling| !spelling.text.trim().is_empty());
        let first = marks.first().or(missing.first().filter(|_| gaps > 0))?;
        let what = match marks.is_empty() {
            true => "empty cells".into(),
            false => listed(&quotations(&marks)),
        };
        let repair = options.repair("Read them as states", |o| {
            o.keep_missing_marks = true;
            o.missing_labels.clear();
        });
        Some(Notice::offering(
            format!(
                "Missing values ({what}, first on line {}) break the sequence: no transition crosses them.",
                first.first_line
            ),
            (!marks.is_empty()).then_some(repair),
        ))
    }

    /// Points out states that are seen just once, which in long data are often slips.
    pub fn lone_states_notice(&self, options: &Options) -> Option<Notice> {
        let is_lone = |state: &Vec<&Spelling>| matches!(state[..], [Spelling { count: 1, .. }]);
        let lone = self.states().into_iter().filter(is_lone).concat();
        let place = |it: &&Spelling| format!("{} (line {})", quoted(&it.text), it.first_line);
        let places = listed(&lone.iter().map(place).collect_vec());
        let repair = options.repair("Treat as missing", |o| {
            o.missing_labels
                .extend(lone.iter().map(|spelling| spelling.text.to_string()))
        });
        (!lone.is_empty()).then(|| Notice::offering(format!("Seen only once: {places}."), [repair]))
    }
}

fn quotations(spellings: &[&Spelling]) -> Vec<String> {
    spellings.iter().map(|it| quoted(&it.text)).collect()
}
