//! The tabs of Explore's main panel. Each can stand alone in an `Experiment`, and a hidden one
//! does not exist, so it computes nothing.

mod compression;
mod mixing;
mod sweep;
mod why;
mod worst;

pub use compression::CompressionPanel;
pub use mixing::MixingFacts;
pub use sweep::SweepPanel;
pub use why::WhyPanel;
pub use worst::WorstChainPanel;
use yew::prelude::*;

use super::explore::RiskChartPanel;
use super::lab::Lab;
use super::workers::Answer;
use crate::estimator::EstimatorKind;
use crate::job::Job;
use crate::scenario::{Scenario, Tab, key};
use crate::ui::mount::mount;
use crate::ui::widgets::{select, tabs};

const NO_ESTIMATOR: &str = "Choose an estimator that applies to this chain.";

pub fn studies(lab: &Lab) -> Html {
    let panel = match lab.scenario.study.tab {
        Tab::Risk => mount::<RiskChartPanel>(),
        Tab::Sweep => mount::<SweepPanel>(),
        Tab::Why => mount::<WhyPanel>(),
        Tab::Compression => mount::<CompressionPanel>(),
        Tab::Worst => mount::<WorstChainPanel>(),
    };
    html! {
        <div class="studies">
            { tabs("Main panel", lab.scenario.study.tab, lab.setter(key::TAB)) }
            { panel }
        </div>
    }
}

fn estimator_select(
    link_key: &'static str,
    kinds: &[EstimatorKind],
    chosen: EstimatorKind,
) -> Html {
    let options = kinds
        .iter()
        .map(|kind| (kind.key().into(), kind.label().into()));
    select(link_key, "for", Vec::from_iter(options), chosen.key())
}

fn focus_select(scenario: &Scenario) -> Option<Html> {
    Some(estimator_select(
        key::FOCUS,
        &scenario.applicable(),
        scenario.focus()?,
    ))
}

/// The value of `data-study`, by which a script knows that a tab's simulation or search has ended.
fn progress<J: Job>(answer: Option<&Answer<J>>) -> Option<&'static str> {
    answer.map(|answer| if answer.is_final { "done" } else { "running" })
}
