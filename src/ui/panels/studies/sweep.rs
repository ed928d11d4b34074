//! Risk against one slider, or against two as a heat map.

use std::rc::Rc;

use markov_risk::chain::Start;
use markov_risk::estimator::{EstimatorKind, Exactness};
use yew::prelude::*;

use super::tools::{NO_ESTIMATOR, focus_select, progress};
use crate::job::Setup;
use crate::job::studies::{Cell, Detail, Grid, SimulatedSweepJob, SweepJob, SweepRequest};
use crate::plot::Xy;
use crate::plot::number::count;
use crate::plot::studies::{HeatMap, SweepCurves, SweptRisks};
use crate::scenario::{Dial, Edit, Scenario, SweepAxis, key};
use crate::ui::context::Lab;
use crate::ui::context::{use_dial, use_lab};
use crate::ui::panels::experiment::use_results;
use crate::ui::widgets::{Chart, Lines, Panel, SharedFigure, named_select, placeholder};
use crate::ui::widgets::{Choice, Select};
use crate::ui::workers::use_job;

#[component]
pub fn SweepPanel() -> Html {
    let lab = use_lab();
    let scenario = &lab.scenario;
    let (across, up) = *use_memo(scenario.clone(), |scenario| scenario.swept());
    match up {
        _ if scenario.focus().is_none() => panel(&lab, false, placeholder(NO_ESTIMATOR)),
        Some(up) => html! { <Map {across} {up} /> },
        None => html! { <Curves {across} /> },
    }
}

fn panel(lab: &Lab, is_stale: bool, body: Html) -> Html {
    let scenario = &lab.scenario;
    let (dials, (across, up)) = (scenario.dials(), scenario.swept());
    let firsts = dials
        .iter()
        .map(|&dial| Choice::new(dial, dial.key(), dial.symbol()));
    let mut seconds = vec![Choice::new(None, key::NO_DIAL, "nothing else")];
    let others = dials.iter().filter(|&&dial| dial != across);
    seconds.extend(others.map(|&dial| Choice::new(Some(dial), dial.key(), dial.symbol())));
    let tools = html! {
        <div class="study-tools">
            <Select<Dial> name={key::SWEEP} label="move" choices={Vec::from_iter(firsts)} chosen={across} on_choose={lab.edit.reform(Edit::Sweep)} />
            if dials.len() > 1 {
                <Select<Option<Dial>> name={key::SWEEP_BY} label="and" choices={seconds} chosen={up} on_choose={lab.edit.reform(Edit::SweepBy)} />
            }
            if up.is_some() {
                { focus_select(lab) }
            } else if across.parameter().is_none() {
                { named_select(key::SWEEP_AXIS, "axis", scenario.study.sweep_axis, lab.edit.reform(Edit::SweepAxis)) }
            }
        </div>
    };
    let title = match up {
        Some(up) => format!("Risk against {} and {}", across.symbol(), up.symbol()),
        None if wants_gaps(scenario, across) => "Risk against the gap".into(),
        None => format!("Risk against {}", across.symbol()),
    };
    html! { <Panel class="study sweep" title={html! { title }} {tools} {is_stale}>{ body }</Panel> }
}

/// An estimator's own slider cannot move the chain's gap.
fn wants_gaps(scenario: &Scenario, across: Dial) -> bool {
    scenario.study.sweep_axis == SweepAxis::Gap && across.parameter().is_none()
}

fn curves_reading(scenario: &Scenario, across: Dial, has_holes: bool) -> String {
    let symbol = across.symbol();
    let lead = match across {
        _ if wants_gaps(scenario, across) => {
            format!("Each value of {symbol} gives a gap and a risk; where the line stands upright or turns back, the gap alone does not decide the risk.")
        }
        Dial::States if scenario.table.order() == Some(1) => {
            "With a wide enough gap, add-one’s risk is at most a constant times k²/n (Theorem 3): compare the slopes.".into()
        }
        Dial::Length if scenario.dials().len() == 1 => {
            "This table has no slider but n: write a letter such as p in a cell to sweep that.".into()
        }
        _ if has_holes => format!("Only {symbol} moves; drag along the chart to set it. The curves stop where the table is no chain."),
        _ => format!("Only {symbol} moves, over its slider’s whole range; drag along the chart to set it."),
    };
    if across != Dial::Length && scenario.n <= SimulatedSweepJob::MAX_LENGTH {
        return lead;
    }
    let most = count(SimulatedSweepJob::MAX_LENGTH);
    simulated_kinds(scenario)
        .into_iter()
        .fold(lead, |reading, kind| {
            let beyond = match (kind.description().exactness, scenario.start) {
                (Exactness::UpperBound { .. }, Start::Stationary) => {
                    "only its upper bound is drawn"
                }
                (Exactness::UpperBound { .. }, _) => "a fixed start leaves it no upper bound",
                _ => "it is not drawn",
            };
            format!(
                "{reading} The risk of {} is simulated up to n = {most}; past that, {beyond}.",
                kind.label()
            )
        })
}

/// The estimators on show that have no exact risk.
fn simulated_kinds(scenario: &Scenario) -> Vec<EstimatorKind> {
    let mut kinds = scenario.applicable();
    kinds.retain(|kind| !kind.has_exact_risk());
    kinds
}

#[derive(PartialEq, Properties)]
struct CurvesProps {
    across: Dial,
}

#[component]
fn Curves(&CurvesProps { across }: &CurvesProps) -> Html {
    let (lab, results, set_value) = (use_lab(), use_results(), use_dial(across));
    let scenario = lab.scenario.clone();
    let request = |setup, detail| SweepRequest {
        wants_gaps: wants_gaps(&scenario, across),
        ..SweepRequest::new(&scenario, setup, Grid::new(&scenario, across, detail), None)
    };
    let setup = Setup::of(&scenario);
    let inexact = Setup::of_kinds(&scenario, simulated_kinds(&scenario))
        .filter(|setup| !setup.kinds.is_empty())
        .filter(|_| across == Dial::Length || scenario.n <= SimulatedSweepJob::MAX_LENGTH);
    let exact = use_job::<SweepJob>(setup.map(|setup| request(setup, Detail::Curve)));
    let simulated = use_job::<SimulatedSweepJob>(inexact.map(|setup| SweepRequest {
        seed: scenario.seed,
        ..request(setup, Detail::Dots)
    }));
    let simulated = simulated.current().filter(|_| !exact.is_stale);
    let gap = results
        .analysis()
        .and_then(|(_, analysis)| analysis.spectrum.trusted_gap());
    let chart = use_memo(
        (
            exact.answer.clone(),
            simulated.clone(),
            across,
            across.value(&scenario),
            gap,
        ),
        |(exact, simulated, across, value, gap)| {
            let exact = exact
                .as_ref()
                .filter(|exact| exact.request.across.dial == *across)?;
            let curves = SweepCurves {
                exact: SweptRisks(&exact.request, &exact.output),
                simulated: simulated
                    .as_ref()
                    .map(|answer| SweptRisks(&answer.request, &answer.output)),
                value: *value,
                gap: *gap,
            };
            Some(Rc::new(curves.chart()))
        },
    );
    let on_drag = use_callback(
        (exact.answer.clone(), set_value),
        |x, (exact, set_value)| {
            let value = match exact {
                Some(exact) if exact.request.wants_gaps => {
                    SweptRisks(&exact.request, &exact.output).value_with_gap(x)
                }
                _ => Some(x),
            };
            value.into_iter().for_each(|value| set_value.emit(value));
        },
    );
    let has_holes = exact
        .answer
        .as_ref()
        .is_some_and(|answer| SweptRisks(&answer.request, &answer.output).has_holes());
    let body = html! {
        <>
            <p class="reading" data-study={progress(simulated.as_ref())}>{ curves_reading(&scenario, across, has_holes) }</p>
            if let Some(chart) = Option::clone(&chart) { <Lines {chart} {on_drag} /> } else { { results.placeholder() } }
        </>
    };
    panel(&lab, exact.is_stale, body)
}

#[derive(PartialEq, Properties)]
struct MapProps {
    across: Dial,
    up: Dial,
}

#[component]
fn Map(&MapProps { across, up }: &MapProps) -> Html {
    let (lab, results) = (use_lab(), use_results());
    let scenario = &lab.scenario;
    let grid = |dial| Grid::new(scenario, dial, Detail::Map);
    let setup = scenario
        .focus()
        .and_then(|kind| Setup::of_one(scenario, kind));
    let request =
        setup.map(|setup| SweepRequest::new(scenario, setup, grid(across), Some(grid(up))));
    let sweep = use_job::<SweepJob>(request);
    let marker = across.value(scenario).zip(up.value(scenario));
    let figure = use_memo((sweep.answer.clone(), marker), |(answer, marker)| {
        let answer = answer.as_ref()?;
        HeatMap::new(&answer.request, &answer.output, *marker).map(SharedFigure::new)
    });
    let dials = [across, up].map(|dial| (dial, dial.range(scenario)));
    let on_drag_both = use_callback(
        (lab.edit.clone(), dials),
        |(x, y): Xy, (edit, [across, up])| {
            let pair = |&(dial, range): &(Dial, _), value| (dial, dial.snapped(range, value));
            edit.emit(Edit::TurnBoth([pair(across, x), pair(up, y)]));
        },
    );
    let has_holes = sweep
        .answer
        .as_ref()
        .is_some_and(|answer| answer.output.contains(&Cell::Hole));
    let caveat = match (
        scenario.focus().map(|kind| kind.description().exactness),
        scenario.start,
    ) {
        (Some(Exactness::UpperBound { .. }), Start::Stationary) => {
            "It has no exact risk, so this is its proved upper bound."
        }
        (Some(Exactness::UpperBound { .. } | Exactness::SimulatedOnly), _) => {
            "It has neither an exact risk nor an upper bound here."
        }
        _ if has_holes => "Grey is where the table is no chain.",
        _ => "",
    };
    let body = html! {
        <>
            <p class="reading">{ "Brighter is harder to predict; drag the ring to set both sliders. " }{ caveat }</p>
            if let Some(figure) = Option::clone(&figure) { <Chart {figure} {on_drag_both} /> } else { { results.placeholder() } }
        </>
    };
    panel(&lab, sweep.is_stale, body)
}
