//! The worst chain found at the chosen n, and the search that looks harder for it.

use std::rc::Rc;

use markov_risk::estimator::Parameter;
use yew::prelude::*;

use crate::job::studies::{Effort, Found, WorstRecord};
use crate::plot::number::{count, rounded};
use crate::scenario::{Dial, Edit, SearchStart};
use crate::ui::context::use_lab;
use crate::ui::widgets::{Panel, Slider, fact, probability_text, readout, term};

const FOUND: &str = "The exact risk on the worst chain that the search has met. A worse one may exist, and another estimator may do better, so this is not the minimax risk.";

/// A rare step is easiest to read as the times that it would come in n tries.
fn step_text(probability: f64, n: u64) -> String {
    match probability * n as f64 {
        _ if probability >= 0.01 => probability_text(probability),
        ..0.005 => "≈ 0".into(),
        times @ ..1000.0 => format!("{}/n", rounded(times, 3)),
        _ => rounded(probability, 2),
    }
}

fn matrix(states: usize, found: Option<&Found>) -> Html {
    let cell = |row: usize, column: usize| {
        let Some(found) = found else {
            return html! { <td class="aside">{ "…" }</td> };
        };
        let probability = found.worst.chain.row(row)[column];
        html! {
            <td style={format!("--shade: {probability:.3}")}>
                { readout(&format!("worst-{}-{}", row + 1, column + 1), probability, &step_text(probability, found.n)) }
            </td>
        }
    };
    html! {
        <table class="found-matrix" aria-label="Worst chain found">
            for row in 0..states {
                <tr>for column in 0..states { { cell(row, column) } }</tr>
            }
        </table>
    }
}

fn readouts(found: Option<&Found>) -> Html {
    let risk = found.map(|found| {
        readout(
            "worst-risk",
            found.worst.risk.nats(),
            &rounded(found.height(), 4),
        )
    });
    let gap = found
        .and_then(|found| found.gap)
        .map(|gap| readout("worst-gap", gap, &rounded(gap, 3)));
    html! {
        <dl class="gap-readouts">
            { fact(term(FOUND, "n × risk, worst chain found"), risk.unwrap_or("–".into())) }
            { fact("its gap".into(), gap.unwrap_or("–".into())) }
        </dl>
    }
}

#[derive(PartialEq, Properties)]
pub struct FoundChainProps {
    pub record: Rc<WorstRecord>,
    /// How far the thorough search has come, while it is on.
    pub progress: Option<f64>,
    /// Starts or stops it.
    pub on_toggle: Callback<MouseEvent>,
}

#[component]
pub fn FoundChainPanel(
    FoundChainProps {
        record,
        progress,
        on_toggle,
    }: &FoundChainProps,
) -> Html {
    let lab = use_lab();
    let (case, n) = (&record.case, lab.scenario.n);
    let is_finished = record.has_finished(Effort::Thorough { n });
    let open = record
        .opened(&lab.scenario)
        .map(|opened| lab.on(Edit::Visit(Rc::new(opened))));
    let (action, share, state) = match progress {
        _ if is_finished => ("Finished", 1.0, Some("done")),
        Some(share) => ("Stop", *share, Some("running")),
        None => ("Start", 0.0, None),
    };
    html! {
        <Panel class="study found-chain" title={html! { format!("The chain found at n = {}", count(n)) }}>
            <div class="search">
                { matrix(case.states, record.at(n)) }
                <div>
                    { readouts(record.at(n)) }
                    <p class="aside" data-study={state}>
                        if case.start == SearchStart::Fixed { { "Paths start in the first row’s state. " } }
                        { if is_finished { "A thorough search found no worse." } else { "Start a thorough search to look for a worse one." } }
                    </p>
                    <progress aria-label="Search" value={share.to_string()} />
                    <div class="button-row">
                        <button class={classes!((!is_finished).then_some("primary"))} onclick={on_toggle} disabled={is_finished}>{ action }</button>
                        <button class={classes!(is_finished.then_some("primary"))} disabled={open.is_none()} onclick={open}>
                            { "Open in Explore" }
                        </button>
                    </div>
                    <Slider dial={Dial::AssumedGap} />
                    if case.kind.reads(Parameter::Smoothing) { <Slider dial={Dial::Smoothing} /> }
                </div>
            </div>
        </Panel>
    }
}
