//! Chosen panels and controls on their own: a slide's figure, or the whole of an embedded page.

use yew::prelude::*;

use super::chain_picker::ChainPicker;
use super::design::{DiagramPanel, MatrixEditor};
use super::estimators::Estimators;
use super::experiment::Experiment;
use super::game::GamePanel;
use super::minimax::MinimaxPanel;
use super::path_panels::{NextStepPanel, TrajectoryPanel};
use super::playback::{PlaybackControls, Player};
use super::problems::Problems;
use super::risk_chart::RiskChartPanel;
use super::risk_table::RiskTablePanel;
use super::sliders::{LetterSlider, Sliders, StatesSlider};
use super::spectrum::SpectrumPanel;
use super::studies::{CompressionPanel, SweepPanel, WhyPanel, WorstChainPanel};
use crate::scenario::{Dial, Part};
use crate::ui::context::use_lab;
use crate::ui::widgets::Slider;

/// What must stand around a part. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Needs {
    Nothing,
    Experiment,
    Player,
}

fn component(part: Part, slides: &Html) -> (Needs, Html) {
    match part {
        Part::Risk => (Needs::Experiment, html! { <RiskChartPanel /> }),
        Part::RiskTable => (Needs::Experiment, html! { <RiskTablePanel /> }),
        Part::Spectrum => (Needs::Experiment, html! { <SpectrumPanel /> }),
        Part::Diagram => (Needs::Player, html! { <DiagramPanel /> }),
        Part::NextStep => (Needs::Player, html! { <NextStepPanel /> }),
        Part::Trajectory => (Needs::Player, html! { <TrajectoryPanel /> }),
        Part::Sweep => (Needs::Experiment, html! { <SweepPanel /> }),
        Part::Why => (Needs::Experiment, html! { <WhyPanel /> }),
        Part::Compression => (Needs::Experiment, html! { <CompressionPanel /> }),
        Part::Worst => (Needs::Experiment, html! { <WorstChainPanel /> }),
        Part::Minimax => (Needs::Nothing, html! { <MinimaxPanel /> }),
        Part::Game => (Needs::Nothing, html! { <GamePanel /> }),
        Part::Slides => (Needs::Nothing, slides.clone()),
        Part::Gallery => (Needs::Nothing, html! { <ChainPicker /> }),
        Part::Matrix => (Needs::Experiment, html! { <MatrixEditor /> }),
        Part::Estimators => (Needs::Nothing, html! { <Estimators /> }),
        Part::Playback => (Needs::Player, html! { <PlaybackControls /> }),
        Part::Sliders => (Needs::Nothing, html! { <Sliders /> }),
        Part::Length => (Needs::Nothing, html! { <Slider dial={Dial::Length} /> }),
        Part::States => (Needs::Nothing, html! { <StatesSlider /> }),
        Part::AssumedGap => (Needs::Nothing, html! { <Slider dial={Dial::AssumedGap} /> }),
        Part::Letter(letter) => (Needs::Nothing, html! { <LetterSlider {letter} /> }),
    }
}

#[derive(PartialEq, Properties)]
pub struct PartsProps {
    /// What [`Part::Slides`] shows. A slide's own figure has none.
    #[prop_or_default]
    pub slides: Html,
}

/// The parts that the scenario's `show` names.
#[component]
pub fn Parts(PartsProps { slides }: &PartsProps) -> Html {
    let lab = use_lab();
    let parts = lab.scenario.presentation.parts.clone();
    let needs = parts
        .iter()
        .map(|&part| component(part, slides).0)
        .max()
        .unwrap_or(Needs::Nothing);
    let (controls, panels): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|part| part.is_control());
    let group = |class: &'static str, parts: Vec<Part>| {
        html! {
            if !parts.is_empty() { <div {class}>{ for parts.into_iter().map(|part| component(part, slides).1) }</div> }
        }
    };
    let shown = html! {
        <div class="parts">
            { group("part-panels", panels) }
            { group("part-controls", controls) }
            if needs >= Needs::Experiment { <Problems /> }
        </div>
    };
    match needs {
        Needs::Nothing => shown,
        Needs::Experiment => html! { <Experiment>{ shown }</Experiment> },
        Needs::Player => html! { <Experiment><Player>{ shown }</Player></Experiment> },
    }
}
