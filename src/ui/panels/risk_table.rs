//! Each estimator's risk at the chosen n, exact beside simulated.

use markov_risk::estimator::{EstimatorKind, Exactness};
use markov_risk::risk::Risk;
use markov_risk::risk::simulated::{MAX_SIMULATED_LENGTH, StopReason};
use yew::prelude::*;

use super::experiment::{use_results, use_simulated};
use crate::plot::number::{count, grouped};
use crate::ui::context::use_lab;
use crate::ui::widgets::{Panel, Term, column_heading, estimator_heading, risk_readout, term};

const NATS: &str = "KL divergence measured with natural logarithms: one nat is about 1.44 bits.";
const SIMULATED: &str = "The mean loss over many simulated paths, ± its standard error.";

fn exact_cell(kind: EstimatorKind, risk: Option<Risk>) -> Html {
    let readout = |prefix, risk| risk_readout(&format!("{prefix}-{}", kind.key()), risk);
    let none = |why| term(why, "none");
    match (kind.description().exactness, risk) {
        (Exactness::UpperBound { by }, Some(risk)) => html! {
            <Term meaning={format!("A proved upper bound: {}’s risk has no exact form, but is at most {by}.", kind.label())}>
                { readout("bound", risk) }
            </Term>
        },
        (_, Some(Risk::Infinite)) => html! {
            <Term meaning="A possible transition can go unseen, and then gets probability 0.">
                { readout("risk", Risk::Infinite) }
            </Term>
        },
        (_, Some(risk)) => readout("risk", risk),
        (Exactness::Exact, None) => {
            none("On this chain and start, the exact method cannot vouch for six digits at this n.")
        }
        (Exactness::UpperBound { .. }, None) => none(
            "This risk has no exact form, and its upper bound is proved only from a stationary start.",
        ),
        (Exactness::SimulatedOnly, None) => {
            none("This risk has no exact form, so it is only simulated.")
        }
    }
}

fn paths_sentence(paths: u64, stop_reason: Option<StopReason>, is_running: bool) -> String {
    let paths = grouped(paths);
    match stop_reason {
        None if is_running => format!("Simulating: {paths} paths…"),
        None | Some(StopReason::NothingToSimulate) => "Nothing is simulated here.".into(),
        Some(StopReason::NoLoss) => format!("Simulated on {paths} paths, none with any loss."),
        Some(StopReason::Precise) => format!("Simulated to 1% on {paths} paths."),
        Some(StopReason::WorkLimit) => {
            format!("Stopped by the work limit at {paths} paths, so errors may exceed 1%.")
        }
    }
}

#[component]
pub fn RiskTablePanel() -> Html {
    let (scenario, results, simulated) = (use_lab().scenario, use_results(), use_simulated());
    let n = results
        .analysis()
        .map_or(scenario.n, |(request, _)| request.n);
    let title = html! { <>{ format!("Risk at n = {}, in ", count(n)) }{ term(NATS, "nats") }</> };
    let Some((request, analysis)) = results.analysis() else {
        return html! { <Panel class="risk-table" {title}>{ results.placeholder() }</Panel> };
    };
    let simulated = simulated.filter(|_| !results.exact.is_stale);
    let point = simulated.as_ref().and_then(|answer| answer.output.first());
    let is_running = simulated.as_ref().is_none_or(|answer| !answer.is_final);
    let progress = match point {
        _ if n > MAX_SIMULATED_LENGTH => {
            format!("Simulation stops at n = {}.", count(MAX_SIMULATED_LENGTH))
        }
        Some(point) => paths_sentence(point.paths, point.stop_reason, is_running),
        None => "Simulating…".into(),
    };
    html! {
        <Panel class="risk-table" {title} is_stale={results.exact.is_stale}>
            <table class="numbers">
                <thead>
                    <tr><td />{ column_heading("exact") }{ column_heading(term(SIMULATED, "simulated")) }</tr>
                </thead>
                <tbody>
                    for (index, &kind) in request.setup.kinds.iter().enumerate() {
                        <tr key={kind.key()}>
                            { estimator_heading(kind) }
                            <td>{ exact_cell(kind, analysis.risks[index]) }</td>
                            <td>
                                if let Some(risk) = point.and_then(|point| point.risks[index]) {
                                    { risk_readout(&format!("simulated-{}", kind.key()), risk) }
                                } else {
                                    <span class="aside">{ if is_running && n <= MAX_SIMULATED_LENGTH { "…" } else { "–" } }</span>
                                }
                            </td>
                        </tr>
                    }
                    for (kind, why) in scenario.estimators.iter().filter_map(|&kind| Some((kind, scenario.objection(kind)?))) {
                        <tr key={kind.key()}>{ estimator_heading(kind) }<td colspan="2" class="aside">{ why }</td></tr>
                    }
                </tbody>
            </table>
            <p class="aside" data-simulation={if is_running { "running" } else { "done" }}>{ progress }</p>
        </Panel>
    }
}
