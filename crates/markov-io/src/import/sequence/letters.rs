//! Texts in which each character is a symbol: DNA, FASTA, coin flips and prose.

use itertools::Itertools;
use markov_risk::chain::MAX_STATES;

use crate::import::source::Source;
use crate::import::text::{Cursor, filled_lines, head, share, variety, words};
use crate::import::{Layout, Options, Separator};
use crate::label;

const MAX_TITLE_LINES: usize = 3;
/// A word this long is no label.
const LONG_WORD: usize = 20;
/// Equal lines of this length are one sequence that was wrapped.
const WRAPPED_LINE: usize = 50;
/// Shorter words of bases may be labels, as codons are.
const MIN_STRAND: usize = 8;
const SHARE_OF_BASES: f64 = 0.95;
const MIN_PROSE_WORDS: usize = 8;
/// Prose also has numbers, initials and words with apostrophes.
const SHARE_OF_PLAIN_WORDS: f64 = 0.7;
const SEPARATORS: [char; 7] = [' ', '\t', ',', ';', '|', '"', '\''];

#[derive(Clone, Copy)]
pub struct Letters {
    pub start: Cursor,
    /// A line that starts with `>` opens a new sequence.
    pub is_fasta: bool,
    /// Digits are positions, and N is missing.
    pub is_dna: bool,
    /// The space between words is a symbol.
    pub is_prose: bool,
    pub is_joined: bool,
}

impl Letters {
    /// Nothing if the symbols are whole cells.
    pub fn of(source: &Source, options: &Options) -> Option<Self> {
        let is_asked = options.letters == Some(true);
        let wants_cells = options.letters == Some(false)
            || options.separator.is_some()
            || matches!(options.layout, Some(Layout::Column(_)));
        if source.is_notation || (wants_cells && !is_asked) {
            return None;
        }
        let text = head(&source.text[source.start.at..]);
        let all = filled_lines(text).collect_vec();
        let is_residues = |line: &&str| {
            line.len() > 3
                && line
                    .chars()
                    .all(|c| c.is_ascii_alphabetic() || "-* ".contains(c))
        };
        let is_fasta = all.first()?.starts_with('>')
            && all.get(1).is_some_and(is_residues)
            && all.iter().filter(|line| line.starts_with('>')).all_unique();
        let titles = match is_fasta || options.header == Some(false) {
            true => 0,
            false => title_lines(&all),
        };
        let lines = (all[titles..].iter().copied())
            .filter(|line| !(is_fasta && line.starts_with('>')))
            .collect_vec();
        let is_dna = is_dna(&lines) || (is_fasta && are_bases(&lines));
        let is_prose = !is_fasta
            && !is_dna
            && if is_asked {
                lines.iter().any(|line| line.contains(' '))
            } else {
                is_prose(&lines)
            };
        let is_words = source.dialect.separator != Separator::Dash && are_strings(&lines);
        if !(is_asked || is_fasta || is_dna || is_prose || is_words) {
            return None;
        }
        let (last, full) = lines.split_last()?;
        let is_wrapped = full
            .iter()
            .all(|line| line.len() == lines[0].len() && line.len() >= WRAPPED_LINE.max(last.len()));
        let skipped = all[titles].as_ptr().addr() - source.text.as_ptr().addr();
        Some(Self {
            start: source.start.moved_to(&source.text, skipped),
            is_fasta,
            is_dna,
            is_prose,
            is_joined: options
                .layout
                .map_or(is_fasta || is_prose || is_wrapped, |layout| {
                    layout == Layout::Joined
                }),
        })
    }
}

/// How many lines stand above the first that is clearly a string of symbols.
fn title_lines(lines: &[&str]) -> usize {
    let is_data =
        |line: &&str| is_dna(&[line]) || (line.len() >= LONG_WORD && !line.contains(SEPARATORS));
    let titles = lines
        .iter()
        .take(MAX_TITLE_LINES + 1)
        .position(is_data)
        .unwrap_or(0);
    let is_title = |line: &&str| {
        line.contains(|symbol: char| symbol.is_alphabetic() && !lines[titles].contains(symbol))
    };
    let is_worded =
        |line: &&str| line.contains(' ') || label::names_state(line) || is_dna(&lines[titles..]);
    if lines[..titles]
        .iter()
        .all(|line| is_title(line) && is_worded(line))
    {
        titles
    } else {
        0
    }
}

fn is_base(symbol: char) -> bool {
    "ACGTUN-".contains(symbol.to_ascii_uppercase())
}

/// A few other letters may stand for bases that are in doubt.
fn are_bases(lines: &[&str]) -> bool {
    let text = lines.concat();
    (text.chars()).all(|symbol| symbol.is_ascii_alphanumeric() || " -".contains(symbol))
        && share(text.chars().filter(char::is_ascii_alphabetic), is_base) > SHARE_OF_BASES
}

fn is_dna(lines: &[&str]) -> bool {
    let is_strand = |word: &str| {
        word.chars().filter(char::is_ascii_alphabetic).count() >= MIN_STRAND
            && word.chars().all(is_base)
            && 2 * word.matches('-').count() + 1 < word.len()
    };
    are_bases(lines) && words(lines).into_iter().any(is_strand)
}

/// Whether there are too many different words for them to be states.
fn is_prose(lines: &[&str]) -> bool {
    let mut words = words(lines);
    for word in &mut words {
        *word = word.trim_matches(|symbol: char| !symbol.is_alphanumeric());
    }
    let different = variety(&words);
    words.len() >= MIN_PROSE_WORDS.max(4 * lines.len())
        && share(&words, |word| {
            word.chars().count() > 1 && word.chars().all(char::is_alphabetic)
        }) > SHARE_OF_PLAIN_WORDS
        && (different > MAX_STATES || 3 * different > 2 * words.len())
        && !lines.iter().any(|line| line.contains('\t'))
}

/// Whether each line is one string of symbols, and not one label.
fn are_strings(lines: &[&str]) -> bool {
    let text = lines.concat();
    let symbols = text.split_inclusive(|_| true).collect_vec();
    let (length, different_lines) = (symbols.len(), variety(lines));
    let is_decimal = |line: &&str| line.contains('.') && label::number(line).is_some();
    // Strings repeat a few characters, and seldom repeat each other.
    let has_few_symbols =
        length >= 4 * lines.len() && variety(&symbols) <= 4 && different_lines == lines.len();
    let are_long = length >= LONG_WORD * lines.len() && 2 * different_lines > lines.len();
    !lines
        .iter()
        .any(|line| line.contains(SEPARATORS) || is_decimal(line))
        && ((lines.len() == 1 && !label::is_usual_heading(lines[0])) || has_few_symbols || are_long)
}
