//! Who wins the race, in words.

use markov_risk::estimator::EstimatorKind;
use markov_risk::fit::Lane;

use super::Verdict;
use crate::job::data::{Findings, total_nats, winners};
use crate::plot::number::{grouped, rounded};

/// A total from here on takes too much room to be written in full in every cell.
pub const LONG_NATS: f64 = 1e4;

/// With no power of ten, since a long race is won in the last digits: `1,136.2`, `939,994`.
pub fn nats(total: f64) -> String {
    if total < 100.0 || total.is_infinite() {
        return rounded(total, 3);
    }
    if total >= LONG_NATS {
        return grouped(total.round() as u64);
    }
    let tenths = (10.0 * total).round() as u64;
    format!("{}.{}", grouped(tenths / 10), tenths % 10)
}

fn name((kind, lane): (EstimatorKind, &Lane)) -> String {
    format!("{} of order {}", kind.label(), lane.order)
}

fn capitalised(mut words: String) -> String {
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

pub fn race_verdict(findings: &Findings) -> Verdict {
    let (winners, raced) = (winners(findings), findings.raced());
    let Some(&winner) = winners.first().filter(|_| raced > 0) else {
        return Verdict {
            claim: "The race is starting".into(),
            meaning: String::new(),
        };
    };
    let leader = capitalised(name(winner));
    let claim = match (findings.is_race_over(), winners.len() - 1) {
        (false, _) => format!("{leader} leads after {} symbols", grouped(raced)),
        (true, 0) => format!("{leader} predicts this data best"),
        (true, 1) => format!("{leader} ties with {}", name(winners[1])),
        (true, others) => format!("{leader} ties with {others} others"),
    };
    let total = total_nats(winner.1);
    let rival = findings
        .lanes()
        .filter(|(_, lane)| lane.order != winner.1.order)
        .min_by(|a, b| total_nats(a.1).total_cmp(&total_nats(b.1)));
    let margin = rival.filter(|_| winners.len() == 1).map(|rival| {
        let lead = nats(total_nats(rival.1) - total);
        format!(
            " The best of another order, {}, pays {lead} nats more in all.",
            name(rival)
        )
    });
    Verdict {
        claim,
        meaning: format!(
            "Guessing each symbol from those before it, it pays {} nats a symbol.{}",
            rounded(total / raced as f64, 3),
            margin.unwrap_or_default()
        ),
    }
}
