//! The Explore view. Its panels read the [`Experiment`] around them, so any view can show one.

mod chain_picker;
mod estimators;
mod experiment;
mod path_panels;
mod playback;
mod problems;
mod risk_chart;
mod risk_table;
mod sliders;
mod spectrum;

pub use chain_picker::ChainPicker;
pub use estimators::{Estimators, promised_gap_slider, smoothing_slider};
pub use experiment::{Experiment, use_results};
pub use path_panels::{NextStepPanel, TrajectoryPanel};
pub use playback::{PlaybackControls, Player, use_walk};
pub use problems::Problems;
pub use risk_chart::RiskChartPanel;
pub use risk_table::RiskTablePanel;
pub use sliders::{Sliders, StartSelect, length_slider, letter_slider, states_slider};
pub use spectrum::{SpectrumPanel, gap_readouts};
use yew::prelude::*;

use super::design::{DiagramPanel, MatrixEditor};
use super::lab::Lab;
use super::mount::mount;
use super::studies::studies;

pub fn explore(lab: &Lab) -> Html {
    html! {
        <Experiment>
            <Player>
                <div class="explore">
                    <section class="controls" aria-label="Controls">
                        { mount::<ChainPicker>() }
                        { mount::<MatrixEditor>() }
                        { mount::<Problems>() }
                        { mount::<Sliders>() }
                        { mount::<StartSelect>() }
                        { mount::<Estimators>() }
                        { mount::<PlaybackControls>() }
                    </section>
                    { studies(lab) }
                    { mount::<SpectrumPanel>() }
                    { mount::<DiagramPanel>() }
                    { mount::<NextStepPanel>() }
                    { mount::<RiskTablePanel>() }
                    { mount::<TrajectoryPanel>() }
                </div>
            </Player>
        </Experiment>
    }
}
