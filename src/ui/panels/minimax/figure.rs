//! The figure on show, under the sentence that its numbers support.

use std::rc::Rc;

use yew::prelude::*;

use super::findings::{Findings, use_findings};
use crate::job::minimax::{Along, PriorJob, PriorMap, PriorRequest};
use crate::plot::minimax::{PriorFigure, bands_chart};
use crate::plot::number::{count, setting};
use crate::plot::{LineChart, Marker};
use crate::scenario::{Dial, MinimaxFigure, Scenario};
use crate::ui::context::{use_dial, use_lab};
use crate::ui::widgets::{COMPUTING, Chart, FAULTY_LINK, Lines, Panel, SharedFigure, placeholder};
use crate::ui::workers::use_job;
use crate::verdict::{Verdict, minimax};

/// The figure on its own, as on a slide.
#[component]
pub fn MinimaxPanel() -> Html {
    let (lab, findings) = (use_lab(), use_findings());
    figure_panel(&lab.scenario, findings)
}

pub fn figure_panel(scenario: &Scenario, findings: Findings) -> Html {
    match scenario.minimax.figure {
        _ if !scenario.faults.is_empty() => empty(FAULTY_LINK),
        MinimaxFigure::Prior => html! { <PriorPanel /> },
        _ => html! { <BandsPanel {findings} /> },
    }
}

#[derive(PartialEq, Properties)]
struct BandsProps {
    findings: Findings,
}

#[component]
fn BandsPanel(BandsProps { findings }: &BandsProps) -> Html {
    let (lab, set_length, set_gap) = (
        use_lab(),
        use_dial(Dial::Length),
        use_dial(Dial::AssumedGap),
    );
    let scenario = &lab.scenario;
    let is_divided = scenario.minimax.is_divided();
    let drawn = use_memo((findings.curves.clone(), is_divided), |(curves, _)| {
        let curves = curves.as_ref()?;
        Some((
            minimax::of_bands(curves, is_divided),
            bands_chart(curves, is_divided),
        ))
    });
    // The marker follows the scenario and no job, so it keeps up with the hand.
    let (marker, on_drag) = match findings
        .curves
        .as_ref()
        .map(|curves| curves.comparison.along)
    {
        Some(Along::Length { .. }) => (
            Some(Marker {
                x: scenario.n as f64,
                label: format!("n = {}", count(scenario.n)),
            }),
            Some(set_length),
        ),
        Some(Along::InverseGap { .. }) => (
            scenario.assumed_gap.map(|gap| Marker {
                x: gap.recip(),
                label: format!("γ₀ = {}", setting(gap)),
            }),
            Some(set_gap.reform(f64::recip)),
        ),
        Some(Along::States { .. }) | None => (None, None),
    };
    let Some((verdict, chart)) = Option::clone(&drawn) else {
        return empty(COMPUTING);
    };
    let chart = Rc::new(LineChart { marker, ..chart });
    let body = html! {
        <>
            <Lines {chart} {on_drag} />
            <span class="aside narrowing" role="status">{ (!findings.is_final).then_some("Narrowing the bands…") }</span>
        </>
    };
    // In a drag the curves trail the hand, and their sentence trails with them.
    frame(verdict, findings.are_curves_stale && !lab.is_dragging, body)
}

#[component]
fn PriorPanel() -> Html {
    let lab = use_lab();
    let prior = use_job::<PriorJob>(Some(PriorRequest {
        n: lab.scenario.n,
        assumed_gap: lab.scenario.assumed_gap,
    }));
    let drawn = use_memo(prior.answer, |answer| {
        let (request, map) = answer
            .as_ref()
            .map(|it| (*it.request, PriorMap::clone(&it.output)))?;
        Some((
            minimax::of_prior(request, &map),
            SharedFigure::new(PriorFigure { request, map }),
        ))
    });
    match Option::clone(&drawn) {
        Some((verdict, figure)) => frame(
            verdict,
            prior.is_stale && !lab.is_dragging,
            html! { <Chart {figure} /> },
        ),
        None => empty(COMPUTING),
    }
}

fn empty(reason: &str) -> Html {
    html! { <div class="panel minimax-figure">{ placeholder(reason) }</div> }
}

fn frame(verdict: Verdict, is_stale: bool, chart: Html) -> Html {
    html! {
        <Panel class="minimax-figure" title={html! { <span class="verdict">{ verdict.claim }</span> }} {is_stale}>
            <p class="minimax-meaning">{ verdict.meaning }</p>
            { chart }
        </Panel>
    }
}
