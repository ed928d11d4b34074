//! LaTeX to MathML. The result goes into the page as markup, so nothing of the source may.

use itertools::Itertools;
use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::Content;
use pulldown_latex::{Event, Parser, ParserError, RenderConfig, Storage, push_mathml};

const MAX_FORMULA_BYTES: usize = 1000;

/// A macro would last for one formula only, and can expand to a thousand times the deck's size.
const DEFINITIONS: [&str; 6] = [
    "def",
    "let",
    "futurelet",
    "newcommand",
    "renewcommand",
    "providecommand",
];

/// The writer escapes text, but copies the name in `\operatorname{…}` as it stands.
fn escapable(event: Event) -> Event {
    match event {
        Event::Content(Content::Function(words) | Content::Number(words))
            if words.contains(['<', '&']) =>
        {
            Event::Content(Content::Text(words))
        }
        other => other,
    }
}

/// The first line of the parser's message; the others draw the source.
fn cause(error: ParserError) -> String {
    let message = error.to_string();
    let first_line = message.lines().next().unwrap_or_default();
    first_line.trim_start_matches("parsing error: ").to_owned()
}

pub fn mathml(latex: &str, display_mode: DisplayMode) -> Result<String, String> {
    if latex.len() > MAX_FORMULA_BYTES {
        return Err("a formula is longer than the limit of 1,000 bytes".into());
    }
    let refusal = |cause: String| format!("the formula “{}” cannot be read: {cause}", latex.trim());
    let mut commands = latex
        .split('\\')
        .skip(1)
        .filter_map(|rest| rest.split(|sign: char| !sign.is_ascii_alphabetic()).next());
    if commands.any(|command| DEFINITIONS.contains(&command)) {
        return Err(refusal("a deck cannot define macros".into()));
    }
    let storage = Storage::new();
    let events: Vec<_> = Parser::new(latex, &storage)
        .try_collect()
        .map_err(cause)
        .map_err(refusal)?;
    let events = events
        .into_iter()
        .map(|event| Ok::<_, ParserError>(escapable(event)));
    let config = RenderConfig {
        display_mode,
        ..RenderConfig::default()
    };
    let mut markup = String::new();
    push_mathml(&mut markup, events, config).map_err(|error| refusal(error.to_string()))?;
    Ok(markup)
}
