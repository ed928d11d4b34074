//! A scenario as a JSON file, and back. `docs/designing.md` describes the format.

use std::collections::BTreeMap;

use itertools::Itertools;
use markov_risk::chain::gallery::find;
use markov_risk::chain::{ShapeError, Table, order_of};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;
use serde_json::json;

use super::Scenario;
use super::keys::{self, key};

const FORMAT: &str = "markov-risk-lab";
const VERSION: u64 = 1;

/// All that every version of the format has in common.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

/// What a file of version 1 holds.
#[derive(Deserialize)]
struct Body {
    gallery: Option<String>,
    states: Vec<String>,
    matrix: Vec<Vec<String>>,
    #[serde(default)]
    settings: BTreeMap<String, String>,
}

/// Reads the JSON that starts on the file's line `first_line`.
fn parse<T: DeserializeOwned>(text: &str, first_line: usize) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| {
        // The library counts bytes, and an editor counts characters.
        let line = text.lines().nth(error.line().saturating_sub(1));
        let signs = line.unwrap_or_default().char_indices();
        let column = signs.take_while(|&(at, _)| at < error.column()).count();
        format!(
            "This saved chain is damaged at line {}, column {}: {}.",
            first_line + error.line() - 1,
            column.max(1),
            cause(&error)
        )
    })
}

/// The library's message without its place, and in plain words where it names a field.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let (cause, _place) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
    match (error.classify(), cause.split('`').collect_tuple()) {
        (Category::Eof, _) => "its end is missing".into(),
        (_, Some(("duplicate field ", field, _))) => format!("“{field}” is given twice"),
        (_, Some(("missing field ", field, _))) => format!("“{field}” is missing"),
        _ => cause.replace("expected u64", "expected a whole number"),
    }
}

impl Scenario {
    /// The table is always spelled out, so that the file does not depend on the gallery.
    pub fn to_file(&self) -> String {
        let standalone = Self {
            gallery_key: None,
            ..self.clone()
        };
        let settings = keys::pairs(&standalone)
            .into_iter()
            .filter(|(name, _)| ![key::MATRIX, key::NAMES].contains(&name.as_str()))
            .map(|(name, value)| format!("{}: {}", json!(keys::text::decoded(&name)), json!(value)))
            .join(",\n    ");
        let mut rows = self.table.cells.iter().map(|row| json!(row));
        let fields = [
            ("format", json!(FORMAT).to_string()),
            ("version", VERSION.to_string()),
            ("gallery", json!(self.gallery_key).to_string()),
            ("states", json!(self.table.names).to_string()),
            ("matrix", format!("[\n    {}\n  ]", rows.join(",\n    "))),
            ("settings", format!("{{\n    {settings}\n  }}")),
        ];
        let lines = fields.map(|(name, value)| format!("  \"{name}\": {value}"));
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// `None` if the text is not in this format at all.
    pub fn from_file(text: &str) -> Option<Result<Self, String>> {
        // A note or a code fence may stand around it, and the matrix alone would lose its sliders.
        let (note, text) = text.split_at(text.find('{')?);
        let first_line = 1 + note.matches('\n').count();
        let text = text.trim_end().trim_end_matches('`');
        text.contains(&json!(FORMAT).to_string())
            .then(|| Self::read_file(text, first_line))
    }

    fn read_file(text: &str, first_line: usize) -> Result<Self, String> {
        let Heading { format, version } = parse(text, first_line)?;
        if format != FORMAT || version == 0 {
            return Err("This saved chain is damaged: its format or version is unknown.".into());
        }
        if version > VERSION {
            return Err(format!(
                "This chain was saved in version {version} of the format, and this page reads up to \
                 version {VERSION}. Open it in a newer Markov Risk Lab."
            ));
        }
        let body: Body = parse(text, first_line)?;
        let table = Table {
            names: body.states,
            cells: body.matrix,
        };
        // A table may be saved while it is no chain, but never while it is past a limit.
        if let Err(limit @ (ShapeError::TooManyStates(_) | ShapeError::TooManyContexts(_))) =
            order_of(table.cells.len(), table.states().max(2))
        {
            return Err(limit.to_string());
        }
        let entry = body.gallery.as_deref().and_then(find);
        let entry = entry.filter(|entry| entry.table(table.states()).cells == table.cells);

        let mut scenario = Self::default();
        scenario.set_table(table);
        scenario.letters.clear();
        let mut settings = Vec::from_iter(body.settings);
        keys::sort_for_reading(&mut settings);
        for (name, value) in &settings {
            keys::set(&mut scenario, name, value)
                .map_err(|cause| format!("In the saved chain: {cause}"))?;
        }
        scenario.gallery_key = entry.map(|entry| entry.key);
        Ok(scenario)
    }
}
