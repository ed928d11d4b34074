//! What is wrong with the table, with its repairs, and what was repaired without asking.

use std::rc::Rc;

use itertools::Itertools;
use markov_risk::chain::Repair;
use yew::prelude::*;

use super::experiment::use_results;
use crate::scenario::Edit;
use crate::ui::context::use_lab;
use crate::ui::widgets::{alert_with, button, notice};

const MOST_MESSAGES: usize = 4;

fn first_few<'a>(messages: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = messages.len().saturating_sub(MOST_MESSAGES);
    let rest = (more > 0).then(|| format!("And {more} more."));
    messages.take(MOST_MESSAGES).cloned().chain(rest).join(" ")
}

#[component]
pub fn Problems() -> Html {
    let (lab, results) = (use_lab(), use_results());
    let problems = results.problems();
    let mut repairs: Vec<&Repair> = Vec::new();
    for repair in problems
        .iter()
        .take(MOST_MESSAGES)
        .flat_map(|problem| &problem.repairs)
    {
        if !repairs.contains(&repair) {
            repairs.push(repair);
        }
    }
    let offer = |repair: &Repair| {
        let (table, applied) = (lab.scenario.table.clone(), repair.clone());
        let onclick = lab
            .edit
            .reform(move |_| Edit::Table(Rc::new(applied.apply(&table))));
        button(&repair.label(), onclick)
    };
    let notices = results
        .analysis()
        .map_or(&[][..], |(_, analysis)| &analysis.notices);
    html! {
        <>
            if !problems.is_empty() {
                { alert_with(&first_few(problems.iter().map(|problem| &problem.message)), html! { <>{ for repairs.into_iter().map(offer) }</> }) }
            }
            if !notices.is_empty() { { notice(&first_few(notices.iter())) } }
        </>
    }
}
