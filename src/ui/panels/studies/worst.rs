//! An estimator's worst case against n, beside the chain that gives it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use markov_risk::estimator::EstimatorKind;
use yew::prelude::*;

use super::found_chain::FoundChainPanel;
use super::tools::estimator_select;
use crate::job::minimax::{BandsJob, Comparison, Evidence};
use crate::job::studies::{Effort, WorstCase, WorstJob, WorstRecord};
use crate::plot::studies::worst_case_chart;
use crate::scenario::{Dial, Edit, key};
use crate::ui::context::{use_dial, use_lab};
use crate::ui::hooks::sets;
use crate::ui::widgets::{
    Choice, FAULTY_LINK, Lines, Panel, Select, named_select, placeholder, titled_readout,
};
use crate::ui::workers::use_job;
use crate::verdict::worst_case::worst_case_verdict;

/// Enough for a drag over a slider's whole range, at a few kilobytes each.
const MOST_RECORDS: usize = 400;

thread_local! {
    /// The newest first. They outlive the panel, which a change of tab or view takes away.
    static RECORDS: RefCell<VecDeque<Rc<WorstRecord>>> = const { RefCell::new(VecDeque::new()) };
}

fn recall(case: &WorstCase) -> Rc<WorstRecord> {
    let known =
        RECORDS.with_borrow(|records| records.iter().find(|record| record.case == *case).cloned());
    known.unwrap_or_else(|| Rc::new(WorstRecord::new(case.clone())))
}

fn remember(record: &Rc<WorstRecord>) {
    RECORDS.with_borrow_mut(|records| {
        records.retain(|other| other.case != record.case);
        records.push_front(record.clone());
        records.truncate(MOST_RECORDS);
    });
}

#[component]
pub fn WorstChainPanel() -> Html {
    match WorstCase::of(&use_lab().scenario) {
        Some(case) => html! { <Searches {case} /> },
        None => {
            html! { <Panel class="study worst" title={html! { "The worst case against n" }}>{ placeholder(FAULTY_LINK) }</Panel> }
        }
    }
}

#[derive(PartialEq, Properties)]
struct SearchesProps {
    case: WorstCase,
}

#[component]
fn Searches(SearchesProps { case }: &SearchesProps) -> Html {
    let (lab, on_drag) = (use_lab(), use_dial(Dial::Length));
    let (study, n) = (&lab.scenario.study, lab.scenario.n);
    // Once started, the thorough search follows the settings until it is stopped.
    let is_on = use_state_eq(|| false);
    let known = recall(case);
    let curve = use_job::<WorstJob>(known.wanted(Effort::Curve));
    let quick = use_job::<WorstJob>(known.wanted(Effort::Quick { n }));
    let thorough = use_job::<WorstJob>(known.wanted(Effort::Thorough { n }).filter(|_| *is_on));
    let progress = is_on.then(|| {
        thorough
            .current()
            .map_or(0.0, |answer| answer.output.progress)
    });
    let record = use_memo(
        (case.clone(), [curve.answer, quick.answer, thorough.answer]),
        |(_, answers)| {
            let mut record = WorstRecord::clone(&known);
            for answer in answers.iter().flatten() {
                record.add(&answer.request, &answer.output, answer.is_final);
            }
            record
        },
    );
    use_effect_with(record.clone(), remember);
    let band = use_job::<BandsJob>(Some(Comparison::of_band(case.states, case.assumed_gap)));
    let chart = use_memo((record.clone(), band.current(), n), |(record, band, n)| {
        let band = band
            .as_ref()
            .map(|band| Evidence::new(&band.request, &band.output));
        worst_case_chart(record, band.as_ref(), *n)
    });

    let sizes = study.searchable_sizes().into_iter();
    let sizes = sizes.map(|states| Choice::new(states, states, format!("{states} states")));
    let tools = html! {
        <div class="study-tools">
            { estimator_select(key::WORST_FOR, &EstimatorKind::searchable(), case.kind, lab.edit.reform(Edit::WorstFor)) }
            <Select<usize> name={key::WORST_STATES} label="on" choices={Vec::from_iter(sizes)} chosen={case.states}
                on_choose={lab.edit.reform(Edit::WorstStates)} />
            { named_select(key::WORST_START, "from", case.start, lab.edit.reform(Edit::WorstStart)) }
        </div>
    };
    html! {
        <>
            <Panel class="study worst" title={html! { "The worst case against n" }} {tools}>
                <p class="reading" data-curve={if record.has_finished(Effort::Curve) { "done" } else { "running" }}>
                    { worst_case_verdict(&record) }
                    if let Some(slope) = record.slope(n) {
                        { " At the marker, the slope against ln n is " }
                        { titled_readout("worst-slope", slope, &format!("{slope:.3}"), "of the worst chains found") }{ "." }
                    }
                </p>
                <Lines {chart} {on_drag} />
            </Panel>
            <FoundChainPanel {record} {progress} on_toggle={sets(&is_on, !*is_on)} />
        </>
    }
}
