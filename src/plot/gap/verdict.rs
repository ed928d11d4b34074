//! What a contest shows, in a sentence that is true for any rates and any assumption.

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
    let leads = contest.leads();
    if leads.is_empty() {
        return without_lead(request.along, contest);
    }
    let scope = match request.along {
        Along::Length { assumed_gap } => {
            assumed_gap.map(|gap| format!(" All have a spectral gap of at least {}.", setting(gap)))
        }
        Along::InverseGap { n } => Some(format!(
            " Here n = {}, and all have a spectral gap of at least γ₀.",
            count(n)
        )),
    };
    let claim = match (request.prior, &scope) {
        (Prior::OrderTwo, _) => "Two steps of memory are harder to predict than one.",
        (_, None) => "Three states are harder to predict than two.",
        (_, Some(_)) => "With an assumed spectral gap, three states can still be harder.",
    };
    let (hard, easy) = match request.prior {
        Prior::ThreeStates => ("three-state chain", "two-state chain"),
        Prior::OrderTwo => ("binary order-2 chain", "order-1 chain"),
    };
    let stretches = Vec::from_iter(leads.iter().map(|lead| stretch(request.along, lead)));
    Verdict {
        claim: claim.into(),
        meaning: format!(
            "For {}, every estimator does worse on some {hard} than the hybrid does on the worst {easy} found.{}",
            stretches.join(" and "),
            scope.unwrap_or_default()
        ),
    }
}

fn without_lead(along: Along, contest: &Contest) -> Verdict {
    let has_lower_bound = (contest.samples.iter()).any(|sample| sample.heights().is_some());
    if !has_lower_bound {
        return Verdict {
            claim: "These rates give no lower bound.".into(),
            meaning: "Both must be probabilities, and the probability of leaving must be at least the assumed gap γ₀.".into(),
        };
    }
    let claim = match along {
        Along::Length { .. } => {
            "Up to n = 10¹⁵, this lower bound never passes the upper bound.".into()
        }
        Along::InverseGap { n } => {
            format!(
                "At n = {}, this lower bound never passes the upper bound.",
                count(n)
            )
        }
    };
    let cause = match along {
        Along::Length { assumed_gap: None } => "Other rates may climb faster.",
        Along::Length { .. } => "Try other rates, or a smaller γ₀.",
        Along::InverseGap { .. } => "Try a longer trajectory, or other rates.",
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
