//! The view "The gap". Its parts follow the scenario's figure and need nothing else around them, so
//! any view can show one.

mod controls;
mod explanation;
mod readouts;

use controls::controls;
use explanation::explanation;
use readouts::GapReadouts;
use yew::prelude::*;

use crate::scenario::Edit;
use crate::ui::context::use_lab;
use crate::ui::panels::gap_figure::GapPanel;
use crate::ui::widgets::tabs;

#[component]
pub fn Gap() -> Html {
    let lab = &use_lab();
    let figure = lab.scenario.gap.figure;
    html! {
        <div class="gap">
            { tabs("Figures", figure, lab.edit.reform(Edit::GapFigure)) }
            <GapPanel />
            <section class="controls" aria-label="Explanation and controls">
                { explanation(figure) }
                { controls(lab) }
                <GapReadouts />
            </section>
        </div>
    }
}
