//! How the chain mixes: its other gaps, its classes, and its distance from the stationary
//! distribution.

use std::rc::Rc;

use itertools::Itertools;
use markov_risk::chain::mixing::{MAX_STEPS, MixingTime};
use markov_risk::chain::spectrum::{PseudoGap, Spectrum};
use markov_risk::chain::structure::Classes;
use yew::prelude::*;

use super::experiment::use_results;
use crate::job::studies::MixingJob;
use crate::plot::number::{grouped, rounded};
use crate::plot::studies::distance_chart;
use crate::ui::widgets::{Lines, fact, readout, term, titled_readout, use_staleness};
use crate::ui::workers::use_job;

const SHOWN_DIGITS: u8 = 4;

const GAP: &str = "One minus the second largest eigenvalue (53): unlike γ*, it ignores eigenvalues near −1. It needs the chain on the table’s rows to be reversible.";
const PSEUDO_GAP: &str = "The pseudo spectral gap serves chains that are not reversible: the largest γ((P*)ʳPʳ)/r. This is the best found by a search over r, so the true value is at least this.";
const CLOSED_PSEUDO_GAP: &str = "The largest γ((P*)ʳPʳ)/r that a search over r found, on the closed class alone. Unlike γ* and the mixing time, it ignores how long the chain takes to get there.";
const REVERSIBLE: &str = "Whether a stationary path is as likely backwards as forwards.";
const CLASSES: &str =
    "The largest sets of rows that can all reach each other. A closed class is never left.";
const PERIOD: &str = "The number that divides every return time, in each closed class. Above 1, the chain never mixes.";
const MIXING_TIME: &str = "The first step at which, from the worst start, the distribution is within ¼ of the stationary distribution in total variation.";

fn whole(quantity: &'static str, value: usize, text: String) -> Html {
    readout(quantity, value as f64, &text)
}

fn gap(spectrum: &Spectrum) -> Html {
    let digits = spectrum.gap_digits.min(SHOWN_DIGITS).into();
    match spectrum.gap {
        Some(_) if digits == 0 => html! { "unknown" },
        Some(value) => readout("gap", value, &rounded(value, digits)),
        None => html! { "undefined" },
    }
}

fn pseudo_gap(found: Option<PseudoGap>, is_final: bool) -> Html {
    match found {
        Some(PseudoGap { value, steps }) => titled_readout(
            "pseudo-gap",
            value,
            &rounded(value, 4),
            &format!("best found, at r = {}", grouped(steps)),
        ),
        None if is_final => html! { "unknown" },
        None => html! { "…" },
    }
}

/// The pseudo gap is the stationary chain's, which never visits a transient state.
fn pseudo_gap_name(classes: &Classes) -> Html {
    match classes.closed().count() {
        1 if !classes.is_irreducible() => term(CLOSED_PSEUDO_GAP, "pseudo gap of the closed class"),
        _ => term(PSEUDO_GAP, "pseudo gap found"),
    }
}

fn classes(classes: &Classes) -> Html {
    let (all, closed) = (classes.all().len(), classes.closed().count());
    html! {
        <>
            { whole("classes", all, all.to_string()) }
            if all > 1 { { ", " }{ whole("closed-classes", closed, closed.to_string()) }{ " closed" } }
        </>
    }
}

fn period(classes: &Classes) -> Html {
    let periods = classes
        .closed()
        .filter_map(|class| class.period)
        .sorted()
        .dedup()
        .collect_vec();
    match periods[..] {
        [period] => whole("period", period, period.to_string()),
        ref several => html! { several.iter().join(", ") },
    }
}

fn mixing_time(time: MixingTime) -> Html {
    let (value, text) = match time {
        MixingTime::Steps(steps @ ..1_000_000) => (steps as f64, grouped(steps)),
        MixingTime::Steps(steps) => (steps as f64, rounded(steps as f64, SHOWN_DIGITS.into())),
        MixingTime::Never => (f64::INFINITY, "never".into()),
        MixingTime::TooLong => return html! { format!("> {}", rounded(MAX_STEPS as f64, 2)) },
    };
    readout("mixing-time", value, &text)
}

/// The second tab of the spectrum's panel.
#[component]
pub fn MixingFacts() -> Html {
    let results = use_results();
    let analysis = results.analysis().map(|(_, analysis)| analysis);
    let latest = use_job::<MixingJob>(analysis.map(|analysis| analysis.chain.clone()));
    let chart = use_memo(latest.answer.clone(), |answer| {
        Some(Rc::new(distance_chart(&answer.as_ref()?.output.mixing)))
    });
    let staleness = use_staleness(latest.is_stale);
    let (Some(analysis), Some(answer), Some(chart)) =
        (analysis, &latest.answer, Option::clone(&chart))
    else {
        return results.placeholder();
    };
    let (spectrum, report) = (&analysis.spectrum, &answer.output);
    let reversible = if spectrum.reversible { "yes" } else { "no" };
    html! {
        <div class={classes!("mixing", staleness)}>
            <dl class="facts">
                { fact(term(GAP, "gap γ"), gap(spectrum)) }
                { fact(pseudo_gap_name(&report.classes), pseudo_gap(report.pseudo_gap, answer.is_final)) }
                { fact(term(MIXING_TIME, "mixing time"), mixing_time(report.mixing.time)) }
                { fact(term(REVERSIBLE, "reversible"), whole("reversible", spectrum.reversible.into(), reversible.into())) }
                { fact(term(CLASSES, "classes"), classes(&report.classes)) }
                { fact(term(PERIOD, "period"), period(&report.classes)) }
            </dl>
            <Lines {chart} />
        </div>
    }
}
