//! The dialog in which chains are saved by name, reopened and deleted.

use std::rc::Rc;

use yew::prelude::*;

use super::shelf::Shelf;
use crate::scenario::{Edit, Scenario, View};
use crate::ui::browser::{download_text, value_of, window};
use crate::ui::context::use_lab;
use crate::ui::hooks::{always, use_listener, use_value};
use crate::ui::widgets::{Dialog, alert, alert_with, aside, button, notice, notice_with};

const UNNAMED: &str = "My chain";

#[derive(Clone, PartialEq)]
struct Entry {
    name: String,
    text: String,
}

#[derive(Clone)]
enum Command {
    /// Writes only over the text that the user has agreed to replace.
    Save {
        entry: Entry,
        over: Option<String>,
    },
    SaveCopy(Entry),
    Delete(String),
}

#[derive(Clone, PartialEq)]
enum Outcome {
    Saved(String),
    Clash { entry: Entry, existing: String },
    Deleted(Entry),
}

impl Command {
    fn run(self) -> Result<Outcome, String> {
        let shelf = Shelf::open()?;
        match self {
            Self::Save { entry, over } => match shelf.text(&entry.name)? {
                Some(existing) if existing != entry.text && Some(&existing) != over.as_ref() => {
                    Ok(Outcome::Clash { entry, existing })
                }
                _ => shelf
                    .put(&entry.name, &entry.text)
                    .map(|()| Outcome::Saved(entry.name)),
            },
            Self::SaveCopy(Entry { name, text }) => {
                let name = shelf.free_name(&name);
                shelf.put(&name, &text).map(|()| Outcome::Saved(name))
            }
            Self::Delete(name) => {
                let text = shelf
                    .take(&name)?
                    .ok_or(format!("“{name}” was deleted in another tab."))?;
                Ok(Outcome::Deleted(Entry { name, text }))
            }
        }
    }
}

fn to_file(Entry { name, text }: &Entry) {
    download_text(&format!("{name}.json"), "application/json", text)
        .expect("a page can offer a download");
}

#[component]
pub fn SaveButton() -> Html {
    let (is_open, set_open) = use_value();
    html! {
        <>
            <button class="quiet" title="Save this chain, or reopen a saved one" onclick={always(&set_open, true)}>{ "Save…" }</button>
            if is_open {
                <Dialog class="saved" title="Saved chains" on_close={always(&set_open, false)}>
                    <SavedChains on_opened={always(&set_open, false)} />
                </Dialog>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SavedProps {
    on_opened: Callback<()>,
}

#[component]
fn SavedChains(props: &SavedProps) -> Html {
    let lab = use_lab();
    let (name, set_name) = use_value::<String>();
    let (outcome, set_outcome) = use_value::<Option<Result<Outcome, String>>>();
    let refresh = use_force_update();
    use_listener(
        &window(),
        &["storage"],
        (move |_| refresh.force_update()).into(),
    );
    let run = set_outcome.reform(|command: Command| Some(command.run()));

    let (scenario, typed) = (lab.scenario.clone(), name.trim().to_owned());
    let current = move || Entry {
        name: if typed.is_empty() {
            UNNAMED.into()
        } else {
            typed.clone()
        },
        text: Scenario {
            view: View::Explore,
            presentation: Default::default(),
            ..Scenario::clone(&scenario)
        }
        .to_file(),
    };
    let to_save = current.clone();
    let onsubmit = run.reform(move |event: SubmitEvent| {
        event.prevent_default();
        Command::Save {
            entry: to_save(),
            over: None,
        }
    });
    let on_opened = props.on_opened.clone();
    let open = lab.edit.reform(move |scenario| {
        on_opened.emit(());
        Edit::Load(scenario)
    });
    let entries = Shelf::open().and_then(|shelf| shelf.entries());
    html! {
        <>
            <form class="button-row" {onsubmit}>
                <input type="text" aria-label="Name of the chain" placeholder={UNNAMED} maxlength="80"
                    value={name} oninput={set_name.reform(|event: InputEvent| value_of(&event))} />
                <button class="primary" disabled={entries.is_err()}>{ "Save in this browser" }</button>
                <button type="button" onclick={move |_| to_file(&current())}>{ "Save to a file" }</button>
            </form>
            if let Some(outcome) = &outcome { { report(outcome, &run) } }
            {
                match entries {
                    Err(message) => alert(&message),
                    Ok(entries) if entries.is_empty() => aside("Nothing is saved in this browser yet."),
                    Ok(entries) => html! {
                        <ul class="scrolls">
                            for (name, text) in entries {
                                <SavedChain key={name.clone()} entry={Entry { name: name.clone(), text }} open={&open} run={&run} />
                            }
                        </ul>
                    },
                }
            }
            { aside("Clearing the browser’s data clears this list. A file lasts, and opens when it is dropped on the page.") }
        </>
    }
}

fn report(outcome: &Result<Outcome, String>, run: &Callback<Command>) -> Html {
    let offer = |label, command| button(label, always(run, command));
    match outcome {
        Err(cause) => alert(cause),
        Ok(Outcome::Saved(name)) => notice(&format!("Saved as “{name}”.")),
        Ok(Outcome::Clash { entry, existing }) => alert_with(
            &format!("Another chain is saved as “{}”.", entry.name),
            html! { <>
                { offer("Replace it", Command::Save { entry: entry.clone(), over: Some(existing.clone()) }) }
                { offer("Keep both", Command::SaveCopy(entry.clone())) }
            </> },
        ),
        Ok(Outcome::Deleted(entry)) => notice_with(
            &format!("Deleted “{}”.", entry.name),
            offer(
                "Put it back",
                Command::Save {
                    entry: entry.clone(),
                    over: None,
                },
            ),
        ),
    }
}

#[derive(PartialEq, Properties)]
struct EntryProps {
    entry: Entry,
    open: Callback<Rc<Scenario>>,
    run: Callback<Command>,
}

/// One that cannot be read stays on the list with its cause, and can still be saved to a file.
#[component]
fn SavedChain(EntryProps { entry, open, run }: &EntryProps) -> Html {
    let read = use_memo(entry.text.clone(), |text| {
        let read = Scenario::from_file(text).unwrap_or(Err("This saved chain is damaged.".into()));
        read.map(Rc::new)
    });
    let about = match &*read {
        Ok(saved) => match saved.table.order() {
            Some(order @ 2..) => format!("{} states, order {order}", saved.table.states()),
            _ => format!("{} states", saved.table.states()),
        },
        Err(cause) => cause.clone(),
    };
    let (name, to_save, to_delete) = (
        &entry.name,
        entry.clone(),
        Command::Delete(entry.name.clone()),
    );
    html! {
        <li>
            <p><b>{ name }</b>{ " " }<span class={classes!("aside", read.is_err().then_some("damaged"))}>{ about }</span></p>
            if let Ok(saved) = (*read).clone() {
                <button aria-label={format!("Open {name}")} onclick={always(open, saved)}>{ "Open" }</button>
            }
            <button class="quiet" aria-label={format!("To a file: {name}")} onclick={move |_| to_file(&to_save)}>{ "To a file" }</button>
            <button class="quiet" aria-label={format!("Delete {name}")} onclick={always(run, to_delete)}>{ "Delete" }</button>
        </li>
    }
}
