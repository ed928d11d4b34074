//! LaTeX to MathML. The result goes into the page as markup, so nothing of the source may.

use itertools::Itertools;
use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::Content;
use pulldown_latex::{Event, Parser, ParserError, RenderConfig, Storage, push_mathml};

const MAX_FORMULA_BYTES: usize = 1000;

/// A macro would last for one formula only, and can expand to a thousand times the deck's size.
/// The parser panics on `\char` before a letter that is not ASCII.
const REFUSED_COMMANDS: [&str; 7] = [
    "char",
    "def",
    "let",
    "futurelet",
    "newcommand",
    "renewcommand",
    "providecommand",
];

fn mended(event: Event) -> Event {
    let Event::Content(content) = event else {
        return event;
    };
    let letter = |content| Content::Ordinary {
        content,
        stretchy: false,
    };
    Event::Content(match content {
        // The writer escapes text, but copies the name in `\operatorname{…}` as it stands.
        Content::Function(words) | Content::Number(words) if words.contains(['<', '&']) => {
            Content::Text(words)
        }
        // A browser puts space around a slash that is an operator, and TeX does not.
        Content::BinaryOp { content: '/', .. } => letter('/'),
        // The accent of `\hat`, in place of a caret.
        Content::Ordinary {
            content: '^',
            stretchy: false,
        } => letter('ˆ'),
        other => other,
    })
}

fn well_set(markup: String) -> String {
    // In `x \log_2 n` the writer puts the space before `log` where the subscript's base belongs.
    const SPACE: &str = r#"<mspace width="0.1667em" />"#;
    let scripts = ["msub", "msup", "msubsup", "munder", "mover", "munderover"];
    let markup = scripts.iter().fold(markup, |markup, tag| {
        markup.replace(&format!("<{tag}>{SPACE}"), &format!("{SPACE}<{tag}>"))
    });
    // Without this a hat floats high above its letter.
    markup.replace("<mover>", r#"<mover accent="true">"#)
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
    if let Some(command) = commands.find(|command| REFUSED_COMMANDS.contains(command)) {
        return Err(refusal(format!("\\{command} is not allowed in a deck")));
    }
    let storage = Storage::new();
    let events: Vec<_> = Parser::new(latex, &storage)
        .try_collect()
        .map_err(cause)
        .map_err(refusal)?;
    let events = events
        .into_iter()
        .map(|event| Ok::<_, ParserError>(mended(event)));
    let config = RenderConfig {
        display_mode,
        ..RenderConfig::default()
    };
    let mut markup = String::new();
    push_mathml(&mut markup, events, config).map_err(|error| refusal(error.to_string()))?;
    Ok(well_set(markup))
}
