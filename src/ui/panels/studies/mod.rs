//! The tabs of Explore's main panel. Each can stand alone in an `Experiment`, and a hidden one
//! does not exist, so it computes nothing.

mod compression;
mod found_chain;
mod sweep;
mod tools;
mod why;
mod worst;

pub use compression::CompressionPanel;
pub use sweep::SweepPanel;
pub use why::WhyPanel;
pub use worst::WorstChainPanel;
use yew::prelude::*;

use super::risk_chart::RiskChartPanel;
use crate::scenario::{Edit, Tab};
use crate::ui::context::use_lab;
use crate::ui::widgets::tabs;

#[component]
pub fn Studies() -> Html {
    let lab = use_lab();
    let panel = match lab.scenario.study.tab {
        Tab::Risk => html! { <RiskChartPanel /> },
        Tab::Sweep => html! { <SweepPanel /> },
        Tab::Why => html! { <WhyPanel /> },
        Tab::Compression => html! { <CompressionPanel /> },
        Tab::Worst => html! { <WorstChainPanel /> },
    };
    html! {
        <div class="studies">
            { tabs("Main panel", lab.scenario.study.tab, lab.edit.reform(Edit::Tab)) }
            { panel }
        </div>
    }
}
