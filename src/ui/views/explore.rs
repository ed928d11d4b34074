//! The Explore view.

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::scenario::{Dial, Tab};
use crate::ui::browser::window;
use crate::ui::context::use_lab;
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
use crate::ui::widgets::Slider;

/// Fixes a grid's rows at their present heights, or frees them.
fn hold_rows(grid: &HtmlElement, holds: bool) -> Option<()> {
    const ROWS: &str = "grid-template-rows";
    let heights = match holds {
        true => window()
            .get_computed_style(grid)
            .ok()??
            .get_property_value(ROWS)
            .ok()?,
        false => String::new(),
    };
    grid.style().set_property(ROWS, &heights).ok()
}

#[component]
pub fn Explore() -> Html {
    // On a narrow screen the chart stands above the sliders, and an error takes it away.
    let (grid, is_dragging) = (use_node_ref(), use_lab().is_dragging);
    use_effect_with((grid.clone(), is_dragging), |(grid, is_dragging)| {
        grid.cast().and_then(|grid| hold_rows(&grid, *is_dragging));
    });
    // The search has a chain of its own, and the panels of the user's would pass for its results.
    let shows_chain = use_lab().scenario.study.tab != Tab::Worst;
    html! {
        <Experiment>
            <Player>
                <div class={classes!("explore", is_dragging.then_some("dragging"))} ref={grid}>
                    <section class="controls" aria-label="Controls">
                        if shows_chain {
                            <ChainPicker />
                            <MatrixEditor />
                            <Problems />
                            <Sliders />
                            <StartSelect />
                            <Estimators />
                            <PlaybackControls />
                        } else {
                            <p class="reading">{ "How badly can one estimator do? At each n a search looks for its worst chain. Your own chain plays no part, and waits in the other tabs." }</p>
                            <Slider dial={Dial::Length} />
                        }
                    </section>
                    <Studies />
                    if shows_chain {
                        <SpectrumPanel />
                        <DiagramPanel />
                        <NextStepPanel />
                        <RiskTablePanel />
                        <TrajectoryPanel />
                    }
                </div>
            </Player>
        </Experiment>
    }
}
