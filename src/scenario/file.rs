//! A scenario as a JSON file, and back. `docs/designing.md` describes the format.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::Scenario;
use super::keys::{self, key};
use crate::chain::gallery::find;
use crate::chain::{ShapeError, Table, order_of};

const FORMAT: &str = "markov-risk-lab";
const VERSION: u64 = 1;

/// All that every version of the format has in common.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Body {
    gallery: Option<String>,
    states: Vec<String>,
    matrix: Vec<Vec<String>>,
    #[serde(default)]
    settings: BTreeMap<String, String>,
}

fn json(value: impl Into<Value>) -> String {
    value.into().to_string()
}

fn damaged(error: serde_json::Error) -> String {
    format!("This saved chain is damaged: {error}.")
}

impl Scenario {
    /// The table is always spelled out, so that the file does not depend on the gallery.
    pub fn to_file(&self) -> String {
        let standalone = Self {
            gallery_key: None,
            ..self.clone()
        };
        let settings = keys::pairs(&standalone)
            .filter(|(name, _)| ![key::MATRIX, key::NAMES].contains(&name.as_str()))
            .map(|(name, value)| format!("{}: {}", json(keys::text::decoded(&name)), json(value)))
            .join(",\n    ");
        let mut rows = self.table.cells.iter().map(|row| json(row.as_slice()));
        let fields = [
            ("format", json(FORMAT)),
            ("version", json(VERSION)),
            ("gallery", json(self.gallery_key)),
            ("states", json(self.table.names.as_slice())),
            ("matrix", format!("[\n    {}\n  ]", rows.join(",\n    "))),
            ("settings", format!("{{\n    {settings}\n  }}")),
        ];
        let lines = fields.map(|(name, value)| format!("  \"{name}\": {value}"));
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// `None` if the text is not in this format at all.
    pub fn from_file(text: &str) -> Option<Result<Self, String>> {
        // A note or a code fence may stand around it, and the matrix alone would lose its sliders.
        let text = &text[text.find('{')?..];
        let text = text.trim_end().trim_end_matches('`');
        text.contains(&json(FORMAT)).then(|| Self::read_file(text))
    }

    fn read_file(text: &str) -> Result<Self, String> {
        let Heading { format, version } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT || version == 0 {
            return Err("This saved chain is damaged: its format or version is unknown.".into());
        }
        if version > VERSION {
            return Err(format!(
                "This chain was saved in version {version} of the format, and this page reads up to \
                 version {VERSION}. Open it in a newer Markov Risk Lab."
            ));
        }
        let body: Body = serde_json::from_str(text).map_err(damaged)?;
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
        let settings = body.settings.iter();
        for (name, value) in settings.sorted_by_key(|(name, _)| keys::rank(name)) {
            keys::set(&mut scenario, name, value)
                .map_err(|cause| format!("In the saved chain: {cause}"))?;
        }
        scenario.gallery_key = entry.map(|entry| entry.key);
        Ok(scenario)
    }
}
