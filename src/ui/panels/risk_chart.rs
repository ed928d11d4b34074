//! The main chart: risk against n, with a marker that sets n.

use std::rc::Rc;

use itertools::Itertools;
use yew::prelude::*;

use super::experiment::{use_results, use_simulated};
use crate::job::explore::{CurvesJob, SimulationJob, SimulationRequest};
use crate::plot::explore::{RiskCurves, SIMULATED_LENGTHS};
use crate::scenario::{Axes, Dial, Edit};
use crate::ui::context::{use_dial, use_lab};
use crate::ui::widgets::{Lines, Panel, RISK, tabs, term};
use crate::ui::workers::use_job;

/// Points on the exact curves only check them, and past this n each would take many seconds.
const LONGEST_CHECK: u64 = 10_000;

#[component]
pub fn RiskChartPanel() -> Html {
    let (lab, results, at_marker) = (use_lab(), use_results(), use_simulated());
    // The curves stay while the marker crosses an n at which the table is no chain.
    let request = Option::clone(&results.request);
    let curves = use_job::<CurvesJob>(request.clone());
    let ladder = use_job::<SimulationJob>(request.map(|request| SimulationRequest {
        setup: request.setup,
        lengths: SIMULATED_LENGTHS.to_vec(),
        checks_up_to: LONGEST_CHECK,
        seed: lab.scenario.seed,
    }));
    let simulated = [at_marker, ladder.current()];
    let chart = use_memo(
        (curves.answer.clone(), simulated, lab.scenario.axes),
        |(curves, simulated, axes)| {
            let curves = curves.as_ref()?;
            let simulated = simulated
                .iter()
                .flatten()
                .filter(|answer| answer.request.setup == curves.request.setup);
            let figure = RiskCurves {
                kinds: &curves.request.setup.kinds,
                curves: &curves.output,
                simulated: &simulated
                    .flat_map(|answer| answer.output.iter().cloned())
                    .collect_vec(),
                n: curves.request.n,
                plain: *axes == Axes::Plain,
            };
            Some(Rc::new(figure.chart()))
        },
    );
    let on_drag = use_dial(Dial::Length);
    html! {
        <Panel class="risk-chart" is_stale={curves.is_stale}
            title={html! { <>{ term(RISK, "Prediction risk") }{ " against n" }</> }}
            tools={tabs("Axes", lab.scenario.axes, lab.edit.reform(Edit::Axes))}>
            if let Some(chart) = Option::clone(&chart) { <Lines {chart} {on_drag} /> } else { { results.placeholder() } }
        </Panel>
    }
}
