//! Chosen panels and controls on their own: a slide's figure, or the whole of an embedded page.

use yew::prelude::*;

use super::browser::window;
use super::design::{DiagramPanel, MatrixEditor};
use super::explore::{
    ChainPicker, Estimators, Experiment, NextStepPanel, PlaybackControls, Player, Problems,
    RiskChartPanel, RiskTablePanel, Sliders, SpectrumPanel, TrajectoryPanel, length_slider,
    letter_slider, promised_gap_slider, states_slider,
};
use super::gap::gap_panel;
use super::hooks::use_handler;
use super::lab::{Lab, use_lab};
use super::lecture::{GamePanel, Lecture};
use super::mount::mount;
use super::studies::{CompressionPanel, SweepPanel, WhyPanel, WorstChainPanel};
use crate::scenario::{Edit, Part};

/// What must stand around a part. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Needs {
    Nothing,
    Experiment,
    Player,
}

fn component(lab: &Lab, part: Part) -> (Needs, Html) {
    match part {
        Part::Risk => (Needs::Experiment, mount::<RiskChartPanel>()),
        Part::RiskTable => (Needs::Experiment, mount::<RiskTablePanel>()),
        Part::Spectrum => (Needs::Experiment, mount::<SpectrumPanel>()),
        Part::Diagram => (Needs::Player, mount::<DiagramPanel>()),
        Part::NextStep => (Needs::Player, mount::<NextStepPanel>()),
        Part::Trajectory => (Needs::Player, mount::<TrajectoryPanel>()),
        Part::Sweep => (Needs::Experiment, mount::<SweepPanel>()),
        Part::Why => (Needs::Experiment, mount::<WhyPanel>()),
        Part::Compression => (Needs::Experiment, mount::<CompressionPanel>()),
        Part::Worst => (Needs::Experiment, mount::<WorstChainPanel>()),
        Part::Gap => (Needs::Nothing, gap_panel(lab)),
        Part::Game => (Needs::Nothing, mount::<GamePanel>()),
        Part::Slides => (Needs::Nothing, mount::<Lecture>()),
        Part::Gallery => (Needs::Nothing, mount::<ChainPicker>()),
        Part::Matrix => (Needs::Experiment, mount::<MatrixEditor>()),
        Part::Estimators => (Needs::Nothing, mount::<Estimators>()),
        Part::Playback => (Needs::Player, mount::<PlaybackControls>()),
        Part::Sliders => (Needs::Nothing, mount::<Sliders>()),
        Part::Length => (Needs::Nothing, length_slider(&lab.scenario)),
        Part::States => (Needs::Nothing, states_slider(&lab.scenario)),
        Part::PromisedGap => (Needs::Nothing, promised_gap_slider(&lab.scenario)),
        Part::Letter(letter) => (Needs::Nothing, letter_slider(&lab.scenario, letter)),
    }
}

/// The parts that the scenario's `show` names.
#[component]
pub fn Parts() -> Html {
    let lab = use_lab();
    let parts = lab.scenario.presentation.parts.clone();
    let needs = parts
        .iter()
        .map(|&part| component(&lab, part).0)
        .max()
        .unwrap_or(Needs::Nothing);
    let (controls, panels): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|part| part.is_control());
    let group = |class: &'static str, parts: Vec<Part>| {
        html! {
            if !parts.is_empty() { <div {class}>{ for parts.into_iter().map(|part| component(&lab, part).1) }</div> }
        }
    };
    let shown = html! {
        <div class="parts">
            { group("part-panels", panels) }
            { group("part-controls", controls) }
            if needs >= Needs::Experiment { { mount::<Problems>() } }
        </div>
    };
    match needs {
        Needs::Nothing => shown,
        Needs::Experiment => html! { <Experiment>{ shown }</Experiment> },
        Needs::Player => html! { <Experiment><Player>{ shown }</Player></Experiment> },
    }
}

/// The parts as a whole page. What would leave them opens in a new tab, since a frame has no way back.
#[component]
pub fn Embed() -> Html {
    let outer = use_lab();
    let edit = use_handler(outer.edit.clone(), |edit, outer| match edit {
        Edit::Load(scenario) => {
            let link = scenario.showing(Vec::new()).to_link();
            window()
                .open_with_url_and_target(&format!("#{link}"), "_blank")
                .ok();
        }
        edit => outer.emit(edit),
    });
    html! {
        <ContextProvider<Lab> context={Lab { edit, ..outer }}>
            <div class="embed">{ mount::<Parts>() }</div>
        </ContextProvider<Lab>>
    }
}
