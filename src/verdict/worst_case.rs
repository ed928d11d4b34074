//! What the curve of an estimator's worst case suggests.

use crate::job::studies::{GROWTH_LENGTHS, Growth, WorstCase, WorstRecord};
use crate::plot::number::count;
use crate::scenario::SearchStart;

const CAVEAT: &str = "A search proves nothing: a worse chain may exist.";

pub fn worst_case_verdict(record: &WorstRecord) -> String {
    let Some(growth) = record.growth() else {
        return format!(
            "Searching for the chain on which {} does worst, at one n after another…",
            record.case.kind.label()
        );
    };
    let [first, middle, _] = GROWTH_LENGTHS;
    let (from, shape) = match growth {
        Growth::Level => (middle, "is level"),
        Growth::Falling => (middle, "falls"),
        Growth::Slowing => (first, "rises, but its slope falls"),
        Growth::Straight => (first, "is nearly a straight line in ln n"),
        Growth::Quickening => (first, "rises, and its slope grows"),
    };
    format!(
        "Past n = {} the curve {shape}. {}{CAVEAT}",
        count(from),
        suggestion(&record.case, growth)
    )
}

/// The paper's rates and open questions are for chains with no assumed gap.
fn suggestion(case: &WorstCase, growth: Growth) -> String {
    let name = case.kind.label();
    match (case.states, growth, case.start) {
        _ if case.assumed_gap.is_some() => String::new(),
        (2, Growth::Straight, _) => format!("That suggests that {name} has the rate log n / n, and misses the two-state minimax rate log log n / n. "),
        (2, Growth::Slowing, _) => "That fits the two-state minimax rate log log n / n. ".into(),
        (2, ..) | (_, Growth::Quickening, _) => String::new(),
        (_, Growth::Straight, SearchStart::Stationary) => format!(
            "That suggests that {name} has the minimax rate log n / n. The paper leaves this open for add-one, and also whether the rate needs stationarity: try a fixed start. "
        ),
        (_, Growth::Straight, SearchStart::Fixed) => {
            "That suggests that the rate log n / n does not need stationarity, which the paper leaves open. ".into()
        }
        _ => "By Theorem 1 no estimator’s worst case grows more slowly than ln n for ever. ".into(),
    }
}
