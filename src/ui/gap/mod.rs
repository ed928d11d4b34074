//! The view "The gap". Its parts follow the scenario's figure and need nothing else around them, so
//! any view can show one.

mod controls;
mod explanation;
mod panel;
mod readouts;

use controls::controls;
use explanation::explanation;
pub use panel::gap_panel;
use readouts::GapReadouts;
use yew::prelude::*;

use crate::scenario::key;
use crate::ui::lab::Lab;
use crate::ui::mount::mount;
use crate::ui::widgets::tabs;

pub fn gap(lab: &Lab) -> Html {
    let figure = lab.scenario.gap.figure;
    html! {
        <div class="gap">
            { tabs("Figures", figure, lab.setter(key::FIGURE)) }
            { gap_panel(lab) }
            <section class="controls" aria-label="Explanation and controls">
                { explanation(figure) }
                { controls(lab) }
                { mount::<GapReadouts>() }
            </section>
        </div>
    }
}
