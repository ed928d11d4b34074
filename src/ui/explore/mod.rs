//! The Explore view. Its panels read the [`Experiment`] around them, so any view can show one.

mod chain_picker;
mod estimators;
mod experiment;
mod matrix_editor;
mod path_panels;
mod playback;
mod problems;
mod risk_chart;
mod risk_table;
mod sliders;
mod spectrum;

use chain_picker::ChainPicker;
use estimators::Estimators;
pub use estimators::PromisedGapSlider;
use experiment::Experiment;
use matrix_editor::MatrixEditor;
use path_panels::{DiagramPanel, NextStepPanel, TrajectoryPanel};
use playback::{PlaybackControls, Player};
use problems::Problems;
use risk_chart::RiskChartPanel;
use risk_table::RiskTablePanel;
pub use sliders::LengthSlider;
use sliders::{Sliders, StartSelect};
use spectrum::SpectrumPanel;
use yew::prelude::*;

#[component]
pub fn Explore() -> Html {
    html! {
        <Experiment>
            <Player>
                <div class="explore">
                    <section class="controls" aria-label="Controls">
                        <ChainPicker />
                        <MatrixEditor />
                        <Problems />
                        <Sliders />
                        <StartSelect />
                        <Estimators />
                        <PlaybackControls />
                    </section>
                    <RiskChartPanel />
                    <SpectrumPanel />
                    <DiagramPanel />
                    <NextStepPanel />
                    <RiskTablePanel />
                    <TrajectoryPanel />
                </div>
            </Player>
        </Experiment>
    }
}
