//! Opening: the picker, a drop, a paste and the box all lead to one reader in a worker. [`Opener`]
//! stands around every view, so the data outlives each of them.

mod controls;
mod drop_target;
mod state;

use std::rc::Rc;

pub use controls::{OpenMenu, OpeningMessages, open_buttons, repair_buttons};
use drop_target::DropTarget;
use markov_io::import::ImportError;
pub use state::{Action, Input};
use state::{Message, Opening};
use yew::prelude::*;

use crate::job::data::{DataJob, DataOutput, DataRequest, Findings, StudyRequest};
use crate::scenario::{Edit, Scenario, View};
use crate::ui::context::use_lab;
use crate::ui::context::{use_busy, use_settings};
use crate::ui::workers::{Answer, Attachment, use_job_on};

const DEADLY: &str = "The worker that reads it keeps stopping, perhaps for lack of memory.";
/// A longer race is watched as it runs, so the page does not count as busy with it.
const MOST_AWAITED_SYMBOLS: u64 = 100_000;

#[derive(Clone, PartialEq)]
pub struct Opened {
    state: Rc<Opening>,
    pub act: Callback<Action>,
    /// From 0 to 1, while the worker is reading.
    progress: Option<f64>,
    /// The findings are of another input or other settings.
    pub is_stale: bool,
}

impl Opened {
    /// The sequences of Your data.
    pub fn data(&self) -> &Input {
        &self.state.data
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.state.findings.as_ref().map(|(_, findings)| findings)
    }
}

#[hook]
pub fn use_opened() -> Opened {
    use_context().expect("the shell provides the opener")
}

/// Acts on the worker's answer.
fn follow(
    answer: &Answer<DataJob>,
    state: &Opening,
    act: &Callback<Action>,
    edit: &Callback<Edit>,
) {
    let hand_over = |opening: Edit, message| {
        edit.emit(opening);
        act.emit(Action::HandOver(message));
    };
    match &*answer.output {
        DataOutput::Reading(_) => {}
        DataOutput::Failed(error) => act.emit(Action::Fail(error.clone())),
        DataOutput::Deck(text) => hand_over(Edit::OpenDeck(text.as_str().into()), None),
        DataOutput::SavedChain(text) => {
            let saved = Scenario::from_file(text).and_then(Result::ok);
            hand_over(
                Edit::Load(saved.expect("the worker has read it").into()),
                None,
            );
        }
        DataOutput::Matrix(table, notices) => {
            let message =
                Message::MatrixNotices(state.input().clone(), table.clone(), notices.clone());
            hand_over(Edit::Open(table.clone()), Some(message));
        }
        DataOutput::Sequences(findings) => {
            if state.attempt.is_some() {
                edit.emit(Edit::View(View::Data));
            }
            act.emit(Action::Find(answer.request.clone(), findings.clone()));
        }
    }
}

fn progress(answer: &Answer<DataJob>) -> Option<f64> {
    match *answer.output {
        DataOutput::Reading(share) => Some(share),
        _ => None,
    }
}

#[component]
pub fn Opener(props: &html::ChildrenProps) -> Html {
    let lab = use_lab();
    let (state, act) = use_settings(Opening::default);
    // A handle follows later changes, and a context must hold the state of this render.
    let state = Rc::new(Opening::clone(&state));
    let is_whole_page = lab.scenario.presentation.parts.is_empty();
    let is_needed = state.attempt.is_some() || (is_whole_page && lab.scenario.view == View::Data);
    let (source, study) = (&state.input().source, StudyRequest::of(&lab.scenario));
    let request = is_needed.then(|| DataRequest {
        source: source.clone(),
        study: study.clone(),
    });
    let file = state.input().blob.clone().map(|blob| Attachment {
        blob,
        on_deadly: act.reform(|()| Action::Fail(ImportError::new(DEADLY))),
    });
    let latest = use_job_on::<DataJob>(request, file);

    let (before, act_on_answer, edit) = (state.clone(), act.clone(), lab.edit);
    let is_attempt = state.attempt.is_some();
    use_effect_with((latest.current(), is_attempt), move |(answer, _)| {
        if let Some(answer) = answer {
            follow(answer, &before, &act_on_answer, &edit);
        }
    });

    let current = (state.findings.as_ref())
        .filter(|(asked, _)| !is_attempt && asked.source == *source && asked.study == study);
    let is_shown = current.is_some_and(|(_, findings)| {
        findings.is_race_over() || findings.overview.length > MOST_AWAITED_SYMBOLS
    });
    use_busy(is_needed && !is_shown);
    let opened = Opened {
        is_stale: current.is_none(),
        progress: (latest.answer.as_ref())
            .filter(|answer| answer.request.source == *source)
            .and_then(progress),
        act: act.clone(),
        state,
    };
    html! {
        <ContextProvider<Opened> context={opened}>
            { props.children.clone() }
            if is_whole_page { <DropTarget {act} /> }
        </ContextProvider<Opened>>
    }
}
