//! Decks of slides: Markdown in which a figure is a link. `docs/decks.md` gives the format.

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
}

impl Deck {
    /// An error names the slide, the line and the cause.
    pub fn read(text: &str) -> Result<Self, String> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // On many keyboards a space typed just after # comes out as a non-breaking one.
        let text = text.trim_start_matches('\u{feff}').replace("#\u{a0}", "# ");
        reader::slides(&text).map(|slides| Self { slides })
    }

    /// Whether an opened file is a deck, and not a matrix or a sequence. A Markdown file that has
    /// a table and no figure is taken for data.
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
        let has_table = || text.lines().any(|line| line.trim_start().starts_with('|'));
        addresses.any(figure::is_figure)
            || (["md", "markdown"].contains(&&*extension) && !has_table())
    }
}
