//! What the user sees of opening: the menu, the box to paste into, progress, notices and errors.

use markov_io::import::Repair;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::drop_target::{choose_file, opening_text};
use super::state::Message;
use super::{Action, Input, Opened, use_opened};
use crate::scenario::View;
use crate::ui::context::use_lab;
use crate::ui::hooks::always;
use crate::ui::widgets::{
    Dialog, Icon, Menu, alert_with, button, icon_button, notice_with, primary_button,
};

const EXAMPLES: &str = "0.9  0.1\n0.5  0.5\n\nor\n\nsun sun rain sun rain rain";

pub fn open_buttons(act: &Callback<Action>) -> Html {
    html! {
        <>
            { button("Choose a file…", (|_| choose_file()).into()) }
            { button("Paste or type…", act.reform(|_| Action::ShowBox(true))) }
        </>
    }
}

/// Each reads `input` again in another way.
pub fn repair_buttons(act: &Callback<Action>, input: &Input, repairs: &[Repair]) -> Html {
    let entry = |repair: &Repair| {
        let repaired = input.with(repair.options.clone());
        button(
            &repair.label,
            act.reform(move |_| Action::Read(repaired.clone())),
        )
    };
    repairs.iter().map(entry).collect()
}

#[component]
pub fn OpenMenu() -> Html {
    let opened = use_opened();
    html! { <Menu label="Open">{ open_buttons(&opened.act) }</Menu> }
}

fn progress_bar(opened: &Opened) -> Option<Html> {
    let state = &opened.state;
    let share = opened.progress.filter(|_| state.data.blob.is_some());
    (state.attempt.is_some() || share.is_some()).then(|| {
        html! {
            <div class="opening">
                <label>
                    <span>{ format!("Reading {}", state.input().name()) }</span>
                    <progress value={opened.progress.unwrap_or(0.0).to_string()} />
                </label>
                if state.attempt.is_some() {
                    { button("Cancel", opened.act.reform(|_| Action::Cancel)) }
                }
            </div>
        }
    })
}

fn message(message: &Message, act: &Callback<Action>) -> Html {
    let dismiss = icon_button(
        Icon::Close,
        "Dismiss",
        Some(act.reform(|_| Action::Dismiss)),
    );
    match message {
        Message::Failure(input, error) => alert_with(
            &format!("Could not open {}. {error}", input.name()),
            html! { <>
                { repair_buttons(act, input, &error.repairs) }{ dismiss }
            </> },
        ),
        Message::MatrixNotices(_, _, notices) if notices.is_empty() => Html::default(),
        Message::MatrixNotices(input, _, notices) => {
            let words: Vec<_> = notices.iter().map(|notice| &*notice.message).collect();
            notice_with(
                &words.join(" "),
                html! { <>
                    for notice in notices { { repair_buttons(act, input, &notice.repairs) } }
                    { dismiss }
                </> },
            )
        }
    }
}

/// They stand in the box while it is open, since a dialog hides the page from a screen reader.
#[component]
pub fn OpeningMessages() -> Html {
    let (opened, scenario) = (use_opened(), use_lab().scenario);
    let (state, act) = (&opened.state, &opened.act);
    // An error has had its turn once the user goes to another view or another chain.
    let has_failed = matches!(state.message, Some(Message::Failure(..)));
    let dismiss = has_failed.then(|| act.clone());
    use_effect_with((scenario.view, scenario.table.clone()), move |_| {
        dismiss.inspect(|act| act.emit(Action::Dismiss));
    });
    let applies = |message: &&Message| match message {
        Message::Failure(..) => true,
        Message::MatrixNotices(_, table, _) => {
            scenario.view == View::Explore && scenario.table == *table
        }
    };
    let said = state.message.as_ref().filter(applies);
    let messages = html! { <>{ said.map(|said| message(said, act)) }{ progress_bar(&opened) }</> };

    // The text waits in the box for a correction, even after the box has been closed.
    let (area, typed) = (use_node_ref(), use_mut_ref(String::new));
    let (node, kept) = (area.clone(), typed.clone());
    use_effect_with(state.is_box_open, move |_| {
        if let Some(area) = node.cast::<HtmlTextAreaElement>() {
            area.set_value(&kept.borrow());
            area.focus().ok();
        }
    });
    if !state.is_box_open {
        return messages;
    }
    let (node, act_on_text) = (area.clone(), act.clone());
    let leave = Callback::from(move |is_submitted: bool| {
        let text = node.cast().map(|area: HtmlTextAreaElement| area.value());
        let text = text.unwrap_or_default();
        let opening = is_submitted.then(|| opening_text(&text.as_str().into()));
        typed.replace(text);
        act_on_text.emit(opening.flatten().unwrap_or(Action::ShowBox(false)));
    });
    html! {
        <Dialog class="paste-box" title="Paste or type" on_close={always(&leave, false)}>
            <p>{ "A matrix of probabilities or counts, from R, NumPy, LaTeX or a spreadsheet, or a sequence of states." }</p>
            <textarea ref={area} aria-label="Matrix or data" placeholder={EXAMPLES} spellcheck="false" wrap="off" />
            { messages }
            <div class="button-row">
                { primary_button("Open it", always(&leave, true)) }
                <span class="aside">{ "You can also paste, or drop a file, anywhere on the page." }</span>
            </div>
        </Dialog>
    }
}
