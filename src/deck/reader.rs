//! Markdown to slides: a heading starts one, a link is its figure, and a quotation its question.

use std::ops::Range;

use pulldown_cmark::{
    DefaultBrokenLinkCallback, Event, HeadingLevel, OffsetIter, Options, Parser, Tag,
    TextMergeWithOffset,
};
use pulldown_latex::config::DisplayMode;

use super::dollar;
use super::figure::{LiveFigure, is_figure};
use super::formula::mathml;
use super::{Deck, Node, Question, Slide};

/// Reading and drawing recurse, and the stack is small in a browser.
const MAX_DEPTH: usize = 24;
/// A few bytes name a chain of 128 states, and each figure's table is kept and checked.
const MAX_CELLS: usize = 250_000;
const WEB_SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];
const HOW_TO_START: &str = "Each slide starts with a heading, a line such as “## My claim”.";

struct Reader<'a> {
    text: &'a str,
    events: TextMergeWithOffset<'a, OffsetIter<'a, DefaultBrokenLinkCallback>>,
    /// Where the event last read stands in the text.
    place: Range<usize>,
    slides: Vec<Slide>,
    /// The cells of the figures' tables so far.
    cells: usize,
    flaws: Vec<String>,
}

pub(super) fn deck(text: &str) -> Result<Deck, String> {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    let text = &without_front_matter(text);
    let events = TextMergeWithOffset::new(Parser::new_ext(text, options).into_offset_iter());
    let mut reader = Reader {
        text,
        events,
        place: 0..0,
        slides: Vec::new(),
        cells: 0,
        flaws: Vec::new(),
    };
    while let Some(event) = reader.next() {
        reader
            .block(event)
            .map_err(|cause| reader.mistake(&cause))?;
    }
    match reader.slides.is_empty() {
        true => Err(format!("This deck has no slides. {HOW_TO_START}")),
        false => Ok(Deck {
            slides: reader.slides,
            flaws: reader.flaws,
        }),
    }
}

/// Other tools open a deck with fields between two rules. Blank lines keep the line numbers.
fn without_front_matter(text: &str) -> String {
    let parts = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"));
    match parts.filter(|(fields, _)| fields.starts_with(char::is_alphabetic)) {
        Some((fields, rest)) => "\n".repeat(fields.split('\n').count() + 2) + rest,
        None => text.to_owned(),
    }
}

fn element(tag: &'static str, children: Vec<Node>) -> Node {
    Node::Element {
        tag,
        attribute: None,
        children,
    }
}

fn is_blank(nodes: &[Node]) -> bool {
    nodes
        .iter()
        .all(|node| matches!(node, Node::Text(text) if text.trim().is_empty()))
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<Event<'a>> {
        let (event, place) = self.events.next()?;
        self.place = place;
        Some(event)
    }

    fn mistake(&self, cause: &str) -> String {
        let line = 1 + self
            .text
            .bytes()
            .take(self.place.start)
            .filter(|&byte| byte == b'\n')
            .count();
        match self.slides.last() {
            Some(slide) => format!(
                "Slide {} (“{}”), line {line}: {cause}.",
                self.slides.len(),
                slide.title
            ),
            None => format!("Line {line} of the deck: {cause}. {HOW_TO_START}"),
        }
    }

    fn slide(&mut self) -> Result<&mut Slide, String> {
        self.slides
            .last_mut()
            .ok_or_else(|| "this comes before the first slide".into())
    }

    fn block(&mut self, event: Event<'a>) -> Result<(), String> {
        match event {
            // Other tools set slides apart with a rule.
            Event::Rule => {}
            Event::Start(Tag::Heading {
                level: HeadingLevel::H1 | HeadingLevel::H2,
                ..
            }) => {
                let source = self.text[self.place.clone()]
                    .lines()
                    .next()
                    .unwrap_or_default();
                let title = source.trim().trim_matches('#').trim().to_owned();
                self.slides.push(Slide {
                    title,
                    ..Slide::default()
                });
                self.slide()?.heading = self.children(0)?;
            }
            Event::Start(Tag::BlockQuote(_)) => {
                self.slide()?;
                let mut prompt = self.children(0)?;
                let answer = prompt.split_off(prompt.len().min(1));
                self.slide()?.questions.push(Question { prompt, answer });
            }
            event => {
                self.slide()?;
                let nodes = self.nodes(event, 0)?;
                self.slide()?.prose.extend(nodes);
            }
        }
        Ok(())
    }

    /// Reads up to the end of the element that has just begun.
    fn children(&mut self, depth: usize) -> Result<Vec<Node>, String> {
        if depth > MAX_DEPTH {
            return Err(format!(
                "the text is nested deeper than the limit of {MAX_DEPTH} levels"
            ));
        }
        let mut children = Vec::new();
        while let Some(event) = self.next().filter(|event| !matches!(event, Event::End(_))) {
            children.extend(self.nodes(event, depth + 1)?);
        }
        Ok(children)
    }

    fn nodes(&mut self, event: Event<'a>, depth: usize) -> Result<Vec<Node>, String> {
        let text = |words: &str| Node::Text(words.into());
        Ok(vec![match event {
            Event::Start(tag) => return self.tagged(tag, depth),
            Event::Text(words) => {
                self.check_text(&words)?;
                text(&words)
            }
            Event::Html(words) | Event::InlineHtml(words) => text(&words),
            Event::Code(words) => element("code", vec![text(&words)]),
            Event::InlineMath(latex) => Node::Formula(mathml(&latex, DisplayMode::Inline)?),
            Event::DisplayMath(latex) => Node::Formula(mathml(&latex, DisplayMode::Block)?),
            Event::HardBreak => element("br", Vec::new()),
            _ => text(" "),
        }])
    }

    /// Markdown leaves a broken link or formula as text, which would be projected as it stands.
    fn check_text(&mut self, words: &str) -> Result<(), String> {
        if words
            .split("](")
            .skip(1)
            .any(|rest| is_figure(rest.split([' ', ')']).next().unwrap_or_default()))
        {
            return Err(
                "a figure’s link must hold no spaces or line breaks, and end with a bracket".into(),
            );
        }
        if let Some(at) = dollar::stray(self.text, self.place.clone()) {
            self.place.start = at;
            self.flaws
                .push(self.mistake(&dollar::cause(&self.text[at..])));
        }
        Ok(())
    }

    fn tagged(&mut self, tag: Tag<'a>, depth: usize) -> Result<Vec<Node>, String> {
        let source = self.text[self.place.clone()].trim();
        let (name, attribute) = match tag {
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } if is_figure(&dest_url) => {
                return self.figure(&dest_url, depth);
            }
            Tag::Image { .. } => {
                return Err(
                    "a deck loads nothing from elsewhere, so it cannot show an image".into(),
                );
            }
            Tag::Link {
                link_type: pulldown_cmark::LinkType::Email,
                dest_url,
                ..
            } => ("a", Some(("href", format!("mailto:{dest_url}")))),
            Tag::Link { dest_url, .. } => {
                let address = dest_url.to_lowercase();
                if !WEB_SCHEMES.iter().any(|scheme| address.starts_with(scheme)) {
                    return Err("a link must start with https://, http://, mailto: or #".into());
                }
                ("a", Some(("href", dest_url.into_string())))
            }
            // An address pasted as it was copied. Its stars are no emphasis, so read the source.
            Tag::Paragraph
                if source.starts_with("http")
                    && !source.contains([' ', '\n'])
                    && is_figure(source) =>
            {
                return self.figure(source, depth);
            }
            Tag::CodeBlock(_) => return Ok(vec![self.verbatim()]),
            Tag::List(Some(first)) => ("ol", Some(("start", first.to_string()))),
            Tag::List(None) => ("ul", None),
            Tag::Item => ("li", None),
            Tag::Heading { .. } => ("h3", None),
            Tag::BlockQuote(_) => ("blockquote", None),
            Tag::Emphasis => ("em", None),
            Tag::Strong => ("strong", None),
            Tag::Table(_) => ("table", None),
            Tag::TableHead | Tag::TableRow => ("tr", None),
            Tag::TableCell => ("td", None),
            _ => ("p", None),
        };
        let children = self.children(depth)?;
        // A paragraph that held only the figure's link would leave a hole.
        let is_hole = name == "p" && is_blank(&children);
        let node = Node::Element {
            tag: name,
            attribute,
            children,
        };
        Ok(Vec::from_iter((!is_hole).then_some(node)))
    }

    fn verbatim(&mut self) -> Node {
        let mut lines = String::new();
        while let Some(Event::Text(line)) = self.next() {
            lines.push_str(&line);
        }
        element("pre", vec![Node::Text(lines)])
    }

    /// The link's words stay in the prose only if they are part of a sentence.
    fn figure(&mut self, address: &str, depth: usize) -> Result<Vec<Node>, String> {
        let Range { start, end } = self.place;
        let before = self.text[..start].rsplit('\n').next().unwrap_or_default();
        let end = start + self.text[start..end].trim_end().len();
        let after = self.text[end..].lines().next().unwrap_or_default();
        let is_alone = before.trim().is_empty() && after.trim().is_empty();
        let source = self.text[start..end].trim_start_matches(['!', '[']);
        let label = source.split_once(']').map_or("Figure", |(label, _)| label);
        let figure = LiveFigure::read(label.to_owned(), address)?;
        self.cells += figure
            .scenario
            .table
            .cells
            .iter()
            .map(Vec::len)
            .sum::<usize>();
        if self.cells > MAX_CELLS {
            return Err("the figures’ tables together are past the limit of 250,000 cells".into());
        }
        self.flaws
            .extend(figure.flaw().map(|cause| self.mistake(&cause)));
        if self.slide()?.figure.replace(figure).is_some() {
            return Err("a slide has room for one figure, and this is its second".into());
        }
        let words = self.children(depth)?;
        Ok(if is_alone { Vec::new() } else { words })
    }
}
