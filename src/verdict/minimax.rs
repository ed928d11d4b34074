//! What each figure of the minimax risk shows. A number in a sentence is rounded in the direction
//! that keeps the sentence true.

use markov_risk::risk::Risk;

use super::Verdict;
use crate::job::minimax::{Along, Evidence, PriorMap, PriorRequest, Role, Sample, Side, Trace};
use crate::plot::minimax::is_below_root;
use crate::plot::number::{count, setting, short};

/// Growth is measured between these lengths. By the first, the parametric rate has set in.
const GROWTH: (f64, f64) = (1e4, 1e15);
/// With a smaller assumed gap, the bands level off too near the end of the axis to be seen to.
const LEAST_LEVELLING_GAP: f64 = 1e-11;
/// The figure against γ₀ is read from this 1/γ₀ on.
const WIDE_GAP: f64 = 10.0;

/// To three digits, down for a lower bound and up for an upper one.
fn outwards(value: f64, side: Side) -> f64 {
    let unit = 10f64.powf(value.log10().floor() - 2.0);
    unit * match side {
        Side::Lower => (value / unit).floor(),
        Side::Upper => (value / unit).ceil(),
    }
}

fn bound(sample: &Sample, side: Side) -> Option<String> {
    Some(short(outwards(sample.height(side)?, side)))
}

fn between(sample: &Sample) -> Option<String> {
    Some(format!(
        "between {} and {}",
        bound(sample, Side::Lower)?,
        bound(sample, Side::Upper)?
    ))
}

fn verdict(claim: impl Into<String>, meaning: String) -> Option<Verdict> {
    Some(Verdict {
        claim: claim.into(),
        meaning,
    })
}

/// The least and the greatest factor by which n × risk can have grown over [`GROWTH`].
fn growth(trace: &Trace) -> Option<(f64, f64)> {
    let (first, last) = (trace.at(GROWTH.0)?, trace.at(GROWTH.1)?);
    Some((
        last.height(Side::Lower)? / first.height(Side::Upper)?,
        last.height(Side::Upper)? / first.height(Side::Lower)?,
    ))
}

/// `None` while the bounds are too rough to show that the harder class grows faster.
fn against_length(
    evidence: &Evidence,
    assumed_gap: Option<f64>,
    is_divided: bool,
) -> Option<Verdict> {
    let (hard, easy) = (evidence.traces.first()?, evidence.trace(Role::TwoStates)?);
    if let Some(gap) = assumed_gap.filter(|&gap| gap >= LEAST_LEVELLING_GAP) {
        return verdict(
            format!(
                "With a spectral gap of at least {}, both bands level off.",
                setting(gap)
            ),
            format!(
                "The minimax risk is of order 1/n again (Corollary 4). At n = 10¹⁵, n × risk lies {} with three states, and {} with two.",
                between(hard.at(GROWTH.1)?)?,
                between(easy.at(GROWTH.1)?)?,
            ),
        );
    }
    let ((least, _), (_, most)) = (growth(hard)?, growth(easy)?);
    let (claim, harder, easier) = match hard.role {
        Role::OrderTwo => (
            "With one more step of memory, n × risk climbs like log n.",
            "at order 2",
            "At order 1",
        ),
        _ if is_divided => (
            "Only three states pull far away from the parametric rate.",
            "with three states",
            "With two",
        ),
        _ => (
            "With three states n × risk climbs like log n; with two it barely moves.",
            "with three states",
            "With two",
        ),
    };
    let scope = assumed_gap.map(|gap| {
        format!(
            " A gap of only {} stops the climb near n = 1/γ₀.",
            setting(gap)
        )
    });
    (least > most).then_some(())?;
    verdict(
        claim,
        format!(
            "From n = 10⁴ to 10¹⁵, n × minimax risk grows at least {}-fold {harder}. {easier} it grows like log\u{a0}log\u{a0}n, of which little shows: at most {:.0}%.{}",
            short((10.0 * least).floor() / 10.0),
            (100.0 * (most - 1.0)).ceil(),
            scope.unwrap_or_default(),
        ),
    )
}

fn against_gap(evidence: &Evidence, n: u64) -> Option<Verdict> {
    let (hard, easy) = (evidence.traces.first()?, evidence.trace(Role::TwoStates)?);
    let (wide, narrow) = (hard.at(WIDE_GAP)?, hard.samples.last()?);
    (narrow.height(Side::Lower)? > wide.height(Side::Upper)?).then_some(())?;
    let at_chosen = (wide.query.n != n).then(|| format!(" at n = {}", count(n)));
    verdict(
        "The smaller the gap may be, the more three states cost.",
        format!(
            "At n = {}, as γ₀ falls from 0.1, their n × risk climbs like log(1/γ₀) until γ₀ nears 1/n, from at most {} to at least {}. With two states{} it stays between {} and {}.",
            count(wide.query.n),
            bound(wide, Side::Upper)?,
            bound(narrow, Side::Lower)?,
            at_chosen.unwrap_or_default(),
            bound(easy.at(WIDE_GAP)?, Side::Lower)?,
            bound(easy.samples.last()?, Side::Upper)?,
        ),
    )
}

fn against_states(evidence: &Evidence, n: u64) -> Option<Verdict> {
    let trace = evidence.trace(Role::AnyStates)?;
    let (three, length) = (trace.at(3.0)?, count(n));
    match trace
        .samples
        .iter()
        .rfind(|sample| sample.x > 3.0 && is_below_root(sample.x, n))
    {
        Some(last) => verdict(
            "While k is well below √n, the minimax risk grows like k² log(n/k²)/n.",
            format!(
                "At n = {length}, n × risk lies {} with 3 states, and {} with {}. No risk exceeds ln k, that of a uniform guess.",
                between(three)?,
                between(last)?,
                last.x,
            ),
        ),
        None => verdict(
            format!("At n = {length}, the path is too short for the rate of Theorem 1."),
            format!(
                "That rate needs k well below √n. Here n × risk lies {} with 3 states, and no risk exceeds ln k, that of a uniform guess.",
                between(three)?,
            ),
        ),
    }
}

pub fn of_bands(evidence: &Evidence, is_divided: bool) -> Verdict {
    let verdict = match evidence.comparison.along {
        Along::Length { assumed_gap } => against_length(evidence, assumed_gap, is_divided),
        Along::InverseGap { n } => against_gap(evidence, n),
        Along::States { n } => against_states(evidence, n),
    };
    verdict.unwrap_or_else(|| Verdict {
        claim: "The minimax risk lies in each band.".into(),
        meaning: "No estimator does better than a band’s lower edge on all chains, and one does as well as its upper edge.".into(),
    })
}

pub fn of_prior(request: PriorRequest, map: &PriorMap) -> Verdict {
    let height = |risk: Risk, side| short(outwards(risk.nats() * request.n as f64, side));
    Verdict {
        claim: "The minimax rule’s risk is flat where the prior lives.".into(),
        meaning: format!(
            "At n = {}, no rule’s n × risk averages less than {} over the discs. On the worst chain found, the minimax rule has no more than {}.",
            count(request.n),
            height(map.bounds.0, Side::Lower),
            height(map.bounds.1, Side::Upper),
        ),
    }
}
