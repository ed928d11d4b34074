//! Opening: the picker, a drop, a paste and the box all lead to one reader in a worker. [`Opener`]
//! stands around every view, so the data outlives each of them.

mod controls;
mod doors;
mod state;

use std::cell::Cell;
use std::rc::Rc;

pub use controls::{OpenMenu, OpeningMessages, open_buttons, repair_buttons};
use doors::Doors;
use js_sys::Uint8Array;
pub use state::{Action, Input};
use state::{Message, Opening};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::lab::use_lab;
use super::workers::{Answer, use_busy, use_job};
use crate::deck::Deck;
use crate::import::ImportError;
use crate::job::data::{
    DataJob, DataOutput, DataRequest, Findings, PIECE_BYTES, Piece, StudyRequest,
};
use crate::scenario::{Edit, Named, Scenario, View, key};

/// A saved chain of 128 × 128 formulas of 200 characters is smaller, and so is any deck.
const MOST_DOCUMENT_BYTES: usize = 4 << 20;
/// The share of the progress bar for sending the file to the worker.
const SENDING_SHARE: f64 = 0.4;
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

/// What the worker needs next, or the edit that opens a deck or a saved chain, which are the page's own.
enum Fetched {
    Piece(Piece),
    Document(Result<Edit, String>),
}

async fn fetch(input: Input, offset: usize) -> Result<Fetched, JsValue> {
    let (blob, file) = input.blob.zip(input.source.file).ok_or(JsValue::NULL)?;
    if offset == 0 && file.size_bytes <= MOST_DOCUMENT_BYTES {
        let text = JsFuture::from(blob.text()).await?;
        let text = text.as_string().unwrap_or_default();
        if Deck::looks_like_one(&input.name, &text) {
            return Ok(Fetched::Document(Ok(Edit::OpenDeck(text.into()))));
        }
        if let Some(saved) = Scenario::from_file(&text) {
            let edit = saved.map(|scenario| Edit::Load(Rc::new(scenario)));
            return Ok(Fetched::Document(edit));
        }
    }
    let slice = blob.slice_with_f64_and_f64(offset as f64, (offset + PIECE_BYTES) as f64)?;
    let bytes = Uint8Array::new(&JsFuture::from(slice.array_buffer()).await?).to_vec();
    if bytes.is_empty() {
        return Err(JsValue::NULL);
    }
    Ok(Fetched::Piece(Piece {
        file,
        offset,
        bytes: bytes.into(),
    }))
}

/// Acts on the worker's answer. Once `is_wanted` is false, the user has moved on.
fn follow(
    answer: &Answer<DataJob>,
    state: &Opening,
    (act, edit): (Callback<Action>, Callback<Edit>),
    is_wanted: Rc<Cell<bool>>,
) {
    let input = state.input().clone();
    match &*answer.output {
        &DataOutput::Wants(offset) => spawn_local(async move {
            let fetched = fetch(input, offset).await;
            if !is_wanted.get() {
                return;
            }
            act.emit(match fetched {
                Ok(Fetched::Piece(piece)) => Action::Send(piece),
                Ok(Fetched::Document(Ok(opening))) => {
                    edit.emit(opening);
                    Action::HandOver(None)
                }
                Ok(Fetched::Document(Err(cause))) => Action::Fail(ImportError::new(cause)),
                Err(_) => Action::Lose,
            });
        }),
        DataOutput::Reading(_) => {}
        DataOutput::Failed(error) => act.emit(Action::Fail(error.clone())),
        DataOutput::Matrix(table, notices) => {
            edit.emit(Edit::Open(table.clone()));
            let message = Message::MatrixNotices(input, table.clone(), notices.clone());
            act.emit(Action::HandOver(Some(message)));
        }
        DataOutput::Sequences(findings) => {
            if state.attempt.is_some() {
                edit.emit(Edit::set(key::VIEW, View::Data.key()));
            }
            act.emit(Action::Find(answer.request.clone(), findings.clone()));
        }
    }
}

fn progress(answer: &Answer<DataJob>) -> Option<f64> {
    match (&*answer.output, answer.request.source.file) {
        (&DataOutput::Wants(offset), Some(file)) => {
            Some(SENDING_SHARE * offset as f64 / file.size_bytes as f64)
        }
        (DataOutput::Reading(share), _) => Some(SENDING_SHARE + (1.0 - SENDING_SHARE) * share),
        _ => None,
    }
}

#[component]
pub fn Opener(props: &html::ChildrenProps) -> Html {
    let lab = use_lab();
    let state = use_reducer(Opening::default);
    let act = use_callback(state.dispatcher(), |action, to| to.dispatch(action));
    let is_whole_page = lab.scenario.presentation.parts.is_empty();
    let is_needed = state.attempt.is_some() || (is_whole_page && lab.scenario.view == View::Data);
    let (source, study) = (&state.input().source, StudyRequest::of(&lab.scenario));
    let latest = use_job::<DataJob>(is_needed.then(|| DataRequest {
        source: source.clone(),
        piece: state.piece.clone(),
        study: study.clone(),
    }));

    let state = Rc::new(Opening::clone(&state));
    let (before, handlers) = (state.clone(), (act.clone(), lab.edit));
    let is_attempt = state.attempt.is_some();
    use_effect_with((latest.current(), is_attempt), move |(answer, _)| {
        let is_wanted = Rc::new(Cell::new(true));
        if let Some(answer) = answer {
            follow(answer, &before, handlers, is_wanted.clone());
        }
        move || is_wanted.set(false)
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
            if is_whole_page { <Doors {act} /> }
        </ContextProvider<Opened>>
    }
}
