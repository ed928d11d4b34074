//! The panels that show the one trajectory.

use markov_risk::risk::simulated::MAX_SIMULATED_LENGTH;
use yew::prelude::*;

use super::experiment::{Results, use_results};
use super::playback::{use_motion, use_walk};
use crate::job::explore::WalkJob;
use crate::plot::explore::{NextStep, Trajectory};
use crate::plot::number::{count, grouped};
use crate::scenario::Motion;
use crate::ui::widgets::{Chart, Panel, SharedFigure, placeholder, term};
use crate::ui::workers::Answer;

const LOSS: &str = "KL loss: how much worse, in nats, the guess predicts the next state than the true distribution does; risk is its mean over all paths.";

fn without_walk(results: &Results) -> Html {
    match results.analysis() {
        Some((request, _)) if request.n > MAX_SIMULATED_LENGTH => placeholder(&format!(
            "Trajectories are simulated up to n = {}. The exact curves go on.",
            count(MAX_SIMULATED_LENGTH)
        )),
        _ => results.placeholder(),
    }
}

#[component]
pub fn NextStepPanel() -> Html {
    let (results, walk) = (use_results(), use_walk());
    let figure = use_memo(walk.answer, |walk| {
        let Answer::<WalkJob> {
            request, output, ..
        } = walk.as_ref()?;
        let setup = &request.at.setup;
        Some(SharedFigure::new(NextStep {
            table: setup.chain.table.clone(),
            kinds: setup.kinds.clone(),
            snapshot: output.clone(),
        }))
    });
    html! {
        <Panel class="next-step" title={html! { "The next step: truth and guesses" }} is_stale={walk.is_stale}>
            if let Some(figure) = Option::clone(&figure) { <Chart {figure} /> } else { { without_walk(&results) } }
        </Panel>
    }
}

#[component]
pub fn TrajectoryPanel() -> Html {
    let (results, walk) = (use_results(), use_walk());
    let motion = use_motion();
    let on_drag = use_callback(motion, |step, motion| motion.emit(Motion::Seek(step)));
    let figure = use_memo(walk.answer.clone(), |walk| {
        let Answer::<WalkJob> {
            request, output, ..
        } = walk.as_ref()?;
        let setup = &request.at.setup;
        Some(SharedFigure::new(Trajectory::new(
            setup.chain.table.clone(),
            &setup.kinds,
            output.clone(),
            request.at.n,
        )))
    });
    let progress = walk.answer.map(|walk| html! {
        <span class="aside">
            { "step " }
            <data data-quantity="step" value={walk.output.step.to_string()}>{ grouped(walk.output.step) }</data>
            { format!(" of {}", grouped(walk.request.at.n)) }
        </span>
    });
    html! {
        <Panel class="trajectory" title={html! { <>{ "The trajectory, and the " }{ term(LOSS, "loss") }{ " along it" }</> }}
            tools={progress.unwrap_or_default()} is_stale={walk.is_stale}>
            if let Some(figure) = Option::clone(&figure) { <Chart {figure} {on_drag} /> } else { { without_walk(&results) } }
        </Panel>
    }
}
