//! A matrix as code that runs in Python or R.

use itertools::Itertools;
use markov_risk::chain::Table;
use serde_json::json;

use super::row_names;

pub fn numpy(table: &Table) -> String {
    let rows = rows(table).into_iter().map(|row| format!("    [{row}],\n"));
    format!(
        "import numpy as np\n\nstates = [{}]\nP = np.array([\n{}])\n",
        strings(&table.names),
        rows.format("")
    )
}

pub fn r(table: &Table) -> String {
    format!(
        "P <- matrix(\n  c(\n    {}\n  ),\n  nrow = {}, byrow = TRUE,\n  dimnames = list(c({}), c({}))\n)\n",
        rows(table).join(",\n    "),
        table.cells.len(),
        strings(&row_names(table)),
        strings(&table.names)
    )
}

fn rows(table: &Table) -> Vec<String> {
    let are_numbers = table.cells.iter().flatten().all(|cell| is_number(cell));
    let row = |cells: &Vec<String>| {
        if are_numbers {
            cells.join(", ")
        } else {
            strings(cells)
        }
    };
    table.cells.iter().map(row).collect()
}

/// Whether both languages read the cell as we do. Python refuses a whole number such as `01`.
fn is_number(cell: &str) -> bool {
    let is_literal = |text: &str| {
        let has_leading_zero = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        text.parse().is_ok_and(f64::is_finite) && !has_leading_zero
    };
    cell.splitn(2, '/').all(is_literal)
}

/// JSON's string literals are also Python's and R's.
fn strings(texts: &[String]) -> String {
    texts.iter().map(|text| json!(text)).join(", ")
}
