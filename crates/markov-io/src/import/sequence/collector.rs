//! Gathers symbols into sequences, within the limits.

use itertools::Itertools;
use markov_risk::chain::MAX_STATES;
use markov_risk::sequences::{BREAK, Sequences};

use super::alphabet::Alphabet;
use super::numbering::Numbering;
use crate::import::{ImportError, Notice, Options};
use crate::label;
use crate::limits::MAX_SYMBOLS;
use crate::wording::quoted;

/// From this length on, a state that is seen once is worth a notice.
const LONG_DATA: usize = 30;

#[derive(Default)]
pub struct Collector {
    alphabet: Alphabet,
    /// The sequence that is being added to.
    symbols: Vec<u8>,
    /// With an id column, a sequence for each id. The current one's place is left empty.
    groups: Vec<Vec<u8>>,
    group_of: Numbering,
    group: usize,
    length: usize,
    /// Empty cells with states on both sides, which are missing values and not padding.
    gaps: usize,
    is_in_gap: bool,
}

impl Collector {
    pub fn push(
        &mut self,
        text: &str,
        line: usize,
        options: &Options,
        is_mark: impl Fn(&str) -> bool,
    ) -> Result<(), ImportError> {
        let symbol = self.alphabet.symbol(text, line, options, is_mark)?;
        if symbol == BREAK {
            let is_in_gap = self.is_in_gap || self.is_in_run();
            self.end_run();
            self.is_in_gap = is_in_gap;
            return Ok(());
        }
        if self.length == MAX_SYMBOLS {
            return Err(ImportError::new(format!(
                "The data goes on past the limit of 10,000,000 symbols, on line {line}."
            )));
        }
        self.gaps += usize::from(self.is_in_gap);
        self.is_in_gap = false;
        self.length += 1;
        self.symbols.push(symbol);
        Ok(())
    }

    pub fn is_in_run(&self) -> bool {
        !matches!(self.symbols[..], [] | [.., BREAK])
    }

    pub fn end_run(&mut self) {
        self.is_in_gap = false;
        if self.is_in_run() {
            self.symbols.push(BREAK);
        }
    }

    /// Goes on with the sequence that has this id.
    pub fn switch_to(&mut self, id: &str) {
        let group = self.group_of.number(id);
        self.groups.resize(self.group_of.count(), Vec::new());
        if group != self.group {
            std::mem::swap(&mut self.symbols, &mut self.groups[self.group]);
            std::mem::swap(&mut self.symbols, &mut self.groups[group]);
            self.group = group;
        }
    }

    /// The states in natural order, and the symbols numbered to match.
    pub fn finish(
        mut self,
        options: &Options,
        notices: &mut Vec<Notice>,
    ) -> Result<Sequences, ImportError> {
        if !self.groups.is_empty() {
            std::mem::swap(&mut self.symbols, &mut self.groups[self.group]);
            for group in std::mem::take(&mut self.groups) {
                self.symbols.extend(group);
                self.end_run();
            }
        }
        self.symbols.pop_if(|last| *last == BREAK);
        if options.reversed {
            self.symbols.reverse();
        }
        notices.extend(self.alphabet.merging_notice(options));
        notices.extend(self.alphabet.missing_notice(self.gaps, options));
        if self.length >= LONG_DATA {
            notices.extend(self.alphabet.lone_states_notice(options));
        }
        if !self.symbols.windows(2).any(|pair| !pair.contains(&BREAK)) {
            return Err(ImportError::new(
                "There is no transition to learn from: no state follows another without a missing value between them.",
            ));
        }

        let mut names = self.alphabet.names(options);
        for extra in options
            .extra_states
            .iter()
            .map(|extra| extra.trim())
            .filter(|extra| !extra.is_empty())
        {
            let is_same = |name: &String| {
                name == extra
                    || (!options.keep_labels_apart && label::folded(name) == label::folded(extra))
            };
            if !names.iter().any(is_same) {
                names.push(extra.into());
            }
            if names.len() > MAX_STATES {
                return Err(ImportError::new(format!(
                    "The extra state {} is one more than the limit of {MAX_STATES} states.",
                    quoted(extra)
                )));
            }
        }
        if let [only] = &names[..] {
            notices.push(Notice::new(format!(
                "The only state is {}. A chain needs another: add the states that were possible.",
                quoted(only)
            )));
        }
        let ranked = (0..names.len())
            .sorted_by(|&a, &b| label::natural_order(&names[a], &names[b]))
            .collect_vec();
        let mut renumbered = [BREAK; 256];
        for (new, &old) in ranked.iter().enumerate() {
            renumbered[old] = new as u8;
        }
        for symbol in &mut self.symbols {
            *symbol = renumbered[usize::from(*symbol)];
        }
        Ok(Sequences {
            states: ranked.iter().map(|&old| names[old].clone()).collect(),
            symbols: self.symbols,
        })
    }
}
