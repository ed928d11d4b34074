//! What a contest shows, in a sentence that is true for any rates and any promise.

use itertools::Itertools;

use crate::job::gap::{Along, Contest, ContestRequest, Lead, Prior};
use crate::plot::number::{approximate, count, setting};

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The figure's finding, in a few words.
    pub claim: String,
    /// What it means.
    pub meaning: String,
}

pub fn contest_verdict(request: &ContestRequest, contest: &Contest) -> Verdict {
    let (hard, easy, harder) = match request.prior {
        Prior::ThreeStates => (
            "three-state chain",
            "two-state chain",
            "three states are harder to predict than two",
        ),
        Prior::OrderTwo => (
            "binary chain of order 2",
            "chain of order 1",
            "two steps of memory are harder to predict than one",
        ),
    };
    let scope = match request.along {
        Along::Length { promised_gap: None } => String::new(),
        Along::Length {
            promised_gap: Some(gap),
        } => format!(" All have a spectral gap of at least {}.", setting(gap)),
        Along::InverseGap { n } => format!(
            " All have a spectral gap of at least γ₀, and n = {}.",
            count(n)
        ),
    };
    let leads = contest.leads();
    if leads.is_empty() {
        return without_lead(request.along, contest);
    }
    let stretches = leads.iter().map(|lead| stretch(request.along, lead));
    Verdict {
        claim: format!("For {}, {harder}.", stretches.format(" and ")),
        meaning: format!(
            "There every estimator does worse on some {hard} than the hybrid does on the worst {easy} found.{scope}"
        ),
    }
}

fn without_lead(along: Along, contest: &Contest) -> Verdict {
    let has_floor = (contest.samples.iter()).any(|sample| sample.heights().is_some());
    if !has_floor {
        return Verdict {
            claim: "These rates give no floor.".into(),
            meaning: "Both must be chances, and the chance of leaving must be at least the promised gap γ₀.".into(),
        };
    }
    let claim = match along {
        Along::Length { .. } => "Up to n = 10¹⁵, this floor never passes the ceiling.".into(),
        Along::InverseGap { n } => {
            format!("At n = {}, this floor never passes the ceiling.", count(n))
        }
    };
    let cause = match along {
        Along::Length { promised_gap: None } => "Other rates may climb faster.",
        Along::Length { .. } => "A promised gap γ₀ stops the climb near n = 1/γ₀.",
        Along::InverseGap { .. } => "The climb stops near 1/γ₀ = n, so try a longer trajectory.",
    };
    Verdict {
        claim,
        meaning: format!("So these settings do not tell which is harder. {cause}"),
    }
}

/// Such as "n above 1.6×10⁶". An end of the axis goes unsaid, unless both ends do.
fn stretch(along: Along, lead: &Lead) -> String {
    let ((low, high), from, to) = (along.ends(), lead.from.x(), lead.to.x());
    let (letter, least, most) = match along {
        Along::Length { .. } => ("n", (from, from > low), (to, to < high)),
        Along::InverseGap { .. } => ("γ₀", (to.recip(), to < high), (from.recip(), from > low)),
    };
    match (least, most) {
        ((least, true), (_, false)) => format!("{letter} above {}", approximate(least)),
        ((_, false), (most, true)) => format!("{letter} below {}", approximate(most)),
        ((least, _), (most, _)) => format!(
            "{letter} from {} to {}",
            approximate(least),
            approximate(most)
        ),
    }
}
