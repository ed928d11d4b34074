//! The dialog in which chains are saved by name, reopened and deleted.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::shelf::{self, SavedText, Shelf};
use crate::scenario::{Edit, Scenario, View};
use crate::ui::browser::{download_text, value_of, window};
use crate::ui::context::use_lab;
use crate::ui::hooks::{sets, use_listener};
use crate::ui::widgets::{Dialog, alert, alert_with, aside, button, notice, notice_with};

const UNNAMED: &str = "My chain";
const KEPT: &str = "The browser keeps this list until you clear its data.";
const NOT_KEPT: &str = "This browser has not agreed to keep this list, and may clear it: Safari does after a week without a visit.";

#[derive(Clone)]
enum Command {
    /// Writes only over the text that the user has agreed to replace.
    Save {
        entry: SavedText,
        over: Option<String>,
    },
    SaveCopy(SavedText),
    Delete(String),
}

#[derive(Clone, PartialEq)]
enum Outcome {
    Saved(String),
    Clash { entry: SavedText, existing: String },
    Deleted,
}

impl Command {
    fn run(self) -> Result<Outcome, String> {
        let shelf = Shelf::open()?;
        match self {
            Self::Save { entry, over } => match shelf.text(&entry.name)? {
                Some(existing) if existing != entry.text && Some(&existing) != over.as_ref() => {
                    Ok(Outcome::Clash { entry, existing })
                }
                _ => {
                    shelf.put(&entry.name, &entry.text)?;
                    shelf::forget_deleted(&entry);
                    Ok(Outcome::Saved(entry.name))
                }
            },
            Self::SaveCopy(entry) => {
                let name = shelf.free_name(&entry.name);
                shelf.put(&name, &entry.text)?;
                shelf::forget_deleted(&entry);
                Ok(Outcome::Saved(name))
            }
            Self::Delete(name) => shelf.delete(name).map(|()| Outcome::Deleted),
        }
    }
}

/// The first click of a double-click changes the list, so the second would land on another button.
fn on_single_click<T: Clone + 'static>(to: &Callback<T>, value: T) -> Callback<MouseEvent> {
    let to = to.clone();
    Callback::from(move |event: MouseEvent| {
        if event.detail() <= 1 {
            to.emit(value.clone());
        }
    })
}

fn to_file(SavedText { name, text }: &SavedText) {
    download_text(&format!("{name}.json"), "application/json", text)
        .expect("a page can offer a download");
}

#[component]
pub fn SaveButton() -> Html {
    let is_open = use_state_eq(|| false);
    html! {
        <>
            <button class="quiet" title="Save this chain, or reopen a saved one" onclick={sets(&is_open, true)}>{ "Save…" }</button>
            if *is_open {
                <Dialog class="saved" title="Saved chains" on_close={sets(&is_open, false)}>
                    <SavedChains on_opened={sets(&is_open, false)} />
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
    let name = use_state_eq(String::new);
    let outcome = use_state(|| None::<Result<Outcome, String>>);
    let is_kept = use_state_eq(|| false);
    use_effect_with(is_kept.setter(), |is_kept| {
        let is_kept = is_kept.clone();
        spawn_local(async move { is_kept.set(shelf::is_persistent().await) });
    });
    let refresh = use_force_update();
    use_listener(
        &window(),
        &["storage"],
        (move |_| refresh.force_update()).into(),
    );
    let (set_outcome, set_kept) = (outcome.setter(), is_kept.setter());
    let run = Callback::from(move |command: Command| {
        let outcome = command.run();
        if let Ok(Outcome::Saved(_)) = outcome {
            let is_kept = set_kept.clone();
            spawn_local(async move { is_kept.set(shelf::ask_to_persist().await) });
        }
        set_outcome.set(Some(outcome));
    });

    let (scenario, typed) = (lab.scenario.clone(), name.trim().to_owned());
    let current = move || SavedText {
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
    let set_name = name.setter();
    let oninput = move |event: InputEvent| set_name.set(value_of(&event));
    let keeping = if *is_kept { KEPT } else { NOT_KEPT };
    let entries = Shelf::open().and_then(|shelf| shelf.entries());
    html! {
        <>
            <form class="button-row" {onsubmit}>
                <input type="text" aria-label="Name of the chain" placeholder={UNNAMED} maxlength="80"
                    value={String::clone(&name)} {oninput} />
                <button class="primary" disabled={entries.is_err()}>{ "Save in this browser" }</button>
                <button type="button" onclick={move |_| to_file(&current())}>{ "Save to a file" }</button>
            </form>
            if let Some(outcome) = &*outcome { { report(outcome, &run) } }
            {
                match entries {
                    Err(message) => alert(&message),
                    Ok(entries) if entries.is_empty() => aside("Nothing is saved in this browser yet."),
                    Ok(entries) => html! {
                        <ul class="scrolls">
                            for (name, text) in entries {
                                <SavedChain key={name.clone()} entry={SavedText { name: name.clone(), text }} open={&open} run={&run} />
                            }
                        </ul>
                    },
                }
            }
            <div class="deleted">{ for shelf::deleted().into_iter().rev().map(|entry| deleted_notice(entry, &run)) }</div>
            { aside(&format!("{keeping} A file lasts, and opens when it is dropped on the page.")) }
        </>
    }
}

fn report(outcome: &Result<Outcome, String>, run: &Callback<Command>) -> Html {
    let offer = |label, command| button(label, on_single_click(run, command));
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
        Ok(Outcome::Deleted) => Html::default(),
    }
}

fn deleted_notice(entry: SavedText, run: &Callback<Command>) -> Html {
    let words = format!("Deleted “{}”.", entry.name);
    let put_back = on_single_click(run, Command::Save { entry, over: None });
    notice_with(&words, button("Put it back", put_back))
}

#[derive(PartialEq, Properties)]
struct EntryProps {
    entry: SavedText,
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
                <button aria-label={format!("Open {name}")} onclick={on_single_click(open, saved)}>{ "Open" }</button>
            }
            <button class="quiet" aria-label={format!("To a file: {name}")} onclick={on_single_click(&Callback::from(|entry| to_file(&entry)), to_save)}>{ "To a file" }</button>
            <button class="quiet" aria-label={format!("Delete {name}")} onclick={on_single_click(run, to_delete)}>{ "Delete" }</button>
        </li>
    }
}
