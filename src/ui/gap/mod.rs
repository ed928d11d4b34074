//! The view "The gap". Its parts follow the scenario's figure and need nothing else around them, so
//! any view can show one.

mod controls;
mod explanation;
mod panel;
mod readouts;

pub use controls::GapControls;
use explanation::explanation;
pub use panel::GapPanel;
pub use readouts::GapReadouts;
use yew::prelude::*;

use crate::scenario::{GapFigure, key};
use crate::ui::lab::use_lab;
use crate::ui::widgets::Tabs;

#[component]
pub fn Gap() -> Html {
    let lab = use_lab();
    let figure = lab.scenario.gap.figure;
    html! {
        <div class="gap">
            <Tabs<GapFigure> label="Figures" chosen={figure} on_choose={lab.setter(key::FIGURE)} />
            <GapPanel />
            <section class="controls" aria-label="Explanation and controls">
                { explanation(figure) }
                <GapControls />
                <GapReadouts />
            </section>
        </div>
    }
}
