//! Export: the chain's matrix for other programs, its trajectory, and the chain as a file.

use std::rc::Rc;

use js_sys::Array;
use markov_io::export::{MatrixFormat, TrajectoryCsv};
use web_sys::Blob;
use yew::prelude::*;

use crate::job::Setup;
use crate::job::export::{ExportJob, ExportRequest, Subject};
use crate::plot::number::grouped;
use crate::scenario::{Scenario, View, ViewSubject};
use crate::ui::browser::{download_parts, download_text};
use crate::ui::context::use_session;
use crate::ui::hooks::sets;
use crate::ui::open::use_opened;
use crate::ui::widgets::{CopyBox, Dialog, Menu, alert, aside, primary_button};
use crate::ui::workers::use_job;

const CSV: &str = "text/csv";

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Matrix(MatrixFormat),
    Trajectory,
}

impl Form {
    fn title(self) -> String {
        match self {
            Self::Matrix(MatrixFormat::Csv) => "Save the matrix as CSV".into(),
            Self::Matrix(format) => format!("Copy the matrix as {}", format.label()),
            Self::Trajectory => "Save the trajectory as CSV".into(),
        }
    }
}

pub fn save_chain(scenario: &Scenario) {
    let mut saved = scenario.clone();
    (saved.view, saved.presentation) = (View::Explore, Default::default());
    download_text("chain.json", "application/json", &saved.to_file()).ok();
}

#[component]
pub fn ExportMenu() -> Html {
    let (session, opened) = (use_session().session, use_opened());
    let chosen = use_state_eq(|| None);
    let scenario = session.figure().unwrap_or(session.scenario()).clone();
    let findings = opened.findings().filter(|_| !opened.is_stale).cloned();
    let subject = *use_memo(scenario.view, |_| scenario.profile().subject);
    let (heading, has_chain) = match subject {
        ViewSubject::Chain if session.figure().is_some() => ("The chain on this slide", true),
        ViewSubject::Chain => ("The chain in Explore", true),
        ViewSubject::Fit => (
            "The fitted chain",
            findings.as_ref().is_some_and(|it| it.fit.chain.is_some()),
        ),
        ViewSubject::Nothing => ("No chain is on show here", false),
    };
    let disabled = !has_chain || !scenario.faults.is_empty();
    let exported = Rc::new(move || match subject {
        ViewSubject::Fit => findings.as_ref()?.explored(&scenario).map(Rc::new),
        _ => Some(scenario.clone()),
    });
    let entry = |form: Form| {
        let (exported, chosen) = (exported.clone(), chosen.setter());
        let onclick = move |_| chosen.set(exported().map(|scenario| (form, scenario)));
        html! { <button {disabled} {onclick}>{ form.title() }</button> }
    };
    let saved = exported.clone();
    let save = move |_| _ = saved().inspect(|scenario| save_chain(scenario));
    html! {
        <>
            <Menu label="Export">
                { aside(heading) }
                { for MatrixFormat::ALL.map(Form::Matrix).map(entry) }
                if subject != ViewSubject::Fit { { entry(Form::Trajectory) } }
                <button {disabled} onclick={save}>{ "Save the chain with its settings" }</button>
            </Menu>
            if let Some((form, scenario)) = Option::clone(&chosen) {
                <Dialog class="export" title={form.title()} on_close={sets(&chosen, None)}>
                    <Exporting {form} {scenario} />
                </Dialog>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ExportingProps {
    form: Form,
    /// As it was when the user chose to export.
    scenario: Rc<Scenario>,
}

fn trajectory_note(scenario: &Scenario, length: u64) -> String {
    let seed = scenario.seed;
    match length < scenario.n {
        true => format!(
            "The first {} of the {} steps for seed {seed}. That is the limit, so that the file stays within the 50 MB that Open reads back.",
            grouped(length),
            grouped(scenario.n)
        ),
        false => format!(
            "All {} steps for seed {seed}, as step,state.",
            grouped(length)
        ),
    }
}

#[component]
fn Exporting(ExportingProps { form, scenario }: &ExportingProps) -> Html {
    let (keeps, written) = (use_state_eq(|| false), use_state_eq(|| 0));
    let (keeps_formulas, steps_written) = (*keeps, *written);
    let subject = match *form {
        Form::Matrix(format) if keeps_formulas => Subject::Formulas(format),
        Form::Matrix(format) => Subject::Values(format),
        Form::Trajectory => Subject::Trajectory {
            seed: scenario.seed,
            after_steps: steps_written,
        },
    };
    let setup = use_memo(scenario.clone(), |scenario| Setup::of(scenario));
    let answer = use_job::<ExportJob>(Option::as_ref(&setup).map(|setup| ExportRequest {
        chain: setup.chain.clone(),
        n: scenario.n,
        subject,
    }))
    .current();

    // The pieces of the file wait outside the page's own memory, which never shrinks.
    let parts = use_memo((), |()| Array::new());
    let file_name = match form {
        Form::Matrix(MatrixFormat::Csv) => Some("matrix.csv"),
        Form::Matrix(_) => None,
        Form::Trajectory => Some("trajectory.csv"),
    };
    let is_trajectory = *form == Form::Trajectory;
    let pieces = parts.clone();
    let save =
        Callback::from(move |()| _ = file_name.map(|name| download_parts(name, CSV, &pieces)));
    let at_once = save.clone();
    let newest = answer.clone().map(|answer| (answer, steps_written));
    let has_saved = use_mut_ref(|| false);
    use_effect_with(newest, move |newest| {
        let Some((Ok(piece), after_steps)) = newest.as_ref().map(|it| (&*it.0.output, it.1)) else {
            return;
        };
        if after_steps == 0 || !is_trajectory {
            parts.set_length(0);
        }
        // A blob each, or joining them at the end would hold up the page.
        let blob = Blob::new_with_str_sequence(&Array::of1(&piece.text.as_str().into()));
        parts.push(&blob.expect("any text makes a blob"));
        match piece.continues_after {
            Some(steps) => written.set(steps),
            None if !has_saved.replace(true) => at_once.emit(()),
            None => {}
        }
    });

    let output = answer.as_ref().map(|answer| &*answer.output);
    let whole = output.and_then(|it| it.as_ref().ok().filter(|it| it.continues_after.is_none()));
    let length = scenario
        .n
        .min(TrajectoryCsv::new(&scenario.table.names).most_steps());
    html! {
        <>
            if is_trajectory {
                <p>{ trajectory_note(scenario, length) }</p>
            } else {
                <label class="keeps-formulas">
                    <input type="checkbox" checked={keeps_formulas} onchange={sets(&keeps, !keeps_formulas)} />
                    { "Keep the formulas as written, in place of their values at these settings" }
                </label>
            }
            if let Some(Err(cause)) = output {
                { alert(cause) }
            } else if let Some(whole) = whole {
                if file_name.is_some() {
                    <div class="button-row">{ primary_button("Save again", save.reform(drop)) }</div>
                } else {
                    <CopyBox label="Text to copy" text={whole.text.clone()} />
                }
            } else {
                <progress aria-label="Writing" max={length.to_string()} value={steps_written.to_string()} />
            }
        </>
    }
}
