//! The spectral gap, with the eigenvalues and the stationary law, or with the facts of mixing.

use yew::prelude::*;

use super::experiment::use_results;
use crate::chain::Table;
use crate::chain::spectrum::Spectrum;
use crate::plot::Ink;
use crate::plot::explore::SpectrumFigure;
use crate::plot::number::rounded;
use crate::scenario::{SpectrumView, key};
use crate::ui::lab::{use_held, use_lab};
use crate::ui::studies::MixingFacts;
use crate::ui::widgets::{Chart, Notice, Panel, Readout, SharedFigure, Tabs, Term};

const SHOWN_DIGITS: usize = 6;
const MOST_ROWS_AT_FIRST: usize = 16;

const ABSOLUTE_GAP: &str = "One minus the largest size of an eigenvalue other than 1: near 0 the chain remembers for long, and at 1 it forgets at once.";
const IRREVERSIBLE_GAP: &str = "The paper defines γ* for reversible chains; this chain is not one, so here is the same formula under its plain name.";

pub fn gap_readouts(spectrum: &Spectrum) -> Html {
    let Some(gap) = spectrum.trusted_gap() else {
        return html! { <Notice message="Rounding moves this chain’s eigenvalues so far that no digit of its gap can be trusted." /> };
    };
    let shown = |value| rounded(value, SHOWN_DIGITS.min(spectrum.digits.into()));
    html! {
        <dl class="gap-readouts">
            <div>
                <dt>
                    if spectrum.reversible {
                        <Term meaning={ABSOLUTE_GAP}>{ "absolute gap γ*" }</Term>
                    } else {
                        <Term meaning={IRREVERSIBLE_GAP}>{ "1 − max |λ|" }</Term>
                    }
                </dt>
                <dd><Readout quantity="absolute-gap" value={gap} text={shown(gap)} /></dd>
            </div>
            <div>
                <dt><Term meaning="One over the gap: about how many steps the chain takes to forget where it was.">{ "relaxation time" }</Term></dt>
                <dd><Readout quantity="relaxation-time" value={gap.recip()} text={shown(spectrum.absolute_gap.recip())} /></dd>
            </div>
        </dl>
    }
}

fn stationary_rows(table: &Table, law: &[f64], rows: usize) -> Html {
    let largest = law.iter().copied().fold(0.0, f64::max);
    html! {
        for (context, &share) in law.iter().enumerate().take(rows) {
            <tr>
                <th scope="row"><span>{ table.context_name(context) }</span></th>
                <td class="bar">
                    <span style={format!("width: {:.1}%; background: {}", 100.0 * share / largest, Ink::State(context % table.states()).css())} />
                </td>
                <td><Readout quantity={format!("stationary-{}", context + 1)} value={share} text={rounded(share, SHOWN_DIGITS)} /></td>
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
            tools={html! { <Tabs<SpectrumView> label="Spectrum" chosen={view} on_choose={lab.setter(key::SPECTRUM)} /> }}>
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
    let law = &analysis.stationary;
    let rows = if *shows_all {
        law.len()
    } else {
        MOST_ROWS_AT_FIRST
    };
    html! {
        <>
            <Chart {figure} />
            <div class="stationary scrolls" tabindex="0" role="group" aria-label="Stationary law">
                if analysis.closed_classes > 1 {
                    <Notice message={format!(
                        "With {} closed classes there are many stationary laws. The stationary start is the one below, which a uniform start settles into.",
                        analysis.closed_classes
                    )} />
                }
                <table class="numbers">
                    <caption><Term meaning="The share of time that the chain spends in each state in the long run.">{ "stationary law π" }</Term></caption>
                    <tbody>{ stationary_rows(&request.setup.chain.table, law, rows) }</tbody>
                </table>
                if rows < law.len() {
                    <button class="quiet" onclick={move |_| shows_all.set(true)}>{ format!("Show all {}", law.len()) }</button>
                }
            </div>
        </>
    }
}
