//! What is wrong with the table, with its repairs, and what was repaired without asking.

use itertools::Itertools;
use markov_risk::chain::Repair;
use markov_risk::chain::transform::Transform;
use yew::prelude::*;

use super::experiment::use_results;
use super::transformer::{use_refusal, use_transformer};
use crate::ui::context::use_lab;
use crate::ui::hooks::always;
use crate::ui::widgets::{Steady, alert, alert_with, button, notice};

const MOST_MESSAGES: usize = 4;

fn first_few<'a>(messages: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = messages.len().saturating_sub(MOST_MESSAGES);
    let rest = (more > 0).then(|| format!("And {more} more."));
    messages.take(MOST_MESSAGES).cloned().chain(rest).join(" ")
}

#[component]
pub fn Problems() -> Html {
    let (lab, results) = (use_lab(), use_results());
    let (refuse, refusal) = use_refusal();
    let transform = use_transformer(refuse);
    let problems = results.problems();
    let listed = problems.iter().take(MOST_MESSAGES);
    let repairs = listed.flat_map(|problem| &problem.repairs).unique();
    let offer = |repair: &Repair| {
        button(
            &repair.label(),
            always(&transform, Transform::Repair(repair.clone())),
        )
    };
    let names = lab.scenario.table.name_faults();
    let notices = results
        .analysis()
        .map_or(&[][..], |(_, analysis)| &analysis.notices);
    html! {
        <>
            <Steady>
                if !problems.is_empty() {
                    { alert_with(&first_few(problems.iter().map(|problem| &problem.message)), repairs.map(offer).collect()) }
                }
                if !names.is_empty() { { alert(&first_few(names.iter().map(|fault| &fault.message))) } }
                if !notices.is_empty() { { notice(&first_few(notices.iter())) } }
            </Steady>
            { refusal }
        </>
    }
}
