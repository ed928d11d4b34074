//! Decks of slides: Markdown in which a figure is a link. `docs/decks.md` gives the format.

mod dollar;
mod figure;
mod formula;
mod game;
mod reader;

pub use figure::{LiveFigure, slide_text};
pub use game::{Bettor, Game, ROUNDS};

/// The built-in lecture.
pub const LECTURE: &str = include_str!("../../static/lecture.md");

/// Prose, as a tree that can hold no markup of the deck's own.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text(String),
    /// MathML.
    Formula(String),
    Element {
        tag: &'static str,
        attribute: Option<(&'static str, String)>,
        children: Vec<Node>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub prompt: Vec<Node>,
    /// Empty if the deck gives none.
    pub answer: Vec<Node>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slide {
    pub heading: Vec<Node>,
    /// The heading as plain text.
    pub title: String,
    pub prose: Vec<Node>,
    pub figure: Option<LiveFigure>,
    pub questions: Vec<Question>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    /// Never empty.
    pub slides: Vec<Slide>,
    /// The mistakes that leave it fit to be shown, each with its place and its cause.
    pub flaws: Vec<String>,
}

impl Deck {
    /// An error names the slide, the line and the cause.
    pub fn read(text: &str) -> Result<Self, String> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // On many keyboards a space typed just after # comes out as a non-breaking one.
        let text = text.trim_start_matches('\u{feff}').replace("#\u{a0}", "# ");
        let mut deck = reader::deck(&text)?;
        // A decoder leaves this character in place of bytes that it cannot read.
        let damaged = text
            .lines()
            .position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        deck.flaws.extend(damaged.map(|line| format!("Line {} of the deck has bytes that are not UTF-8 text. Save the file as UTF-8, and open it again.", line + 1)));
        Ok(deck)
    }

    /// Whether an opened file is a deck, and not a matrix or a sequence. A Markdown file is one
    /// unless it is a table with no heading, or with nothing beside it but one heading.
    pub fn looks_like_one(file_name: &str, text: &str) -> bool {
        let extension = file_name
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let mut addresses = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        addresses.any(figure::is_figure)
            || (["md", "markdown"].contains(&&*extension) && !is_bare_table(text))
    }
}

fn is_bare_table(text: &str) -> bool {
    let lines = text
        .trim_start_matches('\u{feff}')
        .split(['\r', '\n'])
        .map(str::trim);
    let (table, others): (Vec<_>, Vec<_>) = lines
        .filter(|line| !line.is_empty())
        .partition(|line| line.starts_with('|'));
    !table.is_empty() && (others.len() <= 1 || !others.iter().any(|line| line.starts_with('#')))
}
