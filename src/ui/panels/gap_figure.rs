//! The figure on show, under the sentence that its numbers support.

use std::rc::Rc;

use yew::prelude::*;

use crate::job::gap::{Along, ContestJob, ContestRequest, GrowthJob};
use crate::plot::gap::{Verdict, contest_chart, contest_verdict, growth_chart, growth_verdict};
use crate::plot::number::{count, setting};
use crate::plot::{LineChart, Marker};
use crate::scenario::Dial;
use crate::scenario::{Edit, GapFigure, Named, Range};
use crate::ui::context::use_lab;
use crate::ui::widgets::{COMPUTING, FAULTY_LINK, Lines, Panel, placeholder};
use crate::ui::workers::use_job;

#[component]
pub fn GapPanel() -> Html {
    let lab = use_lab();
    // The key drops one contest's curves before another's are asked for.
    match lab.scenario.gap.figure {
        GapFigure::States => html! { <GrowthPanel /> },
        figure => html! { <ContestPanel key={figure.key()} /> },
    }
}

#[component]
fn ContestPanel() -> Html {
    let lab = use_lab();
    let scenario = &lab.scenario;
    let contest = use_job::<ContestJob>(ContestRequest::of(scenario));
    let drawn = use_memo(contest.answer.clone(), |answer| {
        let (request, contest) = answer.as_ref().map(|it| (&it.request, &it.output))?;
        Some((
            contest_verdict(request, contest),
            contest_chart(request, contest),
        ))
    });
    // The curves do not depend on the marker, so it moves without a job.
    let along = contest.answer.as_ref().map(|answer| answer.request.along);
    let marker = match along {
        Some(Along::InverseGap { .. }) => scenario.assumed_gap.map(|gap| Marker {
            x: gap.recip(),
            label: format!("γ₀ = {}", setting(gap)),
        }),
        _ => Some(Marker {
            x: scenario.n as f64,
            label: format!("n = {}", count(scenario.n)),
        }),
    };
    let marked = use_memo((contest.answer, marker), |(_, marker)| {
        let (verdict, chart) = Option::clone(&drawn)?;
        let marker = marker.clone();
        Some((verdict, Rc::new(LineChart { marker, ..chart })))
    });
    let on_drag = use_callback((lab.edit.clone(), along), |x: f64, (edit, along)| {
        let snapped = |range: Range, value| range.value(range.position(value));
        edit.emit(match along {
            Some(Along::InverseGap { .. }) => {
                Edit::Turn(Dial::AssumedGap, snapped(Range::ASSUMED_GAPS, x.recip()))
            }
            _ => Edit::Turn(Dial::Length, snapped(Range::LENGTHS, x).round()),
        })
    });
    // In a drag the curves trail the hand by a few frames, and their labels trail with them.
    let is_stale = contest.is_stale && !lab.is_dragging;
    let is_sound = scenario.faults.is_empty();
    frame(Option::clone(&marked), is_stale, is_sound, Some(on_drag))
}

#[component]
fn GrowthPanel() -> Html {
    let scenario = use_lab().scenario;
    let is_sound = scenario.faults.is_empty();
    let growth = use_job::<GrowthJob>(is_sound.then_some(scenario.n));
    let drawn = use_memo(growth.answer, |answer| {
        let (n, points) = answer.as_ref().map(|it| (*it.request, &it.output))?;
        Some((growth_verdict(n, points), Rc::new(growth_chart(n, points))))
    });
    frame(Option::clone(&drawn), growth.is_stale, is_sound, None)
}

fn frame(
    drawn: Option<(Verdict, Rc<LineChart>)>,
    is_stale: bool,
    is_sound: bool,
    on_drag: Option<Callback<f64>>,
) -> Html {
    let Some((verdict, chart)) = drawn else {
        let reason = match is_sound {
            true => COMPUTING,
            false => FAULTY_LINK,
        };
        return html! { <div class="panel gap-figure">{ placeholder(reason) }</div> };
    };
    let title = html! { <span class="verdict">{ verdict.claim }</span> };
    html! {
        <Panel class="gap-figure" {title} {is_stale}>
            <p class="gap-meaning">{ verdict.meaning }</p>
            <Lines {chart} {on_drag} />
        </Panel>
    }
}
