//! The search for the chain on which an estimator does worst.

use std::rc::Rc;

use markov_risk::estimator::{EstimatorKind, Parameter};
use yew::prelude::*;

use super::tools::{estimator_select, progress};
use crate::job::studies::{Found, WorstJob, WorstRequest};
use crate::plot::number::{count, rounded};
use crate::scenario::Dial;
use crate::scenario::{Edit, key};
use crate::ui::context::use_lab;
use crate::ui::hooks::use_value;
use crate::ui::widgets::{Choice, Select, Slider};
use crate::ui::widgets::{Panel, fact, probability_text, readout, term};
use crate::ui::workers::{Answer, use_job};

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

fn matrix(request: &WorstRequest, found: Option<&Found>) -> Html {
    let cell = |row: usize, column: usize| match found
        .map(|found| found.worst.chain.row(row)[column])
    {
        Some(probability) => html! {
            <td style={format!("--shade: {probability:.3}")}>
                { readout(&format!("worst-{}-{}", row + 1, column + 1), probability, &step_text(probability, request.n)) }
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
    let open = opened.map(|opened| lab.on(Edit::Visit(Rc::new(opened))));
    let sizes = study
        .searchable_sizes()
        .into_iter()
        .map(|states| Choice::new(states, states, format!("{states} states")));
    let tools = html! {
        <div class="study-tools">
            { estimator_select(key::WORST_FOR, &EstimatorKind::searchable(), study.worst_for, lab.edit.reform(Edit::WorstFor)) }
            <Select<usize> name={key::WORST_STATES} label="on" choices={Vec::from_iter(sizes)} chosen={study.searched_states()}
                on_choose={lab.edit.reform(Edit::WorstStates)} />
        </div>
    };
    let chains = match scenario.assumed_gap {
        Some(_) => "reversible chains with a gap of at least γ₀",
        None => "all chains",
    };
    html! {
        <Panel class="study worst" title={html! { "Find the worst chain" }} {tools}>
            <p class="reading" data-study={progress(answer.as_ref().filter(|_| is_on))}>
                { format!(
                    "The search climbs the exact risk at n = {} over {chains}. Watch for probabilities near 1/n: steps that a path meets about once.",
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
                    <Slider dial={Dial::AssumedGap} />
                    if study.worst_for.reads(Parameter::Smoothing) { <Slider dial={Dial::Smoothing} /> }
                </div>
            </div>
        </Panel>
    }
}
