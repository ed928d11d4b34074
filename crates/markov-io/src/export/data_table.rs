//! The numbers behind a chart.

use markov_risk::chain::decimal;

use super::csv::{file, line, quoted};
use crate::label::spreadsheet_would_run;

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Text(String),
    /// People read the words, and a file holds the code, which scripts rely on.
    Coded {
        words: &'static str,
        code: &'static str,
    },
    Number(f64),
    Blank,
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<f64> for Datum {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Option<f64>> for Datum {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Blank, Self::Number)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DataTable {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Datum>>,
}

impl DataTable {
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<Datum>>) -> Self {
        Self {
            header: header.iter().map(|&name| name.to_owned()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// For a table whose values are all of one kind, which has no standard error.
    pub fn all_of_kind(mut self, kind: &str) -> Self {
        self.header.extend(["kind".into(), "standard error".into()]);
        for row in &mut self.rows {
            row.extend([kind.into(), Datum::Blank]);
        }
        self
    }

    /// Numbers keep every digit. Infinity is `Inf`, which R and pandas read.
    pub fn to_csv(&self) -> String {
        let header = line(self.header.iter().map(|name| text_field(name)));
        let rows = self.rows.iter().map(|row| line(row.iter().map(field)));
        file(header, rows)
    }
}

fn text_field(text: &str) -> String {
    quoted(text, spreadsheet_would_run(text))
}

fn field(datum: &Datum) -> String {
    match *datum {
        Datum::Text(ref text) => text_field(text),
        Datum::Coded { code, .. } => text_field(code),
        Datum::Number(value) if value.is_infinite() => value.to_string().replace("inf", "Inf"),
        Datum::Number(value) if !value.is_nan() => decimal(value),
        Datum::Number(_) | Datum::Blank => String::new(),
    }
}
