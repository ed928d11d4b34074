//! Numbers the states as their labels are met.

use std::collections::HashMap;

use itertools::Itertools;

use super::BREAK;
use crate::chain::MAX_STATES;
use crate::import::message::{listed, quoted};
use crate::import::text::label;
use crate::import::{Notice, Options, TEXT_MARK};

/// A label would be one state more than the limit.
pub struct Full;

struct State {
    /// The ways it is written, as indices.
    spellings: Vec<usize>,
}

struct Spelling {
    text: Box<str>,
    /// Or [`BREAK`], for a missing value.
    symbol: u8,
    count: usize,
    first_line: usize,
}

#[derive(Default)]
pub struct Alphabet {
    spellings: Vec<Spelling>,
    by_text: HashMap<Box<str>, usize>,
    /// Spares the hashing for letters and digits.
    by_byte: Vec<Option<usize>>,
    by_key: HashMap<String, u8>,
    states: Vec<State>,
}

impl Alphabet {
    /// The label's state, or [`BREAK`] if it is empty or `is_mark` calls it missing.
    pub fn symbol(
        &mut self,
        text: &str,
        line: usize,
        options: &Options,
        is_mark: impl Fn(&str) -> bool,
    ) -> Result<u8, Full> {
        let known = match text.as_bytes() {
            &[byte] => self.by_byte.get(usize::from(byte)).copied().flatten(),
            _ => self.by_text.get(text).copied(),
        };
        let index = match known {
            Some(index) => index,
            None => self.add(text, line, options, is_mark(text.trim()))?,
        };
        self.spellings[index].count += 1;
        Ok(self.spellings[index].symbol)
    }

    fn add(
        &mut self,
        text: &str,
        line: usize,
        options: &Options,
        is_mark: bool,
    ) -> Result<usize, Full> {
        let index = self.spellings.len();
        let key_of = |text: &str| match text.starts_with(TEXT_MARK) || options.keep_labels_apart {
            true => text.to_owned(),
            false => label::folded(text),
        };
        let key = key_of(text);
        let is_missing = key.trim().is_empty()
            || (is_mark && !options.keep_missing_marks)
            || options
                .missing_labels
                .iter()
                .any(|missing| key_of(missing) == key);
        let symbol = match self.by_key.get(&key) {
            _ if is_missing => BREAK,
            Some(&symbol) => symbol,
            None if self.states.len() == MAX_STATES => return Err(Full),
            None => {
                self.states.push(State {
                    spellings: Vec::new(),
                });
                *self
                    .by_key
                    .entry(key)
                    .or_insert(self.states.len() as u8 - 1)
            }
        };
        if let Some(state) = self.states.get_mut(usize::from(symbol)) {
            state.spellings.push(index);
        }
        if let &[byte] = text.as_bytes() {
            self.by_byte.resize(128, None);
            self.by_byte[usize::from(byte)] = Some(index);
        }
        self.by_text.insert(text.into(), index);
        self.spellings.push(Spelling {
            text: text.into(),
            symbol,
            count: 0,
            first_line: line,
        });
        Ok(index)
    }

    fn spellings_of<'a>(&'a self, state: &'a State) -> impl Iterator<Item = &'a Spelling> {
        state.spellings.iter().map(|&index| &self.spellings[index])
    }

    /// Each state's commonest spelling, in the order of the symbols.
    pub fn names(&self, options: &Options) -> Vec<String> {
        let name = |state: &State| {
            let commonest = self
                .spellings_of(state)
                .min_by_key(|spelling| usize::MAX - spelling.count);
            let text = &*commonest.expect("a state has a spelling").text;
            match text.strip_prefix(TEXT_MARK) {
                Some(exact) => exact.into(),
                None if options.keep_labels_apart => text.into(),
                None if label::number(text.trim()).is_some() => label::plain(text),
                None => text.trim().into(),
            }
        };
        self.states.iter().map(name).collect()
    }

    pub fn merging_notice(&self, options: &Options) -> Option<Notice> {
        let merged = self.states.iter().filter(|state| state.spellings.len() > 1);
        let merged = listed(merged.map(|state| {
            self.spellings_of(state)
                .take(3)
                .map(|spelling| quoted(&spelling.text))
                .join(" = ")
        }));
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
        let missing = || {
            self.spellings
                .iter()
                .filter(|spelling| spelling.symbol == BREAK)
        };
        let marks = missing()
            .filter(|spelling| !spelling.text.trim().is_empty())
            .collect_vec();
        let first = marks
            .first()
            .copied()
            .or_else(|| missing().next().filter(|_| gaps > 0))?;
        let what = match marks.is_empty() {
            true => "empty cells".into(),
            false => listed(marks.iter().map(|mark| quoted(&mark.text))),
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
        let is_lone = |state: &&State| {
            self.spellings_of(state)
                .map(|spelling| spelling.count)
                .sum::<usize>()
                == 1
        };
        let lone = self
            .states
            .iter()
            .filter(is_lone)
            .flat_map(|state| self.spellings_of(state));
        let lone = lone.collect_vec();
        let places =
            listed(lone.iter().map(|spelling| {
                format!("{} (line {})", quoted(&spelling.text), spelling.first_line)
            }));
        let repair = options.repair("Treat as missing", |o| {
            o.missing_labels
                .extend(lone.iter().map(|spelling| spelling.text.to_string()))
        });
        (!lone.is_empty()).then(|| Notice::offering(format!("Seen only once: {places}."), [repair]))
    }
}
