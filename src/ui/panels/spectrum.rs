//! The spectral gap, with the eigenvalues and the stationary distribution, or with the facts of
//! mixing.

use markov_risk::chain::Table;
use markov_risk::chain::spectrum::Spectrum;
use yew::prelude::*;

use super::experiment::use_results;
use super::mixing::MixingFacts;
use crate::plot::Ink;
use crate::plot::explore::SpectrumFigure;
use crate::plot::number::rounded;
use crate::scenario::Edit;
use crate::scenario::SpectrumView;
use crate::ui::context::{use_held, use_lab};
use crate::ui::hooks::sets;
use crate::ui::widgets::{
    Chart, Panel, SharedFigure, fact, notice, quiet_button, readout, tabs, term,
};

const SHOWN_DIGITS: usize = 6;
const MOST_ROWS_AT_FIRST: usize = 16;

const ABSOLUTE_GAP: &str = "One minus the largest size of an eigenvalue other than 1: in the long run, what the chain remembers of its start shrinks by this share at each step.";
const RELAXATION: &str = "One over the gap. Forgetting the start can take longer: for a reversible chain, by up to a factor of about log(1/π) for its rarest state, and for others by more. The Mixing tab has the time itself.";
const IRREVERSIBLE_GAP: &str = "The paper defines γ* for reversible chains; this chain is not one, so here is the same formula under its plain name.";

pub fn gap_readouts(spectrum: &Spectrum) -> Html {
    let Some(gap) = spectrum.trusted_gap() else {
        return notice(
            "Rounding moves this chain’s eigenvalues so far that no digit of its gap can be trusted.",
        );
    };
    let shown = |value, digits: u8| rounded(value, SHOWN_DIGITS.min(digits.into()));
    let name = match spectrum.reversible {
        true => term(ABSOLUTE_GAP, "absolute gap γ*"),
        false => term(IRREVERSIBLE_GAP, "1 − max |λ|"),
    };
    let steps = match spectrum.relaxation_digits() {
        0 => html! { "unknown" },
        digits => readout(
            "relaxation-time",
            gap.recip(),
            &shown(spectrum.absolute_gap.recip(), digits),
        ),
    };
    html! {
        <dl class="gap-readouts">
            { fact(name, readout("absolute-gap", gap, &shown(gap, spectrum.digits))) }
            { fact(term(RELAXATION, "relaxation time"), steps) }
        </dl>
    }
}

fn stationary_rows(table: &Table, distribution: &[f64], rows: usize) -> Html {
    let largest = distribution.iter().copied().fold(0.0, f64::max);
    html! {
        for (context, &share) in distribution.iter().enumerate().take(rows) {
            <tr>
                <th scope="row"><span>{ table.context_name(context) }</span></th>
                <td class="bar">
                    <span style={format!("width: {:.1}%; background: {}", 100.0 * share / largest, Ink::State(context % table.states()).css())} />
                </td>
                <td>{ readout(&format!("stationary-{}", context + 1), share, &rounded(share, SHOWN_DIGITS)) }</td>
            </tr>
        }
    }
}

#[component]
pub fn SpectrumPanel() -> Html {
    let (lab, results) = (use_lab(), use_results());
    let view = lab.scenario.study.spectrum;
    html! {
        <Panel class="spectrum" title={html! { "Spectral gap" }} is_stale={results.exact.is_stale}
            tools={tabs("Spectrum", view, lab.edit.reform(Edit::Spectrum))}>
            if let Some((_, analysis)) = results.analysis() { { gap_readouts(&analysis.spectrum) } }
            if view == SpectrumView::Mixing { <MixingFacts /> } else { <Eigenvalues /> }
        </Panel>
    }
}

#[component]
fn Eigenvalues() -> Html {
    let results = use_results();
    let shows_all = use_state_eq(|| false);
    let ruler = use_held(
        results
            .analysis()
            .map(|(request, analysis)| SpectrumFigure::ruler_for(&analysis.spectrum, request.n)),
    );
    let figure = use_memo((results.exact.answer.clone(), ruler), |(_, ruler)| {
        let (request, analysis) = results.analysis()?;
        Some(SharedFigure::new(SpectrumFigure {
            spectrum: analysis.spectrum.clone(),
            n: request.n,
            ruler: ruler.clone()?,
        }))
    });
    let Some(((request, analysis), figure)) = results.analysis().zip(Option::clone(&figure)) else {
        return results.placeholder();
    };
    let distribution = &analysis.stationary;
    let rows = if *shows_all {
        distribution.len()
    } else {
        MOST_ROWS_AT_FIRST
    };
    html! {
        <>
            <Chart {figure} />
            <div class="stationary scrolls" tabindex="0" role="group" aria-label="Stationary distribution">
                if analysis.closed_classes > 1 {
                    { notice(&format!(
                        "With {} closed classes there are many stationary distributions. The stationary start is the one below, which a uniform start settles into.",
                        analysis.closed_classes
                    )) }
                }
                <table class="numbers">
                    <caption>{ term("The share of time that the chain spends in each state in the long run.", "stationary distribution π") }</caption>
                    <tbody>{ stationary_rows(&request.setup.chain.table, distribution, rows) }</tbody>
                </table>
                if rows < distribution.len() {
                    { quiet_button(&format!("Show all {}", distribution.len()), sets(&shows_all, true)) }
                }
            </div>
        </>
    }
}
