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
use super::lab::use_lab;
use super::widgets::{Select, Tabs};
use super::workers::Answer;
use crate::estimator::EstimatorKind;
use crate::job::Job;
use crate::scenario::{Named, Scenario, Tab, key};

const NO_ESTIMATOR: &str = "Choose an estimator that applies to this chain.";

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
            <Tabs<Tab> label="Main panel" chosen={lab.scenario.study.tab} on_choose={lab.setter(key::TAB)} />
            { panel }
        </div>
    }
}

pub fn named_select<T: Named>(link_key: &'static str, label: &'static str, chosen: T) -> Html {
    let options = T::ALL
        .iter()
        .map(|&(_, key, words)| (key.into(), words.into()));
    html! { <Select {link_key} {label} options={Vec::from_iter(options)} chosen={chosen.key()} /> }
}

fn estimator_select(
    link_key: &'static str,
    kinds: &[EstimatorKind],
    chosen: EstimatorKind,
) -> Html {
    let options = kinds
        .iter()
        .map(|kind| (kind.key().into(), kind.label().into()));
    html! { <Select {link_key} label="for" options={Vec::from_iter(options)} chosen={chosen.key()} /> }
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
