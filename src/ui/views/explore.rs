//! The Explore view.

use yew::prelude::*;

use crate::ui::panels::chain_picker::ChainPicker;
use crate::ui::panels::design::{DiagramPanel, MatrixEditor};
use crate::ui::panels::estimators::Estimators;
use crate::ui::panels::experiment::Experiment;
use crate::ui::panels::path_panels::{NextStepPanel, TrajectoryPanel};
use crate::ui::panels::playback::{PlaybackControls, Player};
use crate::ui::panels::problems::Problems;
use crate::ui::panels::risk_table::RiskTablePanel;
use crate::ui::panels::sliders::{Sliders, StartSelect};
use crate::ui::panels::spectrum::SpectrumPanel;
use crate::ui::panels::studies::Studies;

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
                    <Studies />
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
