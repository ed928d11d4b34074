//! Links that open the chain behind a bound in Explore.

use itertools::Itertools;
use markov_risk::chain::{Chain, decimal, significant};

use crate::job::minimax::{Bound, Query};

/// A probability below this many in n steps is written over n, so that the chain depends on n.
const FEW_PER_PATH: f64 = 50.0;
/// Few enough to read in a cell, and enough to keep three digits of a risk.
const DIGITS: usize = 4;

/// The likeliest cell is the rest of its row, which keeps its distance from 1.
fn row_text(row: &[f64], n: u64) -> String {
    let likeliest = row.iter().position_max_by(|a, b| a.total_cmp(b));
    let cell = |(column, &probability): (usize, &f64)| match probability * n as f64 {
        _ if Some(column) == likeliest => "*".into(),
        per_path if per_path > 0.0 && per_path < FEW_PER_PATH && probability < 0.1 => {
            format!("{}/n", decimal(significant(per_path, DIGITS)))
        }
        _ => decimal(significant(probability, DIGITS)),
    };
    row.iter().enumerate().map(cell).join(",")
}

fn link(matrix: String, n: u64, assumed_gap: Option<f64>, estimator_keys: &str) -> String {
    format!(
        "matrix={matrix}&n={n}&gamma0={:e}&{estimator_keys}",
        assumed_gap.unwrap_or(0.0)
    )
}

pub fn of_bound(query: &Query, bound: &Bound) -> Option<String> {
    let chain: &Chain = bound.chain.as_ref()?;
    let mut rows = (0..chain.contexts()).map(|context| row_text(chain.row(context), query.n));
    Some(link(
        rows.join(";"),
        query.n,
        query.class.assumed_gap,
        &bound.estimator_keys,
    ))
}

/// The two-state chain whose rows are (1 − u, u) and (v, 1 − v), under the minimax rule.
pub(super) fn of_rows(rows: [[f64; 2]; 2], n: u64, assumed_gap: Option<f64>) -> String {
    link(
        rows.iter().map(|row| row_text(row, n)).join(";"),
        n,
        assumed_gap,
        "estimators=add-half,minimax",
    )
}
