//! The search for the chain on which an estimator does worst.

use std::rc::Rc;

use yew::prelude::*;

use super::{estimator_select, progress};
use crate::estimator::EstimatorKind;
use crate::job::studies::{Found, WorstJob, WorstRequest};
use crate::plot::number::{count, rounded};
use crate::risk::minimax::MAX_SEARCH_STATES;
use crate::scenario::{Edit, Study, key};
use crate::ui::explore::{promised_gap_slider, smoothing_slider};
use crate::ui::hooks::use_value;
use crate::ui::lab::use_lab;
use crate::ui::widgets::{Panel, chance_text, fact, readout, select, term};
use crate::ui::workers::{Answer, use_job};

const FOUND: &str = "The exact risk on the worst chain that the search has met. A worse one may exist, and another estimator may do better, so this is not the minimax risk.";

/// A rare step is easiest to read as the times that it would come in n tries.
fn step_text(chance: f64, n: u64) -> String {
    match chance * n as f64 {
        _ if chance >= 0.01 => chance_text(chance),
        ..0.005 => "≈ 0".into(),
        times @ ..1000.0 => format!("{}/n", rounded(times, 3)),
        _ => rounded(chance, 2),
    }
}

fn matrix(request: &WorstRequest, found: Option<&Found>) -> Html {
    let cell = |row: usize, column: usize| match found
        .map(|found| found.worst.chain.row(row)[column])
    {
        Some(chance) => html! {
            <td style={format!("--shade: {chance:.3}")}>
                { readout(&format!("worst-{}-{}", row + 1, column + 1), chance, &step_text(chance, request.n)) }
            </td>
        },
        None => html! { <td class="aside">{ "?" }</td> },
    };
    html! {
        <table class="found-matrix" aria-label="Worst chain found">
            for row in 0..request.states {
                <tr>for column in 0..request.states { { cell(row, column) } }</tr>
            }
        </table>
    }
}

fn readouts(n: u64, found: Option<&Found>) -> Html {
    let risk = found.map(|found| found.worst.risk.nats());
    let risk = risk.map(|nats| readout("worst-risk", nats, &rounded(nats * n as f64, 4)));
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

#[component]
pub fn WorstChainPanel() -> Html {
    let lab = use_lab();
    let (scenario, study) = (&lab.scenario, &lab.scenario.study);
    let request = WorstRequest::of(scenario);
    // Once started, the search follows the settings until it is stopped.
    let (is_on, set_on) = use_value();
    let (stopped, set_stopped) = use_value::<Option<Answer<WorstJob>>>();
    let search = use_job::<WorstJob>(request.clone().filter(|_| is_on));
    let answer = match is_on {
        true => search.current(),
        false => stopped.filter(|answer| Some(&*answer.request) == request.as_ref()),
    };
    let found = answer.as_ref().map(|answer| &*answer.output);
    let is_ended = is_on && answer.as_ref().is_some_and(|answer| answer.is_final);

    let latest = answer.clone();
    let toggle = move |_| {
        set_stopped.emit(latest.clone());
        set_on.emit(!is_on);
    };
    let opened = found.and_then(|found| found.opened(scenario).ok());
    let open = opened.map(|opened| lab.on(Edit::Load(Rc::new(opened))));
    let most_states = if study.worst_for == EstimatorKind::Hybrid {
        2
    } else {
        MAX_SEARCH_STATES
    };
    let sizes = (2..=most_states).map(|states| (states.to_string(), format!("{states} states")));
    let tools = html! {
        <div class="study-tools">
            { estimator_select(key::WORST_FOR, &Study::SEARCHABLE, study.worst_for) }
            { select(key::WORST_STATES, "on", Vec::from_iter(sizes), &study.searched_states().to_string()) }
        </div>
    };
    let chains = match scenario.promised_gap {
        Some(_) => "reversible chains with a gap of at least γ₀",
        None => "all chains",
    };
    html! {
        <Panel class="study worst" title={html! { "Find the worst chain" }} {tools}>
            <p class="reading" data-study={progress(answer.as_ref().filter(|_| is_on))}>
                { format!(
                    "The search climbs the exact risk at n = {} over {chains}. Watch for chances near 1/n: steps that a path meets about once.",
                    count(scenario.n)
                ) }
            </p>
            <div class="search">
                if let Some(request) = &request { { matrix(request, found) } }
                <div>
                    { readouts(scenario.n, found) }
                    <progress aria-label="Search" value={found.map_or(0.0, |found| found.progress).to_string()} />
                    <div class="button-row">
                        <button class={classes!((!is_ended).then_some("primary"))} onclick={toggle}
                            disabled={is_ended || request.is_none()}>
                            { if is_ended { "Finished" } else if is_on { "Stop" } else { "Start" } }
                        </button>
                        <button class={classes!(is_ended.then_some("primary"))} disabled={open.is_none()} onclick={open}>
                            { "Open in Explore" }
                        </button>
                    </div>
                    { promised_gap_slider(scenario) }
                    if study.worst_for == EstimatorKind::AddC { { smoothing_slider(scenario) } }
                </div>
            </div>
        </Panel>
    }
}
