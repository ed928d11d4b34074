//! Risk against one slider, or against two as a heat map.

use std::rc::Rc;

use markov_risk::chain::Start;
use markov_risk::estimator::{EstimatorKind, Exactness};
use yew::prelude::*;

use super::tools::{NO_ESTIMATOR, focus_select, progress};
use crate::job::Setup;
use crate::job::studies::{Detail, Grid, SimulatedSweepJob, SweepJob, SweepRequest};
use crate::plot::Xy;
use crate::plot::number::count;
use crate::plot::studies::{HeatMap, SweepCurves, SweptRisks};
use crate::scenario::{Dial, Edit, Scenario, SweepAxis, key};
use crate::ui::context::{Lab, use_dial, use_held, use_lab};
use crate::ui::panels::experiment::use_results;
use crate::ui::widgets::{
    Chart, Choice, Lines, Panel, Select, SharedFigure, named_select, placeholder,
};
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
    let dragged_from = use_held(across.value(&scenario));
    let on_drag = use_callback(
        (
            exact.answer.clone(),
            set_value,
            lab.edit.clone(),
            dragged_from,
        ),
        |x, (exact, set_value, edit, from)| match exact.as_ref().zip(*from) {
            // The slider's own steps may be too coarse to follow the gap.
            Some((exact, from)) if exact.request.wants_gaps => {
                if let Some(value) =
                    SweptRisks(&exact.request, &exact.output).value_with_gap(x, from)
                {
                    edit.emit(Edit::Turn(exact.request.across.dial, value));
                }
            }
            _ => set_value.emit(x),
        },
    );
    let has_holes = exact
        .answer
        .as_ref()
        .is_some_and(|answer| answer.output.has_holes());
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
    let obstacle = scenario
        .focus()
        .and_then(|kind| map_obstacle(kind, scenario.start));
    let setup = scenario
        .focus()
        .filter(|_| obstacle.is_none())
        .and_then(|kind| Setup::of_one(scenario, kind));
    let request =
        setup.map(|setup| SweepRequest::new(scenario, setup, grid(across), Some(grid(up))));
    let sweep = use_job::<SweepJob>(request);
    let marker = across.value(scenario).zip(up.value(scenario));
    let figure = use_memo((sweep.answer.clone(), marker), |(answer, marker)| {
        let answer = answer.as_ref()?;
        let map = HeatMap::new(&answer.request, &answer.output.cells, *marker)?;
        Some((
            map_reading(&map, answer.request.first.setup.kinds[0]),
            SharedFigure::new(map),
        ))
    });
    let dials = [across, up].map(|dial| (dial, dial.range(scenario)));
    let on_drag_both = use_callback(
        (lab.edit.clone(), dials),
        |(x, y): Xy, (edit, [across, up])| {
            let pair = |&(dial, range): &(Dial, _), value| (dial, dial.snapped(range, value));
            edit.emit(Edit::TurnBoth([pair(across, x), pair(up, y)]));
        },
    );
    let body = match (obstacle, &*figure) {
        (Some(reason), _) => placeholder(&reason),
        (None, Some((reading, figure))) => html! {
            <><p class="reading">{ reading }</p><Chart figure={figure.clone()} {on_drag_both} /></>
        },
        (None, None) => results.placeholder(),
    };
    panel(&lab, sweep.is_stale, body)
}

/// Why an estimator has no map, if it has none: a map has too many cells to simulate.
fn map_obstacle(kind: EstimatorKind, start: Start) -> Option<String> {
    let lack = match (kind.description().exactness, start) {
        (Exactness::Exact, _) | (Exactness::UpperBound { .. }, Start::Stationary) => return None,
        (Exactness::UpperBound { .. }, _) => "no exact risk, and from a fixed start no upper bound",
        (Exactness::SimulatedOnly, _) => "no exact risk",
    };
    Some(format!(
        "There is no map for {}, which has {lack}. Move one slider to see it simulated.",
        kind.label()
    ))
}

fn map_reading(map: &HeatMap, kind: EstimatorKind) -> String {
    let lead = match kind.has_exact_risk() {
        true => "Brighter is harder to predict".into(),
        false => format!(
            "This is the proved upper bound for {}, which has no exact risk",
            kind.label()
        ),
    };
    let action = if map.has_ring() {
        "drag the ring"
    } else {
        "press on the map"
    };
    format!(
        "{lead}; {action} to set both sliders. {}",
        map.grey_meaning().unwrap_or_default()
    )
}
