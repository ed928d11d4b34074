//! Risk against one slider, or against two as a heat map.

use std::rc::Rc;

use yew::prelude::*;

use super::{NO_ESTIMATOR, focus_select};
use crate::chain::Start;
use crate::estimator::EstimatorKind;
use crate::job::Setup;
use crate::job::studies::{Cell, Detail, Grid, SimulatedSweepJob, SweepJob, SweepRequest};
use crate::plot::Xy;
use crate::plot::number::count;
use crate::plot::studies::{HeatMap, SweepCurves, SweptRisks};
use crate::scenario::{Dial, Edit, Scenario, SweepAxis, key};
use crate::ui::explore::use_results;
use crate::ui::hooks::{use_derived, use_handler};
use crate::ui::lab::{use_dial, use_lab};
use crate::ui::mount::mount_with;
use crate::ui::widgets::{Chart, Lines, Panel, SharedFigure, named_select, placeholder, select};
use crate::ui::workers::use_job;

#[component]
pub fn SweepPanel() -> Html {
    let scenario = use_lab().scenario;
    let (across, up) = *use_derived(scenario.clone(), |scenario| scenario.swept());
    match up {
        _ if scenario.focus().is_none() => panel(&scenario, false, placeholder(NO_ESTIMATOR)),
        Some(up) => mount_with::<Map>(MapProps { across, up }),
        None => mount_with::<Curves>(CurvesProps { across }),
    }
}

fn panel(scenario: &Scenario, is_stale: bool, body: Html) -> Html {
    let (dials, (across, up)) = (scenario.dials(), scenario.swept());
    let option = |dial: &Dial| (dial.key(), dial.symbol());
    let others = dials.iter().filter(|&&dial| dial != across).map(option);
    let nothing = (key::NO_DIAL.to_owned(), "nothing else".to_owned());
    let tools = html! {
        <div class="study-tools">
            { select(key::SWEEP, "move", Vec::from_iter(dials.iter().map(option)), &across.key()) }
            if dials.len() > 1 {
                { select(key::SWEEP_BY, "and", Vec::from_iter([nothing].into_iter().chain(others)), &up.map_or(key::NO_DIAL.into(), Dial::key)) }
            }
            if up.is_some() {
                { focus_select(scenario) }
            } else if across.estimator().is_none() {
                { named_select(key::SWEEP_AXIS, "axis", scenario.study.sweep_axis) }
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
    scenario.study.sweep_axis == SweepAxis::Gap && across.estimator().is_none()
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
    let most = count(SimulatedSweepJob::MAX_LENGTH);
    match scenario.estimators.contains(&EstimatorKind::Cesaro) {
        true if across == Dial::Length || scenario.n > SimulatedSweepJob::MAX_LENGTH => {
            let beyond = match scenario.start {
                Start::Stationary => "only its ceiling is drawn",
                Start::Fixed(_) => "a fixed start leaves it no ceiling",
            };
            format!("{lead} Cesàro is simulated up to n = {most}; past that, {beyond}.")
        }
        _ => lead,
    }
}

#[derive(PartialEq, Properties)]
struct CurvesProps {
    across: Dial,
}

#[component]
fn Curves(&CurvesProps { across }: &CurvesProps) -> Html {
    let (scenario, results, set_value) = (use_lab().scenario, use_results(), use_dial(across));
    let request = |setup, detail| SweepRequest {
        wants_gaps: wants_gaps(&scenario, across),
        ..SweepRequest::new(&scenario, setup, Grid::new(&scenario, across, detail), None)
    };
    let setup = Setup::of(&scenario);
    let cesaro = Setup::of_one(&scenario, EstimatorKind::Cesaro)
        .filter(|_| scenario.estimators.contains(&EstimatorKind::Cesaro))
        .filter(|_| across == Dial::Length || scenario.n <= SimulatedSweepJob::MAX_LENGTH);
    let exact = use_job::<SweepJob>(setup.map(|setup| request(setup, Detail::Curve)));
    let simulated = use_job::<SimulatedSweepJob>(cesaro.map(|setup| SweepRequest {
        seed: scenario.seed,
        ..request(setup, Detail::Dots)
    }));
    let simulated = simulated.current().filter(|_| !exact.is_stale);
    let gap = results
        .analysis()
        .and_then(|(_, analysis)| analysis.spectrum.trusted_gap());
    let chart = use_derived(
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
    let on_drag = use_handler(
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
            <p class="reading" data-study={super::progress(simulated.as_ref())}>{ curves_reading(&scenario, across, has_holes) }</p>
            if let Some(chart) = Option::clone(&chart) { <Lines {chart} {on_drag} /> } else { { results.placeholder() } }
        </>
    };
    panel(&scenario, exact.is_stale, body)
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
    let figure = use_derived((sweep.answer.clone(), marker), |(answer, marker)| {
        let answer = answer.as_ref()?;
        HeatMap::new(&answer.request, &answer.output, *marker).map(SharedFigure::new)
    });
    let dials = [across, up].map(|dial| (dial, dial.range(scenario)));
    let on_drag_both = use_handler(
        (lab.edit.clone(), dials),
        |(x, y): Xy, (edit, [across, up])| {
            let pair = |&(dial, range): &(Dial, _), value| {
                (dial.key(), dial.snapped(range, value).to_string())
            };
            edit.emit(Edit::SetBoth([pair(across, x), pair(up, y)]));
        },
    );
    let has_holes = sweep
        .answer
        .as_ref()
        .is_some_and(|answer| answer.output.contains(&Cell::Hole));
    let caveat = match (scenario.focus(), scenario.start) {
        (Some(EstimatorKind::Cesaro), Start::Stationary) => {
            "Cesàro has no exact risk, so this is its proved ceiling."
        }
        (Some(EstimatorKind::Cesaro), _) => {
            "Cesàro has no exact risk, and from a fixed start no ceiling either."
        }
        (Some(EstimatorKind::Empirical), _) => "Grey is an infinite risk, or no chain.",
        _ if has_holes => "Grey is where the table is no chain.",
        _ => "",
    };
    let body = html! {
        <>
            <p class="reading">{ "Brighter is harder to predict; drag the ring to set both sliders. " }{ caveat }</p>
            if let Some(figure) = Option::clone(&figure) { <Chart {figure} {on_drag_both} /> } else { { results.placeholder() } }
        </>
    };
    panel(scenario, sweep.is_stale, body)
}
