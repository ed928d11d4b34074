//! A scenario as a JSON file, and back. `docs/designing.md` describes the format.

use itertools::Itertools;
use markov_risk::chain::gallery::find;
use markov_risk::chain::{ShapeError, Table, order_of};
use nojson::{DisplayJson, Json, JsonParseError, RawJson, RawJsonValue};

use super::Scenario;
use super::keys::{self, key};

const FORMAT: &str = "markov-risk-lab";
const VERSION: u64 = 1;

/// What a file of version 1 holds.
struct Body {
    gallery: Option<String>,
    table: Table,
    settings: Vec<(String, String)>,
}

/// The format and the version, which are all that every version has in common.
fn heading(file: RawJsonValue) -> Result<(String, u64), JsonParseError> {
    check_given_once(file, &["format", "version"])?;
    let format = file.to_member("format")?.required()?.try_into()?;
    Ok((format, file.to_member("version")?.required()?.try_into()?))
}

/// Of a field that is given twice, either may be the one that was meant.
fn check_given_once(file: RawJsonValue, fields: &[&str]) -> Result<(), JsonParseError> {
    for &field in fields {
        let is_field =
            |name: &RawJsonValue| name.to_unquoted_string_str().is_ok_and(|it| it == field);
        if let Some(again) = file
            .to_object()?
            .map(|(name, _)| name)
            .filter(is_field)
            .nth(1)
        {
            return Err(again.invalid(format!("“{field}” is given twice")));
        }
    }
    Ok(())
}

fn body(file: RawJsonValue) -> Result<Body, JsonParseError> {
    check_given_once(file, &["states", "matrix", "gallery", "settings"])?;
    let mut body = Body {
        gallery: None,
        table: Table {
            names: file.to_member("states")?.required()?.try_into()?,
            cells: file.to_member("matrix")?.required()?.try_into()?,
        },
        settings: Vec::new(),
    };
    if let Some(gallery) = file.to_member("gallery")?.optional() {
        body.gallery = gallery.try_into()?;
    }
    if let Some(settings) = file.to_member("settings")?.optional() {
        for (name, value) in settings.to_object()? {
            body.settings.push((name.try_into()?, value.try_into()?));
        }
    }
    Ok(body)
}

fn json(value: impl DisplayJson) -> String {
    Json(value).to_string()
}

fn damage(error: JsonParseError, text: &str) -> String {
    let place = error.get_line_and_column_numbers(text);
    let (line, column) = place.map_or((1, 1), |(line, column)| (line.get(), column.get()));
    let cause = match error {
        JsonParseError::InvalidValue { error, .. } => match error.to_string() {
            cause if cause.starts_with("nesting") => "its brackets nest too deeply".into(),
            cause => cause,
        },
        JsonParseError::UnexpectedEos { .. } => "its end is missing".into(),
        _ => "the character there is out of place in JSON".into(),
    };
    format!("This saved chain is damaged at line {line}, column {column}: {cause}.")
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
        let damaged = |error| damage(error, text);
        let file = RawJson::parse(text).map_err(damaged)?;
        let (format, version) = heading(file.value()).map_err(damaged)?;
        if format != FORMAT || version == 0 {
            return Err("This saved chain is damaged: its format or version is unknown.".into());
        }
        if version > VERSION {
            return Err(format!(
                "This chain was saved in version {version} of the format, and this page reads up to \
                 version {VERSION}. Open it in a newer Markov Risk Lab."
            ));
        }
        let Body {
            gallery,
            table,
            mut settings,
        } = body(file.value()).map_err(damaged)?;
        // A table may be saved while it is no chain, but never while it is past a limit.
        if let Err(limit @ (ShapeError::TooManyStates(_) | ShapeError::TooManyContexts(_))) =
            order_of(table.cells.len(), table.states().max(2))
        {
            return Err(limit.to_string());
        }
        let entry = gallery.as_deref().and_then(find);
        let entry = entry.filter(|entry| entry.table(table.states()).cells == table.cells);

        let mut scenario = Self::default();
        scenario.set_table(table);
        scenario.letters.clear();
        keys::sort_for_reading(&mut settings);
        for (name, value) in &settings {
            keys::set(&mut scenario, name, value)
                .map_err(|cause| format!("In the saved chain: {cause}"))?;
        }
        scenario.gallery_key = entry.map(|entry| entry.key);
        Ok(scenario)
    }
}
