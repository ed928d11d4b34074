//! The view "Two against three": how well can any estimator do on its worst chain?

mod controls;
mod explanation;

use controls::controls;
use explanation::explanation;
use yew::prelude::*;

use crate::scenario::Edit;
use crate::ui::context::use_lab;
use crate::ui::panels::minimax::{BoundsTable, figure_panel, use_findings};
use crate::ui::widgets::tabs;

#[component]
pub fn Minimax() -> Html {
    let (lab, findings) = (use_lab(), use_findings());
    let settings = &lab.scenario.minimax;
    html! {
        <div class="minimax">
            { tabs("Figures", settings.figure, lab.edit.reform(Edit::MinimaxFigure)) }
            { figure_panel(&lab.scenario, findings.clone()) }
            <section class="controls" aria-label="Explanation and controls">
                { explanation(settings) }
                { controls(&lab) }
                <BoundsTable {findings} />
            </section>
        </div>
    }
}
